package raster

import (
	"math"

	"percept-ga/internal/kernel"
)

// BlurReach returns how many cells to each side a blur reads.
func BlurReach(sigma float64) int { return int(math.Ceil(2.5 * sigma)) }

// Blur smooths the grid in place with a Gaussian whose sigma is in cells. Borders reflect.
func (g Grid) Blur(sigma float64) {
	if sigma <= 0 {
		return
	}
	reach := BlurReach(sigma)
	weights, total := make([]float32, 2*reach+1), float32(0)
	for i := range weights {
		weights[i] = float32(math.Exp(-float64((i-reach)*(i-reach)) / (2 * sigma * sigma)))
		total += weights[i]
	}
	across, down := make([]kernel.Tap, len(weights)), make([]kernel.Tap, len(weights))
	for i, weight := range weights {
		across[i], down[i].Weight = kernel.Tap{Start: int32(i), Weight: weight / total}, weight/total
	}
	// A ring holds the rows that have been smoothed across, for as long as they are needed.
	ring, padded := make([]float32, min(len(weights), g.Rows)*g.Cols), make([]float32, g.Cols+2*reach)
	held := func(y int) int { return y % len(weights) * g.Cols }
	for y := range g.Rows + reach {
		if y < g.Rows {
			Pad(padded, g.Row(y), reach)
			kernel.Blend(ring[held(y):][:g.Cols], padded, across)
		}
		if done := y - reach; done >= 0 {
			for i := range down {
				down[i].Start = int32(held(Reflect(done+i-reach, g.Rows)))
			}
			kernel.Blend(g.Row(done), ring, down)
		}
	}
}

// Pad fills padded with a row that starts at the given place, and with its reflections on either side.
func Pad(padded, row []float32, start int) {
	for x := range start {
		padded[x] = row[Reflect(x-start, len(row))]
	}
	for x := start + copy(padded[start:], row); x < len(padded); x++ {
		padded[x] = row[Reflect(x-start, len(row))]
	}
}
