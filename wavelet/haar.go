package wavelet

import "math/bits"

// MaxSide is the largest block whose weights fit in an int8 for all ternary genes.
const MaxSide = 16

// Decode writes the side×side weights that genes stand for into weights, in
// row order. The side must be a power of two up to MaxSide. Ternary genes give
// weights within ±(3·side − 2).
func Decode(weights, genes []int8, side int) {
	if side > MaxSide || bits.OnesCount(uint(side)) != 1 || len(weights) != side*side || len(genes) != side*side {
		panic("wavelet: a block needs side² weights and genes, with side a power of two up to 16")
	}
	weights[0] = genes[0]
	for n := 1; n < side; n *= 2 {
		// Going backwards, no square overwrites one that is still to be split.
		for y := n - 1; y >= 0; y-- {
			for x := n - 1; x >= 0; x-- {
				detail := genes[n*n+3*(y*n+x):][:3]
				mean := weights[y*side+x]
				across, down, diagonal := int8(n)*detail[0], int8(n)*detail[1], int8(n)*detail[2]
				top := weights[2*y*side+2*x:]
				top[0] = mean + across + down + diagonal
				top[1] = mean - across + down - diagonal
				top[side] = mean + across - down - diagonal
				top[side+1] = mean - across - down + diagonal
			}
		}
	}
}

// Function returns the weights of one gene alone, scaled to unit length.
func Function(gene, side int) []float32 {
	genes, weights, unit := make([]int8, side*side), make([]int8, side*side), make([]float32, side*side)
	genes[gene] = 1
	Decode(weights, genes, side)
	for i, weight := range weights {
		unit[i] = float32(weight) / float32(side)
	}
	return unit
}

// Encode undoes Decode, for any weights. The coefficients are in the order of genes.
func Encode(weights []float32, side int) []float32 {
	coefficients := make([]float32, side*side)
	for gene := range coefficients {
		for i, weight := range Function(gene, side) {
			coefficients[gene] += weight * weights[i] / float32(side)
		}
	}
	return coefficients
}

// Place returns where a gene lies in the usual picture of a wavelet transform: the mean at the
// top left, and each scale's three kinds to the right of, below, and diagonally from the coarser ones.
func Place(gene int) (x, y int) {
	if gene == 0 {
		return 0, 0
	}
	n := 1 << ((bits.Len(uint(gene)) - 1) / 2)
	square, kind := (gene-n*n)/3, (gene-n*n)%3+1
	return square%n + kind%2*n, square/n + kind/2*n
}
