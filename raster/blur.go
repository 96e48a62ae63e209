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
	addScaled := func(sum []float32, tap int, values []float32) {
		kernel.AddScaled(sum, weights[tap]/total, values)
	}
	// A ring holds the rows that have been smoothed across, for as long as they are needed.
	ring, padded := make([]float32, min(len(weights), g.Rows)*g.Cols), make([]float32, g.Cols+2*reach)
	held := func(y int) []float32 { return ring[y%len(weights)*g.Cols:][:g.Cols] }
	for y := range g.Rows + reach {
		if y < g.Rows {
			row := g.Values[y*g.Cols:][:g.Cols]
			for x := range padded {
				padded[x] = row[Reflect(x-reach, g.Cols)]
			}
			clear(held(y))
			for tap := range weights {
				addScaled(held(y), tap, padded[tap:])
			}
		}
		if done := y - reach; done >= 0 {
			row := g.Values[done*g.Cols:][:g.Cols]
			clear(row)
			for tap := range weights {
				addScaled(row, tap, held(Reflect(done+tap-reach, g.Rows)))
			}
		}
	}
}
