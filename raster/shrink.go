package raster

import (
	"math"

	"percept-ga/internal/kernel"
)

// Shrink returns the grid with cells that are a factor, of 1 or more, as wide. The
// top left corner stays in place. It smooths, so that the result is as sharp in its cells as the grid was in its own.
func (g Grid) Shrink(factor float64) Grid {
	out := NewGrid(int(math.Ceil(float64(g.Cols)/factor)), int(math.Ceil(float64(g.Rows)/factor)))
	const sharpness = 0.6 // a sigma, in cells
	sigma := max(sharpness*math.Sqrt(factor*factor-1), 0.4)
	count := 2 * int(math.Ceil(2*sigma))
	margin := count + int(factor) + 1
	firsts, across := gaussianTaps(out.Cols, count, factor, sigma)
	tops, down := gaussianTaps(out.Rows, count, factor, sigma)
	blended, padded, taps := make([]float32, g.Cols), make([]float32, g.Cols+2*margin), make([]kernel.Tap, count)
	for y, top := range tops {
		for i := range taps {
			taps[i] = kernel.Tap{Start: int32(Reflect(top+i, g.Rows) * g.Cols), Weight: down[y*count+i]}
		}
		kernel.Blend(blended, g.Values, taps)
		Pad(padded, blended, margin)
		row := out.Row(y)
		for x, first := range firsts {
			var even, odd float32
			weights := across[x*count:][:count]
			values := padded[first+margin:][:len(weights)]
			for i := 1; i < len(weights); i += 2 {
				even, odd = even+weights[i-1]*values[i-1], odd+weights[i]*values[i]
			}
			row[x] = even + odd
		}
	}
	return out
}

// gaussianTaps returns, for each new cell, the first old one that it reads, and count weights.
func gaussianTaps(cells, count int, factor, sigma float64) (firsts []int, weights []float32) {
	firsts, weights = make([]int, cells), make([]float32, cells*count)
	for i := range firsts {
		center := (float64(i)+0.5)*factor - 0.5
		firsts[i] = int(math.Floor(center)) + 1 - count/2
		own, total := weights[i*count:][:count], float32(0)
		for j := range own {
			// This bell is as good as a Gaussian, and needs no exponential.
			gap := (float64(firsts[i]+j) - center) / (3 * sigma)
			bell := max(1-gap*gap, 0)
			own[j] = float32(bell * bell * bell)
			total += own[j]
		}
		for j := range own {
			own[j] /= total
		}
	}
	return firsts, weights
}

// Sample interpolates between cells, whose centers are at whole numbers. Outside them it returns false.
func (g *Grid) Sample(x, y float32) (float32, bool) {
	if !(x >= 0 && y >= 0 && x < float32(g.Cols-1) && y < float32(g.Rows-1)) {
		return 0, false
	}
	col, row := int(x), int(y)
	above := g.Values[row*g.Cols+col:]
	below, share := above[g.Cols:], x-float32(col)
	return lerp(lerp(above[0], above[1], share), lerp(below[0], below[1], share), y-float32(row)), true
}
