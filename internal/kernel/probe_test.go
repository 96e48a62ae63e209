package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestAProbeMatchesItsTwinAndItsDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		dims := 1 + rng.IntN(20)
		probe, rows, start := make(Probe, dims), randomFloats((1+rng.IntN(9))*(dims+1), rng), Finding{}
		for i := range probe {
			probe[i] = Lanes(randomFloats(Columns, rng))
		}
		box := append(slices.Repeat([]float32{9, -9}, dims), 9)
		for row := range slices.Chunk(rows, dims+1) {
			row[dims] = 0.5 + rng.Float32()
			for i, value := range row[:dims] {
				box[2*i], box[2*i+1] = min(box[2*i], value), max(box[2*i+1], value)
			}
			box[2*dims] = min(box[2*dims], row[dims])
		}
		for lane := range Columns {
			start.Least[lane], start.Limits[lane] = 4*float32(dims), rng.Float32()*float32(dims)*float32(rng.IntN(8)/7)
		}
		want := start
		for lane := range Columns {
			var point []float32
			for i := range probe {
				point = append(point, probe[i][lane])
			}
			for row := range slices.Chunk(rows, dims+1) {
				distance := Squared(point, row) * row[dims]
				if want.Least[lane] = min(want.Least[lane], distance); distance < want.Limits[lane] {
					want.Counts[lane]++
				}
			}
		}
		got := sameOnEveryKernel(t, func() []Finding {
			found := start
			probe.Scan(rows, &found)
			return []Finding{found}
		})
		reaches := sameOnEveryKernel(t, func() []bool { return []bool{probe.Reaches(box, &start.Limits), probe.Reaches(box, &Lanes{})} })
		if got[0] != want || slices.Max(want.Counts[:]) > 0 && !reaches[0] || reaches[1] {
			t.Fatalf("got %v and %v, want %v", got, reaches, want)
		}
	})
}

func TestBlendAndTruncateMatchTheirTwins(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		n, values, taps := rng.IntN(100), make([]float32, 150), make([]Tap, 1+rng.IntN(5))
		for i := range values {
			values[i] = rng.Float32() * 65535
		}
		for i := range taps {
			taps[i] = Tap{rng.Int32N(50), rng.Float32() / 5}
		}
		blended := sameOnEveryKernel(t, func() []float32 {
			dst := slices.Repeat([]float32{7}, n+2)
			Blend(dst[1:n+1], values, taps)
			return dst
		})
		whole := sameOnEveryKernel(t, func() []uint16 {
			dst := slices.Repeat([]uint16{7}, n+2)
			Truncate(dst[1:n+1], blended[1:])
			return dst
		})
		for i := range n + 2 {
			want := float32(7)
			if i > 0 && i <= n {
				want = 0
				for _, tap := range taps {
					want += float32(tap.Weight * values[int(tap.Start)+i-1])
				}
			}
			if blended[i] != want || whole[i] != uint16(want) {
				t.Fatalf("value %d of %d is %v and then %v, want %v", i, n, blended[i], whole[i], want)
			}
		}
	})
}

func TestBlendBytesAndNarrowMatchTheirTwins(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, pixels := rapid.IntRange(0, 100).Draw(t, "n"), rapid.SliceOfN(rapid.Uint8(), 150, 150).Draw(t, "pixels")
		taps := []Tap{{rapid.Int32Range(0, 50).Draw(t, "start"), rapid.Float32Range(-300, 300).Draw(t, "weight")}, {3, -0.7}}
		blended := sameOnEveryKernel(t, func() []float32 {
			dst := slices.Repeat([]float32{7}, n+2)
			BlendBytes(dst[1:n+1], pixels, taps)
			return dst
		})
		narrowed := sameOnEveryKernel(t, func() []uint8 {
			dst := slices.Repeat([]uint8{7}, n+2)
			Narrow(dst[1:n+1], blended[1:], 100.5)
			return dst
		})
		for i := range n {
			want := float32(taps[0].Weight*float32(pixels[int(taps[0].Start)+i])) + float32(-0.7*float32(pixels[3+i]))
			if blended[i+1] != want || narrowed[i+1] != uint8(min(max(want+100.5, 0), 255)) {
				t.Fatalf("value %d of %d is %v and then %v, want %v", i, n, blended[i+1], narrowed[i+1], want)
			}
		}
		if blended[n+1] != 7 || narrowed[n+1] != 7 {
			t.Fatal("a guard was overwritten")
		}
	})
}

func TestGreatestMatchesItsTwin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		columns := Columns * (1 + rng.IntN(3))
		matrix, want := randomFloats(columns*(1+rng.IntN(9)), rng), slices.Repeat([]float32{-9}, columns+1)
		for i, value := range matrix {
			want[i%columns] = max(want[i%columns], value)
		}
		got := sameOnEveryKernel(t, func() []float32 {
			dst := slices.Repeat([]float32{-9}, columns+1)
			Greatest(dst[:columns], matrix)
			return dst
		})
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestFoldMatchesItsTwin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		width, values, pairs := Columns*(1+rng.IntN(3)), randomFloats(100, rng), make([]Offsets, 1+rng.IntN(5))
		for i := range pairs {
			pairs[i] = Offsets{rng.Int32N(50), rng.Int32N(50)}
		}
		length := len(pairs) * width
		got := sameOnEveryKernel(t, func() []float32 {
			both := make([]float32, 2*length+2)
			NewFold(pairs, width).Apply(both, both[length+1:], values)
			return both
		})
		last := pairs[len(pairs)-1]
		if a, b := values[int(last.A)+width-1], values[int(last.Other)+width-1]; got[length-1] != a+b || got[2*length] != a-b || got[length] != 0 || got[2*length+1] != 0 {
			t.Fatalf("got %v", got)
		}
	})
}
