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
	across, down := bells(out.Cols, count, factor, sigma), bells(out.Rows, count, factor, sigma)
	for x := range across {
		across[x].first += margin
	}
	blended, taps := make([]float32, g.Cols), make([]kernel.Tap, count)
	resampleRows(out.Rows, g.Cols+2*margin, across, func(y int, padded []float32) {
		for i, weight := range down[y].weights {
			taps[i] = kernel.Tap{Start: int32(Reflect(down[y].first+i, g.Rows) * g.Cols), Weight: weight}
		}
		kernel.Blend(blended, g.Values, taps)
		Pad(padded, blended, margin)
	}, func(y int, values []float32) { copy(out.Row(y), values) })
	return out
}

// bells returns a blend of count old cells for each new one. The first may lie outside them.
func bells(cells, count int, factor, sigma float64) []blend {
	blends, weights := make([]blend, cells), make([]float32, cells*count)
	for i := range blends {
		center := (float64(i)+0.5)*factor - 0.5
		b, total := blend{int(math.Floor(center)) + 1 - count/2, weights[i*count:][:count]}, float32(0)
		for j := range b.weights {
			// This bell is as good as a Gaussian, and needs no exponential.
			gap := (float64(b.first+j) - center) / (3 * sigma)
			bell := max(1-gap*gap, 0)
			b.weights[j] = float32(bell * bell * bell)
			total += b.weights[j]
		}
		for j := range b.weights {
			b.weights[j] /= total
		}
		blends[i] = b
	}
	return blends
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
