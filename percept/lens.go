package percept

import (
	"image"
	"math"
	"slices"

	"percept-ga/internal/parallel"
	"percept-ga/raster"
)

// A Lens says at what scale texture is measured.
type Lens struct {
	// Shrink is how many working pixels become one before the filters see them.
	Shrink int `json:"shrink"`
	// Window is the sigma, in those pixels, over which energy is averaged.
	Window float64 `json:"window"`
}

// Lenses returns those worth trying for targets of some width, in images of some long side, both in working pixels.
func Lenses(targetWidth float64, side int) (lenses []Lens) {
	// Finer pixels than these would cost much, and say little of so wide a target.
	const mostSide, enoughWidth, leastWidth, mostShrinks = 1500, 128, 16, 3
	shrink := 1
	for side/shrink > mostSide && targetWidth/float64(shrink) > enoughWidth {
		shrink *= 2
	}
	for range mostShrinks {
		lenses = append(lenses, Lens{shrink, 2}, Lens{shrink, 4}, Lens{shrink, 8})
		if shrink *= 2; targetWidth/float64(shrink) < leastWidth {
			break
		}
	}
	return lenses
}

func (l Lens) energies(picture *raster.Image, working image.Point, threads int) []raster.Grid {
	size := working.Add(image.Pt(l.Shrink-1, l.Shrink-1)).Div(l.Shrink)
	return energies(picture.WithChannels(1).Resize(size), threads)
}

// features averages energies over the window, on a scale where a change of contrast is a like step for each.
func (l Lens) features(energies []raster.Grid, size image.Point, threads int) []raster.Grid {
	features := slices.Clone(energies)
	parallel.Each(parallel.Threads(threads), len(features), func(_, i int) {
		grid := features[i].Spanning(size, image.Pt(features[i].Cols, features[i].Rows), 1)
		grid.Values = slices.Clone(grid.Values)
		grid.Blur(l.Window / textureCell)
		for j, energy := range grid.Values {
			const noise = 0.25
			grid.Values[j] = float32(math.Sqrt(math.Sqrt(float64(energy + noise)))) // nearly a logarithm, and quicker
		}
		features[i] = grid
	})
	return features
}
