package layered

import (
	"context"
	"image"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"percept-ga/dataset"
	"percept-ga/ga"
	"percept-ga/internal/kernel"
	"percept-ga/raster"
)

type example struct {
	picture *raster.Image
	masks   []dataset.Mask
}

// blobs draws noise with red and blue squares, which are two classes. In the
// top quarter the red ones are not labelled, and are ignored.
func blobs(size image.Point, seed uint64) example {
	rng := rand.New(rand.NewPCG(seed, 0))
	e := example{picture: raster.New(size.X, size.Y, 3), masks: []dataset.Mask{{Image: raster.New(size.X, size.Y, 1)}, {Image: raster.New(size.X, size.Y, 1)}}}
	for i := range e.picture.Pix {
		e.picture.Pix[i] = uint8(60 + rng.IntN(60))
	}
	for top := 0; top+24 <= size.Y; top += 24 {
		for left := 0; left+24 <= size.X; left += 24 {
			class, corner := rng.IntN(6), image.Pt(left+rng.IntN(12), top+rng.IntN(12))
			for y := corner.Y; class < 2 && y < corner.Y+12; y++ {
				copy(e.picture.Row(2*class, y)[corner.X:], slices.Repeat([]uint8{220}, 12))
				copy(e.masks[class].Row(0, y)[corner.X:], slices.Repeat([]uint8{dataset.Target}, 12))
			}
		}
	}
	copy(e.masks[0].Pix, slices.Repeat([]uint8{dataset.Ignored}, size.X*size.Y/4))
	return e
}

func (e example) truths() (truths []Truth) {
	for _, mask := range e.masks {
		truths = append(truths, MaskTruth(mask, e.picture.Size()))
	}
	return truths
}

// learn trains on images of unlike sizes, one of them so tall that a shard keeps only a band of it.
func learn(workers int, effort float64) (*Master, error) {
	examples := []example{blobs(image.Pt(97, 1201), 1), blobs(image.Pt(9, 8), 2), blobs(image.Pt(200, 99), 3)}
	plan := Plan{Channels: 3, Seed: 1, Search: Evolve}
	var censuses []Census
	for _, e := range examples {
		censuses = append(censuses, TakeCensus(e.truths()))
	}
	plan.Lay(censuses, effort)
	shards := make([]*Shard, workers)
	for i := range shards {
		var err error
		shards[i], err = NewShard(plan, i, slices.Repeat([]int{2, 1, 1}, workers)[:workers], 1+i%2, func(i int) (*raster.Image, []Truth, error) { return examples[i].picture, examples[i].truths(), nil })
		if err != nil {
			return nil, err
		}
	}
	m := NewMaster(plan, 0, func(ctx context.Context, request []byte, sums []int64) error {
		clear(sums)
		part := make([]int64, len(sums))
		for _, shard := range shards {
			if err := shard.Tally(ctx, request, part); err != nil {
				return err
			}
			for i, sum := range part {
				sums[i] += sum
			}
		}
		return nil
	})
	for m.Network == nil {
		if _, err := m.Generation(context.Background()); err != nil {
			return nil, err
		}
	}
	return m, m.Network.Check()
}

var learnOnce = sync.OnceValues(func() (*Master, error) { return learn(1, 0.05) })

func learned(t *testing.T) *Master {
	m, err := learnOnce()
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestTheNetworkDoesNotDependOnTheWorkers(t *testing.T) {
	one, err := learn(1, 0.001)
	if err != nil {
		t.Fatal(err)
	}
	for _, workers := range []int{3, 21} {
		if many, err := learn(workers, 0.001); err != nil || !reflect.DeepEqual(many.Network, one.Network) {
			t.Errorf("%d workers give another network, or %v", workers, err)
		}
	}
}

func TestTheStoredGenesAreTheWeightsThatWereTrained(t *testing.T) {
	m := learned(t)
	for i, got := range m.Network.parameters() {
		if math.Abs(float64(got-m.parameters[i])) > 1e-5 {
			t.Fatalf("parameter %d is %v, and was %v", i, got, m.parameters[i])
		}
	}
}

// If ignored pixels were taken as background, red would get no more than 3 in 4.
func TestEachClassGetsCalibratedProbabilities(t *testing.T) {
	unseen := blobs(image.Pt(400, 400), 4)
	for class, grid := range NewDetector(learned(t).Network).Maps(unseen.picture, true, 0) {
		truth := unseen.truths()[class]
		var expected, actual, onTargets float64
		for i, p := range grid.Values {
			if target := float64(truth.Plane(0)[i]) / 255; truth.Plane(1)[i] == 255 {
				expected, actual, onTargets = expected+float64(p), actual+target, onTargets+target*float64(p)
			}
		}
		if math.Abs(expected/actual-1) > 0.1 || onTargets/actual < 0.8 {
			t.Errorf("class %d: %.0f target cells expected and %.0f there, with a mean probability of %.2f", class, expected, actual, onTargets/actual)
		}
	}
}

func TestTilesLeaveNoSeams(t *testing.T) {
	d := NewDetector(learned(t).Network)
	for _, size := range []image.Point{{401, 190}, {9, 555}, {290, 291}} {
		picture := blobs(size, 5).picture
		if !reflect.DeepEqual(d.logits(picture, 1, 2), d.logits(picture, 1000, 1)) {
			t.Errorf("at %v, small tiles differ from one large one", size)
		}
	}
}

func TestCutKeepsEveryPixelOnceAndClearOfTheCuts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		length, halo := Stride*rapid.IntRange(1, 3000).Draw(t, "length"), Stride*rapid.IntRange(0, 30).Draw(t, "halo")
		size, spans := cut(length, Stride*rapid.IntRange(1, 200).Draw(t, "most"), halo)
		kept := 0
		for _, s := range spans {
			end := s.start + size
			if s.keepFrom != kept || s.start%Stride != 0 || s.start < 0 || end > length || s.start > 0 && s.keepFrom < s.start+halo || end < length && s.keepTo > end-halo {
				t.Fatalf("%+v of size %d", s, size)
			}
			kept = s.keepTo
		}
		if kept != length {
			t.Fatalf("kept %d", kept)
		}
	})
}

