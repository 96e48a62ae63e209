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
