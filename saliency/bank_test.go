package saliency

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"percept-ga/ga"
	"percept-ga/internal/kernel"
	"percept-ga/raster"
)

func reflected(m *raster.Image, c, x, y int) int {
	fold := func(i, n int) int {
		for i < 0 || i >= n {
			if i < 0 {
				i = -1 - i
			} else {
				i = 2*n - 1 - i
			}
		}
		return i
	}
	return int(m.Row(c, fold(y, m.Height))[fold(x, m.Width)])
}

func directHalf(m *raster.Image) *raster.Image {
	half := raster.New((m.Width+1)/2, (m.Height+1)/2, m.Channels)
	for i := range half.Pix {
		x, y, c := 2*(i%half.Width), 2*(i/half.Width%half.Height), i/half.Width/half.Height
		sum := reflected(m, c, x, y) + reflected(m, c, x+1, y) + reflected(m, c, x, y+1) + reflected(m, c, x+1, y+1)
		half.Pix[i] = uint8((sum + 2) / 4)
	}
	return half
}

// directMap follows the package's description word for word, and shares no code with it.
func directMap(b Bank, m *raster.Image) []int32 {
	sum := 0.0
	for _, pixel := range m.Pix {
		sum += float64(pixel)
	}
	mean := int(sum/float64(len(m.Pix)) + 0.5)
	levels := []*raster.Image{m, directHalf(m), directHalf(directHalf(m))}
	cols, rows := (m.Width+3)/4, (m.Height+3)/4
	cells := make([]int32, cols*rows)
	for f := range b.Filters {
		weights := b.Weights(f)
		for cell := range cells {
			pooled := 0.0
			for level, pixels := range levels {
				span := 4 >> level
				for at := range span * span {
					x, y := cell%cols*span+at%span, cell/cols*span+at/span
					response := 0
					for i, weight := range weights {
						response += int(weight) * (reflected(pixels, i/64, x+i%8-3, y+i/8%8-3) - mean)
					}
					if b.Rectifier == Absolute {
						response = max(response, -response)
					}
					pooled += float64(max(response, 0)) / float64(span*span)
				}
			}
			cells[cell] += int32(pooled)
		}
	}
	return cells
}

func randomImage(width, height, channels int, rng *rand.Rand) *raster.Image {
	m := raster.New(width, height, channels)
	for i := range m.Pix {
		m.Pix[i] = uint8(rng.Uint32())
	}
	return m
}

// drawCase favors the extremes: genes with no zeros, and pixels of 0 and 255
// that follow the signs of a filter, which give the greatest sums.
func drawCase(t *rapid.T) (Bank, *raster.Image) {
	rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	channels := rapid.SampledFrom([]int{1, 3}).Draw(t, "channels")
	values := rapid.SampledFrom([][]int8{{-1, 0, 1}, {-1, 1}, {1}, {-1}, {1, 1, 1, -1}}).Draw(t, "genes")
	chromosome := make(ga.Chromosome, rapid.IntRange(1, 7).Draw(t, "filters")*FilterGenes(channels))
	for i := range chromosome {
		chromosome[i] = values[rng.IntN(len(values))]
	}
	bank := NewBank(chromosome, channels, rapid.SampledFrom(Rectifiers).Draw(t, "rectifier"))
	m := randomImage(rapid.IntRange(1, 75).Draw(t, "width"), rapid.IntRange(1, 21).Draw(t, "height"), channels, rng)
	if sign := rapid.Int8Range(-1, 1).Draw(t, "follow the filter"); sign != 0 {
		weights := bank.Weights(0)
		for i := range m.Pix {
			m.Pix[i] = 0
			if x, y, c := i%m.Width, i/m.Width%m.Height, i/m.Width/m.Height; sign*weights[c*64+y%8*8+x%8] > 0 {
				m.Pix[i] = 255
			}
		}
	}
	return bank, m
}

func use(t interface{ Fatal(...any) }, name string) {
	if err := kernel.Use(name); err != nil {
		t.Fatal(err)
	}
}

func TestEveryKernelMatchesDirectConvolution(t *testing.T) {
	defer use(t, "auto")
	for _, k := range kernel.Available() {
		t.Log("kernel", k.Name)
	}
	rapid.Check(t, func(t *rapid.T) {
		bank, m := drawCase(t)
		want := directMap(bank, m)
		for _, k := range kernel.Available() {
			use(t, k.Name)
			if got := bank.Map(m, 2); !slices.Equal(got, want) {
				t.Fatalf("%s gives\n%v\nwant\n%v", k.Name, got, want)
			}
		}
	})
}

func TestACropGivesTheCellsOfTheWholeAndWritesNoFurther(t *testing.T) {
	const guard = -1
	defer use(t, "auto")
	rapid.Check(t, func(t *rapid.T) {
		bank, m := drawCase(t)
		bank.Filters = bank.Filters[:1]
		whole := bank.Map(m, 1)
		first := rapid.IntRange(0, len(whole)-1).Draw(t, "first")
		end := rapid.IntRange(first+1, len(whole)).Draw(t, "end")
		use(t, rapid.SampledFrom(kernel.Available()).Draw(t, "kernel").Name)
		var batch Batch
		batch.Reset(bank.Channels)
		batch.Add(bank.Filters[0], 1)
		dst := slices.Repeat([]int32{guard}, kernel.Padded(end-first)+2)
		NewConvolver(bank.Channels, bank.Rectifier).Convolve(dst, &batch, NewPyramid(m).Crop(first, end), first, end)
		if !slices.Equal(dst[1:1+end-first], whole[first:end]) || dst[0] != guard || dst[len(dst)-1] != guard {
			t.Fatalf("got %v, want %v between guards", dst, whole[first:end])
		}
	})
}

func TestEveryGeneReachesTheMap(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	m := randomImage(12, 12, 3, rng)
	chromosome := ga.RandomPopulation(1, 3*FilterGenes(3), ga.Even, rng).At(0)
	unchanged := NewBank(chromosome, 3, HalfWave).Map(m, 1)
	for i, gene := range chromosome {
		chromosome[i] = (gene+2)%3 - 1
		if slices.Equal(NewBank(chromosome, 3, HalfWave).Map(m, 1), unchanged) {
			t.Errorf("gene %d has no effect", i)
		}
		chromosome[i] = gene
	}
}

func BenchmarkMap(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 1))
	m := randomImage(320, 320, 3, rng)
	bank := NewBank(ga.RandomPopulation(1, 3*FilterGenes(3), ga.Even, rng).At(0), 3, HalfWave)
	for b.Loop() {
		bank.Map(m, 1)
	}
}
