package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func randomFloats(n int, rng *rand.Rand) []float32 {
	values := make([]float32, n)
	for i := range values {
		values[i] = float32(rng.NormFloat64())
	}
	return values
}

// sameOnEveryKernel checks that work gives the bits of the plain kernel, and returns them.
func sameOnEveryKernel[T comparable](t *rapid.T, work func() []T) []T {
	defer active.Store(available[0])
	active.Store(plain)
	want := work()
	for _, k := range native() {
		if active.Store(k); !slices.Equal(work(), want) {
			t.Fatalf("%s gives %v, want %v", k.Name, work(), want)
		}
	}
	return want
}

func TestMultiplyMatchesItsTwinAndItsDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		terms, stepA, stepB, columns := 1+rng.IntN(9), rng.IntN(5), rng.IntN(70), Columns*(1+rng.IntN(3))
		rows, runs := make([]Offsets, 1+rng.IntN(14)), make([]Offsets, 1+rng.IntN(4))
		for i, place := range rng.Perm(len(rows)) {
			rows[i] = Offsets{rng.Int32N(50), int32(1 + place*(columns+1))} // the gaps are guards
		}
		for i := range runs {
			runs[i] = Offsets{rng.Int32N(50), rng.Int32N(50)}
		}
		a, b, before := randomFloats(150, rng), randomFloats(700, rng), randomFloats(1+len(rows)*(columns+1), rng)
		extra, adding := Extra{Rectify: rng.IntN(2) == 0}, rng.IntN(2) == 0
		if rng.IntN(2) == 0 {
			extra.Bias = randomFloats(columns, rng)
		}
		got := sameOnEveryKernel(t, func() []float32 {
			c := slices.Clone(before)
			if adding {
				extra.Addend = c
			}
			NewProduct(rows, runs, terms, stepA, stepB, columns).Multiply(c, a, b, extra)
			return c
		})
		want := slices.Clone(before)
		for _, row := range rows {
			for n := range columns {
				sum := &want[int(row.Other)+n]
				if !adding {
					*sum = 0
				}
				if extra.Bias != nil {
					*sum += extra.Bias[n]
				}
				for _, run := range runs {
					for k := range terms {
						*sum += a[int(row.A+run.A)+k*stepA] * b[int(run.Other)+k*stepB+n]
					}
				}
				if extra.Rectify {
					*sum = max(*sum, 0)
				}
			}
		}
		if !slices.EqualFunc(got, want, func(x, y float32) bool { return math.Abs(float64(x-y)) < 1e-4 }) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestFusedRoundsOnce(t *testing.T) {
	// The product is 2⁻²⁴ less 2⁻⁷⁰, so the sum is just short of halfway, and float64 rounds it to halfway.
	const odd = 1 + 0x1p-23
	if got := fused(odd, (1-0x1p-23)*0x1p-24, odd); got != odd {
		t.Errorf("got %x", got)
	}
}

func TestGateAndAddRoundedMatchTheirTwins(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		channels := Columns * (1 + rng.IntN(3))
		n := channels * (1 + rng.IntN(5))
		values, activations := randomFloats(1+n+1+channels+1, rng), randomFloats(n, rng)
		activations[0], values[1], values[2] = 0, 2.5/64, -3.5/64
		sameOnEveryKernel(t, func() []float32 {
			memory := slices.Clone(values)
			Gate(memory[1:][:n], activations, memory[n+2:][:channels])
			return memory
		})
		sums := sameOnEveryKernel(t, func() []int32 {
			sums := slices.Repeat([]int32{10}, n+2)
			AddRounded(sums[1:], values[1:][:n], 64, 100)
			return sums
		})
		if sums[1] != 12 || sums[2] != 6 || slices.Max(sums) > 110 || slices.Min(sums) < -90 {
			t.Fatalf("got %v", sums)
		}
	})
}

func BenchmarkMultiply(b *testing.B) {
	const rows, terms, columns = 258, 128, 32
	rng := rand.New(rand.NewPCG(1, 1))
	x, y, c := randomFloats(rows*terms, rng), randomFloats(terms*columns, rng), make([]float32, rows*columns)
	p := Dense(rows, terms, columns, false)
	for b.Loop() {
		p.Multiply(c, x, y, Extra{})
	}
	reportRate(b, rows*terms*columns)
}