func TestEvolutionBeatsRoundingWhichBeatsChance(t *testing.T) {
	const genes = 64
	rng, covariance, leanings := rand.New(rand.NewPCG(1, 1)), make([]float32, genes*genes), make([]float32, genes)
	for i := range genes {
		leanings[i] = float32(rng.NormFloat64())
		for j := range genes {
			covariance[i*genes+j] = float32(math.Pow(0.8, math.Abs(float64(i-j))))
		}
	}
	n := newNiche(newHabitat(covariance, genes), leanings, rng)
	var misses []float64
	for _, how := range []Search{Evolve, Round, Random} {
		missed, _ := n.score(n.search(how))
		misses = append(misses, missed)
	}
	if misses[0] > 0.6*misses[1] || misses[1] > 0.6*misses[2] {
		t.Errorf("they miss %.3f", misses)
	}
	if missed, strength := newNiche(n.habitat, make([]float32, genes), rng).score(make(ga.Chromosome, genes)); missed != 1 || strength != 0 {
		t.Errorf("an empty filter misses %v at strength %v", missed, strength)
	}
}

func TestInverseRootWorkedByHand(t *testing.T) {
	// The factor of this matrix is 2 0 / 1 3.
	got := inverseRoot([]float32{4, 2, 2, 10}, 2)
	if !slices.EqualFunc(got, []float32{0.5, 0, -1. / 6, 1. / 3}, func(a, b float32) bool { return kernel.Abs(a-b) < 1e-6 }) {
		t.Errorf("got %v", got)
	}
}

func TestAModelOfGrayImagesIsBlindToColor(t *testing.T) {
	sums := make([]int64, colorSums)
	tallyColor(sums, 0x101010)
	tallyColor(sums, 0x808080)
	m, red := colorsFrom(sums, 3).mix(), make([]float32, 3)
	if m.apply(red, 216, 0, 0); kernel.Abs(red[0])+kernel.Abs(red[1])+kernel.Abs(red[2]) > 1e-3 {
		t.Errorf("red of the mean brightness gives %v", red)
	}
}

func TestAMosaicGetsTheBudgetOfItsImages(t *testing.T) {
	if mosaic, apart := newBudget(1, 14*150_000, false, 1), newBudget(14, 14*150_000, false, 1); mosaic != apart {
		t.Errorf("a mosaic gets %+v, and its images %+v", mosaic, apart)
	}
}

func TestSigmoid(t *testing.T) {
	for logit := -16.0; logit <= 16; logit += 1. / 64 {
		if got, want := float64(sigmoid(float32(logit))), 1/(1+math.Exp(-logit)); math.Abs(got/want-1) > 1e-5 {
			t.Fatalf("at %v: got %v, want %v", logit, got, want)
		}
	}
	if got := sigmoid(float32(math.NaN())); !(got < 1e-6) {
		t.Errorf("NaN gives %v", got)
	}
}

func TestTargetWidthOfADiscAndZoom(t *testing.T) {
	disc := dataset.Mask{Image: raster.New(100, 100, 1)}
	for i := range disc.Pix {
		// The ignored rim is as in Pascal VOC.
		if radius := math.Hypot(float64(i%100)-49.5, float64(i/100)-49.5); radius < 30 {
			disc.Pix[i] = dataset.Target
		} else if radius < 33 {
			disc.Pix[i] = dataset.Ignored
		}
	}
	if width := TargetWidth(float64(disc.Count(dataset.Target)), float64(disc.Edges())); math.Abs(width-60) > 1 {
		t.Errorf("the width is %v", width)
	}
	for width, want := range map[float64]float64{3: 2, 15: 1, 80: 0.25, 900: 0.128} {
		if got := Zoom(width, 1000); got != want {
			t.Errorf("targets %v wide get a zoom of %v, want %v", width, got, want)
		}
	}
}

func BenchmarkMaps(b *testing.B) {
	m, err := learn(1, 0.001)
	if err != nil {
		b.Fatal(err)
	}
	d, picture := NewDetector(m.Network), blobs(image.Pt(320, 320), 1).picture
	for b.Loop() {
		d.Maps(picture, true, 1)
	}
}
