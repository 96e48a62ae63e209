package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"percept-ga/internal/kernel/layout"
	"percept-ga/wavelet"
)

// Package saliency tests the pooling loops, against a direct convolution.

func TestCombineAndMeasureMatchTheirTwins(t *testing.T) {
	const guard = -7
	rapid.Check(t, func(t *rapid.T) {
		cells := MaxLanes * rapid.IntRange(1, 5).Draw(t, "vectors")
		maps := rapid.SliceOfN(rapid.Int32Range(0, math.MaxInt32/5), cells+40, cells+40).Draw(t, "maps")
		starts := rapid.SliceOfN(rapid.Int32Range(0, 40), 1, 5).Draw(t, "starts")
		mask := rapid.SliceOfN(rapid.Int32Range(-1, 0), cells, cells).Draw(t, "mask")
		want := slices.Repeat([]int32{guard}, cells+2)
		plain.Combine(want[1:cells+1], maps, starts)
		wantPeak, wantTotal := plain.Measure(want[1:cells+1], mask)
		for _, k := range native() {
			got := slices.Repeat([]int32{guard}, cells+2)
			k.Combine(got[1:cells+1], maps, starts)
			peak, total := k.Measure(got[1:cells+1], mask)
			if !slices.Equal(got, want) || peak != wantPeak || total != wantTotal {
				t.Fatalf("%s: got %v, %d, %d; want %v, %d, %d", k.Name, got, peak, total, want, wantPeak, wantTotal)
			}
		}
	})
}

// A 16-bit lane meets two columns of each of two quarters of the block. This
// tries every value of the genes that reach those weights.
func TestNarrowSumsCannotOverflow(t *testing.T) {
	ternary := func(genes []int8, code int) {
		for i := range genes {
			genes[i], code = int8(code%3-1), code/3
		}
	}
	// Each 2×2 square has genes of its own, so its worst case follows from its mean alone.
	worstSquare := map[int8]int{}
	var detail, square [4]int8
	for mean := int8(-10); mean <= 10; mean++ {
		for code := range 27 {
			ternary(detail[1:], code)
			wavelet.Decode(square[:], detail[:], 2)
			positive := 0
			for _, w := range square {
				positive += int(max(mean+4*w, 0))
			}
			worstSquare[mean] = max(worstSquare[mean], positive)
		}
	}
	var genes, means [16]int8
	worst := 0
	for code := range 59049 {
		ternary(genes[:10], code)
		wavelet.Decode(means[:], genes[:], 4)
		worst = max(worst, worstSquare[means[0]]+worstSquare[means[2]]+worstSquare[means[4]]+worstSquare[means[6]])
	}
	if layout.NarrowTaps != 8 || worst < 80 || worst > 100 {
		t.Fatalf("weights of one sign add up to %d over %d taps; want 100 at most over 8", worst, layout.NarrowTaps)
	}
}

func TestUse(t *testing.T) {
	if err := Use("plain"); err != nil || Active() != plain {
		t.Errorf("plain: %v, and %s is active", err, Active().Name)
	}
	if Use("abacus") == nil {
		t.Error("an unknown kernel was accepted")
	}
	if err := Use("auto"); err != nil || Active() != Available()[0] {
		t.Errorf("auto: %v, and %s is active", err, Active().Name)
	}
}

func BenchmarkPool(b *testing.B) {
	const count, channels = 330, 3
	var filters Filters
	filters.Reset(channels)
	weights := make([]int8, channels*64)
	for i := range count {
		for j := range weights {
			weights[j] = int8(rand.IntN(13) - 6)
		}
		filters.Add(weights, i*MaxLanes)
	}
	dst := make([]int32, count*MaxLanes)
	for _, k := range Available() {
		active.Store(k)
		b.Run(k.Name, func(b *testing.B) {
			p := NewPooler(channels, false)
			p.Begin(&filters, 100)
			for b.Loop() {
				p.Pool(dst)
			}
			reportRate(b, count*len(weights)*len(layout.Positions)*k.Lanes)
		})
		if k.Bare != "" {
			b.Run(k.Name+"/bare", func(b *testing.B) {
				products := 0
				for b.Loop() {
					products = k.RunBare(10000)
				}
				reportRate(b, products)
			})
		}
	}
	active.Store(available[0])
}

func reportRate(b *testing.B, products int) {
	b.ReportMetric(float64(products)*float64(b.N)/float64(b.Elapsed()), "GMAC/s")
}
