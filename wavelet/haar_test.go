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

func TestAnalyzeUndoesDecode(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side := 1 << rapid.IntRange(0, 4).Draw(t, "log side")
		n := side * side
		genes := rapid.SliceOfN(rapid.Int8Range(-1, 1), n, n).Draw(t, "genes")
		weights, block, products := make([]int8, n), make([]float64, n), make([]float64, n)
		wavelet.Decode(weights, genes, side)
		for i, w := range weights {
			if int(max(w, -w)) > 3*side-2 {
				t.Fatalf("weight %d is out of range", w)
			}
			block[i] = float64(w)
		}
		wavelet.Analyze(products, block, side)
		for i, gene := range genes {
			if products[i] != float64(n*int(gene)) {
				t.Fatalf("gene %d is %d, but its product is %v", i, gene, products[i])
			}
		}
	})
}
