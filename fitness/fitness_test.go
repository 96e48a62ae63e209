package fitness

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"percept-ga/dataset"
	"percept-ga/ga"
	"percept-ga/raster"
	"percept-ga/saliency"
)

func TestScoresWorkedByHand(t *testing.T) {
	for _, c := range []struct {
		name      string
		got, want float64
	}{
		// Scaled to 255, the peaks are 255 inside and 51 outside.
		{"target found", MaskScore(1000, 200), (51.0-255)/255 + 1},
		{"target missed", MaskScore(200, 1000), (255.0-51)/255 + 1},
		{"only the target", MaskScore(7, 0), 0},
		{"mask, zero map", MaskScore(0, 0), 2},
		// Scaled to 255, A is 51 and S is 204.
		{"fixations", FixationScore(100, 400, 500), 52.0 / 205},
		{"fixations, zero map", FixationScore(0, 0, 0), 256},
		{"orthogonal filters", Sparseness(ga.Chromosome{1, 1, 1, -1}, 2), 0},
		{"opposite filters", Sparseness(ga.Chromosome{1, 1, -1, -1}, 2), 1},
		{"three filters", Sparseness(ga.Chromosome{1, 0, 1, 1, 0, 0}, 2), math.Sqrt(0.5) / 3},
		{"one filter", Sparseness(ga.Chromosome{1, 1}, 2), 0},
	} {
		if math.Abs(c.got-c.want) > 1e-12 {
			t.Errorf("%s: got %v, want %v", c.name, c.got, c.want)
		}
	}
}

func TestMaskTruthWorkedByHand(t *testing.T) {
	// Five cells: all target, half target, a corner of target, one ignored pixel, background.
	mask := dataset.Mask{Image: raster.New(20, 4, 1)}
	for y := range 4 {
		copy(mask.Row(0, y), []uint8{1, 1, 1, 1, 1, 1})
	}
	mask.Row(0, 0)[8], mask.Row(0, 3)[13] = dataset.Target, dataset.Ignored
	truth := MaskTruth(mask, mask.Size())
	if !slices.Equal(truth.large[0], []int32{-1, -1, 0, 0, 0}) || !slices.Equal(truth.large[1], []int32{0, 0, 0, 0, -1}) {
		t.Errorf("inside and outside are %v", truth.large)
	}
}

func TestATinyTargetHasAnInside(t *testing.T) {
	mask := dataset.Mask{Image: raster.New(400, 400, 1)}
	mask.Row(0, 399)[0] = dataset.Target
	if inside := MaskTruth(mask, image.Pt(8, 8)).large[0]; !slices.Equal(inside, []int32{0, 0, -1, 0}) {
		t.Errorf("the inside is %v", inside)
	}
}

func TestFixationTruthWorkedByHand(t *testing.T) {
	// At half size this is the center of cell (1, 1) of 4×4, and the radius is 1.2 cells.
	truth := FixationTruth([]dataset.Fixation{{X: 11.5, Y: 11.5}}, image.Pt(32, 32), image.Pt(16, 16), 0.3)
	if !slices.Equal(truth.samples[0], []int32{1, 4, 5, 6, 9}) {
		t.Errorf("the sample is %v", truth.samples[0])
	}
}

type example struct {
	picture *raster.Image
	truth   Truth
	shape   Shape
}

func randomExample(rng *rand.Rand, fixations int) example {
	size := image.Pt(8+rng.IntN(120), 8+rng.IntN(70))
	cells := saliency.Cells(size)
	e := example{picture: raster.New(size.X, size.Y, 1), shape: Shape{Cells: cells.X * cells.Y, Fixations: fixations}}
	mask := dataset.Mask{Image: raster.New(size.X, size.Y, 1)}
	for i := range mask.Pix {
		e.picture.Pix[i] = uint8(rng.Uint32())
		if rng.IntN(60) == 0 {
			mask.Pix[i] = dataset.Label(1 + rng.IntN(2))
		}
	}
	if e.truth = MaskTruth(mask, size); fixations > 0 {
		points := make([]dataset.Fixation, fixations)
		for i := range points {
			points[i] = dataset.Fixation{X: float64(rng.IntN(size.X)), Y: float64(rng.IntN(size.Y))}
		}
		e.truth = FixationTruth(points, size, size, 0.1)
	}
	return e
}

// directScore scores a whole map, with no tiles, runs or cache.
func directScore(e example, cells []int32) float64 {
	var peaks [2]float64
	mean, sampled := 0.0, 0.0
	for cell, value := range cells {
		mean += float64(value) / float64(len(cells))
		for region, mask := range e.truth.large {
			peaks[region] = max(peaks[region], float64(value&mask[cell]))
		}
	}
	if e.shape.Fixations == 0 {
		return MaskScore(peaks[0], peaks[1])
	}
	for _, sample := range e.truth.samples {
		brightest := slices.MaxFunc(sample, func(a, b int32) int { return int(cells[a] - cells[b]) })
		sampled += float64(cells[brightest]) / float64(e.shape.Fixations)
	}
	return FixationScore(mean, sampled, peaks[0])
}

