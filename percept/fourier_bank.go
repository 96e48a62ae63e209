package percept

import (
	"image"
	"math"
	"sync"

	"percept-ga/internal/kernel"
	"percept-ga/internal/parallel"
	"percept-ga/internal/spectrum"
	"percept-ga/raster"
)

// The bank's filters are log-Gabor windows on one side of the Fourier plane, so
// that the size of a response is the local energy, whatever its phase. One
// octave's filters serve each level of a pyramid.
const (
	orientations    = 4
	octaveBands     = 2
	octaves         = 4
	octaveFilters   = orientations * octaveBands
	textureFeatures = octaves * octaveFilters

	// topFrequency is the center of the highest band, in cycles a pixel.
	topFrequency = 0.36
	filterSide   = 11
	// textureCell is the spacing of the features, in pixels.
	textureCell = 4
)

// transfer returns a filter's gain at a place in the Fourier plane.
func transfer(filter int, u, v float64) float64 {
	const radialWidth, angularWidth = 0.27, math.Pi / orientations / 1.8
	center := topFrequency * math.Exp2(-float64(filter/orientations)/octaveBands)
	radial := math.Log(math.Hypot(u, v)/center) / radialWidth
	angular := math.Remainder(math.Atan2(v, u)-float64(filter%orientations)*math.Pi/orientations, 2*math.Pi) / angularWidth
	return math.Exp(-(radial*radial + angular*angular) / 2)
}

// TextureFilters returns the inverse transforms of one octave's filters, each a square in row order. They
// are short, so applying them directly is quicker than transforming an image, and does not wrap round its borders.
func TextureFilters() (filters [][]complex64) {
	for filter := range octaveFilters {
		filters = append(filters, spectrum.Taps(filterSide, func(u, v float64) float64 { return transfer(filter, u, v) }))
	}
	return filters
}

// octaveTaps returns, by pixel, the real and imaginary part of each filter.
var octaveTaps = sync.OnceValue(func() []float32 {
	taps := make([]float32, filterSide*filterSide*2*octaveFilters)
	for filter, weights := range TextureFilters() {
		for i, tap := range weights {
			taps[i*2*octaveFilters+filter], taps[(i*2+1)*octaveFilters+filter] = real(tap), imag(tap)
		}
	}
	return taps
})

// energies returns the size of each filter's response, in cells of textureCell pixels.
func energies(gray *raster.Image, threads int) []raster.Grid {
	grids := make([]raster.Grid, textureFeatures)
	for i := range grids {
		grids[i] = raster.NewGrid((gray.Width+textureCell-1)/textureCell, (gray.Height+textureCell-1)/textureCell)
	}
	level := gray
	for octave := range octaves {
		if octave > 0 {
			level = level.Resize(image.Pt((level.Width+1)/2, (level.Height+1)/2))
		}
		addOctave(grids[octave*octaveFilters:][:octaveFilters], level, max(2>>octave, 1), threads)
	}
	return grids
}

// addOctave samples a level's responses at evenly spaced places, a square of them in each cell.
func addOctave(grids []raster.Grid, level *raster.Image, samples, threads int) {
	cols, rows := grids[0].Cols, grids[0].Rows
	place := func(i, count, pixels int) int { return (2*i + 1) * pixels / (2 * count * samples) }
	width, across := level.Width+filterSide, make([]kernel.Offsets, cols*samples)
	for i := range across {
		across[i] = kernel.Offsets{A: int32(place(i, cols, level.Width)), Other: int32(i * 2 * octaveFilters)}
	}
	padded := level.Floats(filterSide/2, width, level.Height+filterSide)
	var runs []kernel.Offsets
	for y := range filterSide {
		runs = append(runs, kernel.Offsets{A: int32(y * width), Other: int32(y * filterSide * 2 * octaveFilters)})
	}
	product, threads := kernel.NewProduct(across, runs, filterSide, 1, 2*octaveFilters, 2*octaveFilters), parallel.Threads(threads)
	length := len(across) * 2 * octaveFilters
	workspace := make([]float32, threads*length)
	parallel.Each(threads, rows, func(thread, row int) {
		responses := workspace[thread*length:][:length]
		for y := row * samples; y < (row+1)*samples; y++ {
			product.Multiply(responses, padded.Values[place(y, rows, level.Height)*width:], octaveTaps(), kernel.Extra{})
			for filter, grid := range grids {
				cells := grid.Row(row)
				for i := range across {
					re, im := responses[i*2*octaveFilters+filter], responses[(i*2+1)*octaveFilters+filter]
					cells[i>>(samples-1)] += float32(math.Sqrt(float64(re*re+im*im))) / float32(samples*samples)
				}
			}
		}
	})
}
