package saliency

import (
	"image"
	"math"

	"percept-ga/raster"
)

// Center returns the baseline that ignores the image: a Gaussian in its middle, whose sigma is a quarter of the long side.
func Center(size image.Point) raster.Grid {
	const cells, sigma = 127, 0.25
	g, long := raster.NewGrid(cells, cells), float64(max(size.X, size.Y))
	var across, down [cells]float32
	for i := range cells {
		gap := ((float64(i)+0.5)/cells - 0.5) / sigma / long
		across[i], down[i] = float32(math.Exp(-math.Pow(gap*float64(size.X), 2)/2)), float32(math.Exp(-math.Pow(gap*float64(size.Y), 2)/2))
	}
	for i := range g.Values {
		g.Values[i] = across[i%cells] * down[i/cells]
	}
	return g.Covering(size)
}
