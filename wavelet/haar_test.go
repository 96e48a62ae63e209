package wavelet_test

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"percept-ga/wavelet"
)

func Example() {
	genes := []int8{0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0}
	weights := make([]int8, 16)
	wavelet.Decode(weights, genes, 4)
	for y := range 4 {
		fmt.Println(weights[4*y : 4*y+4])
	}
	// Output:
	// [1 1 -1 -1]
	// [1 1 -1 -1]
	// [1 1 1 1]
	// [1 1 -3 -3]
}

func TestBasisIsOrthonormalTimesTheSide(t *testing.T) {
	const side, n = 8, 64
	var basis [n][n]int8
	for i := range basis {
		genes := make([]int8, n)
		genes[i] = 1
		wavelet.Decode(basis[i][:], genes, side)
	}
	for i := range basis {
		for j := range basis {
			dot, want := 0, 0
			for k := range n {
				dot += int(basis[i][k]) * int(basis[j][k])
			}
			if i == j {
				want = side * side
			}
			if dot != want {
				t.Fatalf("basis %d · basis %d = %d, want %d", i, j, dot, want)
			}
		}
	}
}

func TestWeightsKeepTheirRangeAndTheGenesEnergy(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side := 1 << rapid.IntRange(0, 4).Draw(t, "log side")
		n := side * side
		genes, weights := rapid.SliceOfN(rapid.Int8Range(-1, 1), n, n).Draw(t, "genes"), make([]int8, n)
		wavelet.Decode(weights, genes, side)
		surplus := 0
		for i, w := range weights {
			if int(max(w, -w)) > 3*side-2 {
				t.Fatalf("weight %d is out of range", w)
			}
			surplus += int(w)*int(w) - n*int(genes[i]*genes[i])
		}
		if surplus != 0 {
			t.Fatalf("the energies differ by %d", surplus)
		}
	})
}
