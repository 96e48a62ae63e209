package raster

import (
	"image"
	"iter"
	"math"
	"slices"

	"percept-ga/internal/kernel"
)

// A Grid is a coarse map: values from 0 to 1 for cells, in row order.
type Grid struct {
	Cols, Rows int
	Values     []float32
	// PerPixelX and PerPixelY are the share of a cell that one of the image's pixels spans.
	PerPixelX, PerPixelY float64
}

// NewGrid returns a grid of zeros.
func NewGrid(cols, rows int) Grid {
	return Grid{Cols: cols, Rows: rows, Values: make([]float32, cols*rows)}
}

// Row returns one row of cells. It shares the grid's memory.
func (g Grid) Row(y int) []float32 { return g.Values[y*g.Cols:][:g.Cols] }

// Spanning returns the grid with its cells laid on an image of the given size,
// where each is cell pixels wide once the image has the working size.
func (g Grid) Spanning(size, working image.Point, cell int) Grid {
	g.PerPixelX, g.PerPixelY = float64(working.X)/float64(size.X*cell), float64(working.Y)/float64(size.Y*cell)
	return g
}

// Covering returns the grid with its cells laid evenly over an image of the given size.
func (g Grid) Covering(size image.Point) Grid { return g.Spanning(size, image.Pt(g.Cols, g.Rows), 1) }

// Clone returns a copy that shares no memory.
func (g Grid) Clone() Grid {
	g.Values = slices.Clone(g.Values)
	return g
}

// Around yields the index of each cell that touches one, by a side or a corner.
func (g Grid) Around(cell int) iter.Seq[int] {
	return func(yield func(int) bool) {
		col, row := cell%g.Cols, cell/g.Cols
		for y := max(row-1, 0); y < min(row+2, g.Rows); y++ {
			for x := max(col-1, 0); x < min(col+2, g.Cols); x++ {
				if other := y*g.Cols + x; other != cell && !yield(other) {
					return
				}
			}
		}
	}
}

// At interpolates between the cells' centers, at one pixel.
func (g Grid) At(pixel image.Point) float32 {
	x, y := locate(pixel.X, g.PerPixelX, g.Cols), locate(pixel.Y, g.PerPixelY, g.Rows)
	above, below := g.Row(y.before), g.Row(y.after)
	return lerp(lerp(above[x.before], above[x.after], x.share), lerp(below[x.before], below[x.after], x.share), y.share)
}

// Interpolate yields each row of an image of the given size, with the values between the
// cells' centers, times gain, plus offset. A row's memory serves again for the next.
func (g Grid) Interpolate(size image.Point, gain, offset float32) iter.Seq2[int, []float32] {
	return func(yield func(int, []float32) bool) {
		across, weights := make([]blend, size.X), make([]float32, 2*size.X)
		for x := range across {
			at := locate(x, g.PerPixelX, g.Cols)
			weights[2*x], weights[2*x+1] = 1-at.share, at.share
			across[x] = blend{at.before, weights[2*x:][:1+at.after-at.before]}
		}
		// A row of cells is widened once, and serves every row of pixels beside it.
		widened, blended, taps := make([]float32, 2*size.X), make([]float32, size.X), make([]kernel.Tap, 2)
		held, y := func(row int) int32 { return int32(row % 2 * size.X) }, 0
		resampleRows(g.Rows, g.Cols, across, func(row int, cells []float32) {
			for x, value := range g.Row(row) {
				cells[x] = value*gain + offset
			}
		}, func(row int, values []float32) {
			for copy(widened[held(row):], values); y < size.Y; y++ {
				at := locate(y, g.PerPixelY, g.Rows)
				if at.after > row {
					return
				}
				taps[0], taps[1] = kernel.Tap{Start: held(at.before), Weight: 1 - at.share}, kernel.Tap{Start: held(at.after), Weight: at.share}
				if kernel.Blend(blended, widened, taps); !yield(y, blended) {
					y = size.Y
				}
			}
		})
	}
}

// Map returns the grid's value at each pixel of an image of the given size.
func (g Grid) Map(size image.Point) *Map {
	m := &Map{Width: size.X, Height: size.Y, Pix: make([]uint16, size.X*size.Y)}
	for y, row := range g.Interpolate(size, White, 0.5) {
		kernel.Truncate(m.Pix[y*size.X:][:size.X], row)
	}
	return m
}

// Floats is Map with no rounding.
func (g Grid) Floats(size image.Point) Grid {
	fine := NewGrid(size.X, size.Y).Covering(size)
	for y, row := range g.Interpolate(size, 1, 0) {
		copy(fine.Row(y), row)
	}
	return fine
}

// Greatest returns the greatest of some grids on one image, in the cells of the first.
func Greatest(grids []Grid) Grid {
	greatest := grids[0].Clone()
	for _, g := range grids[1:] {
		for i, value := range greatest.Values {
			center := image.Pt(int((float64(i%greatest.Cols)+0.5)/greatest.PerPixelX), int((float64(i/greatest.Cols)+0.5)/greatest.PerPixelY))
			greatest.Values[i] = max(value, g.At(center))
		}
	}
	return greatest
}

// Stretch scales the values so that their peak is 1. Zeros stay as they are.
func (g Grid) Stretch() {
	peak := max(slices.Max(g.Values), 1e-30)
	for i := range g.Values {
		g.Values[i] /= peak
	}
}

// between is a place some share of the way from one cell to the next.
type between struct {
	before, after int
	share         float32
}

func locate(pixel int, perPixel float64, cells int) between {
	at := min(max((float64(pixel)+0.5)*perPixel-0.5, 0), float64(cells-1))
	return between{before: int(at), after: min(int(at)+1, cells-1), share: float32(at - math.Floor(at))}
}

func lerp(a, b, share float32) float32 { return a + (b-a)*share }
