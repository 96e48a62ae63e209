package wavelet

import "math/bits"

// MaxSide is the largest block whose weights fit in an int8 for all ternary genes.
const MaxSide = 16

// Decode writes the side×side weights that genes stand for into weights, in
// row order. The side must be a power of two up to MaxSide. Ternary genes give
// weights within ±(3·side − 2).
func Decode(weights, genes []int8, side int) {
	checkBlock(len(weights), len(genes), side)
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

// Analyze writes into products the dot product of block with the basis
// function of each gene. It is the transpose of Decode, and side² times its
// inverse.
func Analyze(products, block []float64, side int) {
	checkBlock(len(block), len(products), side)
	var sums [MaxSide * MaxSide]float64
	copy(sums[:], block)
	for n := side / 2; n >= 1; n /= 2 {
		for y := range n {
			for x := range n {
				top := sums[2*y*side+2*x:]
				a, b, c, d := top[0], top[1], top[side], top[side+1]
				detail := products[n*n+3*(y*n+x):][:3]
				detail[0] = float64(n) * (a - b + c - d)
				detail[1] = float64(n) * (a + b - c - d)
				detail[2] = float64(n) * (a - b - c + d)
				sums[y*side+x] = a + b + c + d
			}
		}
	}
	products[0] = sums[0]
}

func checkBlock(weights, genes, side int) {
	if side > MaxSide || bits.OnesCount(uint(side)) != 1 || weights != side*side || genes != side*side {
		panic("wavelet: a block needs side² weights and genes, with side a power of two up to 16")
	}
}