type job struct {
	plan   *Plan
	shards []*Shard
}

func newJob(t rapid.TB, examples []example, workers, individuals int, o Options) job {
	var shapes []Shape
	for _, e := range examples {
		shapes = append(shapes, e.shape)
	}
	j := job{plan: NewPlan(shapes, slices.Repeat([]int{2, 1, 1}, workers)[:workers], individuals)}
	for worker := range workers {
		shard, err := NewShard(j.plan, worker, o, func(i int) (*raster.Image, Truth, error) { return examples[i].picture, examples[i].truth, nil })
		if err != nil {
			t.Fatal(err)
		}
		j.shards = append(j.shards, shard)
	}
	return j
}

func (j job) score(t *testing.T, population ga.Population) Verdict {
	total, part := j.plan.NewTally(), j.plan.NewTally()
	for _, shard := range j.shards {
		if err := shard.Score(t.Context(), population, part); err != nil {
			t.Fatal(err)
		}
		raise(total.Maxima, part.Maxima)
		for i, sum := range part.Sums {
			total.Sums[i] += sum
		}
	}
	return j.plan.Verdict(total)
}

func TestScoresDoNotDependOnWorkersOrCache(outer *testing.T) {
	const individuals, filters = 5, 2
	rapid.Check(outer, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		fixations := rapid.SampledFrom([]int{0, 1, 9}).Draw(t, "fixations")
		examples := make([]example, rapid.IntRange(1, 4).Draw(t, "images"))
		for i := range examples {
			examples[i] = randomExample(rng, fixations)
		}
		o := Options{Filters: filters, Channels: 1, Rectifier: saliency.HalfWave, Threads: 1}
		plain := newJob(t, examples, 1, individuals, o)
		o.Threads, o.CacheBytes = 2, rapid.SampledFrom([]int{0, 1, 20_000, 1 << 30}).Draw(t, "cache")
		spread := newJob(t, examples, rapid.IntRange(1, 40).Draw(t, "workers"), individuals, o)

		population, children := ga.RandomPopulation(individuals, filters*64, ga.Even, rng), ga.NewPopulation(individuals, filters*64)
		for range 5 {
			want, got := plain.score(outer, population), spread.score(outer, population)
			if !slices.Equal(got.Scores, want.Scores) || !slices.Equal(got.Peaks, want.Peaks) {
				t.Fatalf("got %v, want %v", got, want)
			}
			direct := 0.0
			for _, e := range examples {
				direct += directScore(e, saliency.NewBank(population.At(3), 1, o.Rectifier).Map(e.picture, 1)) / float64(len(examples))
			}
			if math.Abs(got.Scores[3]-direct) > 1e-8 {
				t.Fatalf("the score is %v, but the map's is %v", got.Scores[3], direct)
			}
			ga.Breeder{Selection: ga.Rank, Crossover: ga.OnePoint, CrossoverRate: 0.5, Mutations: 1}.Breed(children, population, got.Scores, rng)
			population, children = children, population
		}
	})
}

func TestOnlyNewFiltersAreConvolved(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	e := randomExample(rng, 0)
	// Of 6 filters two are twins, and then one changes.
	for cache, want := range map[int][2]int64{1 << 30: {5, 1}, 1: {5, 5}, 0: {6, 6}} {
		j := newJob(t, []example{e}, 1, 3, Options{Filters: 2, Channels: 1, Rectifier: saliency.Absolute, CacheBytes: cache})
		population := ga.RandomPopulation(3, 128, ga.Even, rng)
		copy(population.At(1)[64:], population.At(0))
		for round, filters := range want {
			if v := j.score(t, population); v.Convolved != filters*int64(e.shape.Cells) || v.Asked != 6*int64(e.shape.Cells) {
				t.Errorf("cache %d, round %d: convolved %d of %d; want %d filters of 6", cache, round, v.Convolved, v.Asked, filters)
			}
			population.At(2)[:64].Randomize(ga.Even, rng)
		}
	}
}

func TestPlanIsBalancedAndCoversEveryCellOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var shapes []Shape
		for _, cells := range rapid.SliceOfN(rapid.IntRange(4, 9000), 1, 30).Draw(t, "cells") {
			shapes = append(shapes, Shape{Cells: cells})
		}
		vectors := make([]int, rapid.IntRange(1, 200).Draw(t, "workers"))
		plan, covered := NewPlan(shapes, slices.Repeat([]int{1}, len(vectors)), 2), make([]Shape, len(shapes))
		for worker := range vectors {
			for _, tile := range plan.Tiles(worker) {
				if tile.First != covered[tile.Image].Cells {
					t.Fatalf("%+v leaves a gap or overlaps", tile)
				}
				covered[tile.Image].Cells = tile.End
				vectors[worker] += (tile.End - tile.First + 15) / 16
			}
		}
		if !slices.Equal(covered, shapes) || slices.Max(vectors)-slices.Min(vectors) > 1 {
			t.Fatalf("covered %v with %v", covered, vectors)
		}
	})
}
