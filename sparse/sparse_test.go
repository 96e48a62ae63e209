package sparse_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"percept-ga/ga"
	"percept-ga/raster"
	"percept-ga/sparse"
	"percept-ga/wavelet"
)

// leaves draws overlapping discs of all sizes, which have the statistics of photographs.
func leaves(seed int64) *raster.Image {
	picture, rng := raster.New(160, 160, 1), ga.Source(seed)
	for range 400 {
		x, y, radius, shade := rng.IntN(160), rng.IntN(160), 4/math.Sqrt(rng.Float64()+0.01), uint8(rng.IntN(256))
		for i := range picture.Pix {
			if dx, dy := i%160-x, i/160-y; float64(dx*dx+dy*dy) < radius*radius {
				picture.Pix[i] = shade
			}
		}
	}
	return picture
}

func Example() {
	rng := ga.Source(1)
	white, random := sparse.Whiten(leaves(1)), sparse.Random(32, 1, rng)
	basis := random
	for step := 1; step <= 30; step++ {
		basis = basis.Improve(sparse.NewCoder(basis).Measure(sparse.Patches(white, 1000, rng), 1), step)
	}
	unseen := sparse.Patches(sparse.Whiten(leaves(2)), 1000, rng)
	fmt.Println("with 4 functions a patch, learning saves a quarter of the error:",
		sparse.NewCoder(basis).Missed(unseen, 4) < 0.75*sparse.NewCoder(random).Missed(unseen, 4))
	// Output: with 4 functions a patch, learning saves a quarter of the error: true
}

func TestLearningFindsTheFunctionsThatMadeThePatches(t *testing.T) {
	rng := ga.Source(1)
	causes, basis := sparse.Random(12, 1, rng), sparse.Random(16, 1, rng)
	for step := 1; step <= 40; step++ {
		patches := make([]float32, 500*64)
		for patch := range slices.Chunk(patches, 64) {
			for range 2 {
				size := float32(6 * rng.NormFloat64())
				for i, value := range causes.Functions[rng.IntN(12)] {
					patch[i] += size * value
				}
			}
		}
		basis = basis.Improve(sparse.NewCoder(basis).Measure(patches, 1), step)
	}
	for i, cause := range causes.Functions {
		if missed := sparse.NewCoder(basis).Missed(cause, 1); missed > 0.05 {
			t.Errorf("the nearest function misses %.2f of cause %d", missed, i)
		}
	}
}

func TestTheObjectiveWorkedByHand(t *testing.T) {
	basis, patch := sparse.Basis{Channels: 1, Functions: [][]float32{make([]float32, 64), make([]float32, 64)}}, make([]float32, 64)
	basis.Functions[0][0], basis.Functions[1][1] = 1, 1
	patch[0], patch[1], patch[2] = -3, 0.5, 2
	// The coefficients are -2 and 0.
	if got, want := sparse.NewCoder(basis).Measure(patch, 1).Score(), ((1+0.25+4)/2+2)/(13.25/2); math.Abs(got-want) > 1e-4 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestATernaryFunctionSeedsItsOwnChromosome(t *testing.T) {
	genes, weights := make(ga.Chromosome, 64), make([]int8, 64)
	genes.Randomize(0.3, ga.Source(1))
	wavelet.Decode(weights, genes, 8)
	basis := sparse.Basis{Channels: 1, Functions: make([][]float32, 1)}
	for _, weight := range weights {
		basis.Functions[0] = append(basis.Functions[0], float32(weight)/100)
	}
	if got := basis.Chromosome(0, 3); !slices.Equal(got, slices.Repeat(genes, 3)) {
		t.Errorf("got %v, want three times %v", got, genes)
	}
}
