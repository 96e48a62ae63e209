package metric

import (
	"image"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"percept-ga/raster"
)

// A lattice holds an image's densities, which are so smooth that cells of a quarter of their sigma serve.
type lattice struct {
	size, cells image.Point
	// cell and sigma are in pixels.
	cell  int
	sigma float64
	// pixels counts those of each cell.
	pixels []float64
}

func newLattice(size image.Point, sigma float64) lattice {
	l := lattice{size: size, sigma: sigma * float64(max(size.X, size.Y))}
	l.cell = max(int(l.sigma/4), 1)
	l.cells = size.Add(image.Pt(l.cell-1, l.cell-1)).Div(l.cell)
	l.pixels = make([]float64, l.cells.X*l.cells.Y)
	for i := range l.pixels {
		l.pixels[i] = float64(min(l.cell, size.X-i%l.cells.X*l.cell) * min(l.cell, size.Y-i/l.cells.X*l.cell))
	}
	return l
}

func (l lattice) cellOf(p place) int {
	return int(p.y*float64(l.size.Y))/l.cell*l.cells.X + int(p.x*float64(l.size.X))/l.cell
}

// density is the sum of a Gaussian round each place, cut off at 4 sigma.
func (l lattice) density(places []place) []float64 {
	sigma := l.sigma / float64(l.cell)
	profile := func(pixel float64, n int) (first int, weights []float64) {
		center := pixel/float64(l.cell) - 0.5
		first = max(int(center-4*sigma), 0)
		for i := first; i <= min(int(center+4*sigma)+1, n-1); i++ {
			distance := (float64(i) - center) / sigma
			weights = append(weights, math.Exp(-distance*distance/2))
		}
		return first, weights
	}
	sum := make([]float64, len(l.pixels))
	for _, p := range places {
		left, across := profile(p.x*float64(l.size.X), l.cells.X)
		top, down := profile(p.y*float64(l.size.Y), l.cells.Y)
		for y, weight := range down {
			floats.AddScaled(sum[(top+y)*l.cells.X+left:][:len(across)], weight, across)
		}
	}
	return sum
}

// correlation is that of a map, which has the given deviation, with a density.
func (l lattice) correlation(m *raster.Map, deviation float64, density []float64) float64 {
	mean, spread := stat.PopMeanStdDev(density, l.pixels)
	product, columns := 0.0, make([]uint32, m.Width)
	for row := range l.cells.Y {
		clear(columns)
		for y := row * l.cell; y < min((row+1)*l.cell, m.Height); y++ {
			for x, value := range m.Pix[y*m.Width:][:len(columns)] {
				columns[x] += uint32(value)
			}
		}
		for col, value := range density[row*l.cells.X:][:l.cells.X] {
			total := 0
			for _, sum := range columns[col*l.cell : min((col+1)*l.cell, m.Width)] {
				total += int(sum)
			}
			product += float64(total) * (value - mean)
		}
	}
	return product / float64(len(m.Pix)) / deviation / spread
}
