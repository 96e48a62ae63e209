package raster

import (
	"image"
	"math"

	"percept-ga/internal/kernel"
)

// White is the greatest value of a Map.
const White = math.MaxUint16

// A Map gives each pixel of an image a value from 0 to White, in row order.
type Map struct {
	Width, Height int
	Pix           []uint16
}

// Size returns the width and height.
func (m *Map) Size() image.Point { return image.Pt(m.Width, m.Height) }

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

// At interpolates between the cells' centers, at one pixel.
func (g Grid) At(pixel image.Point) float32 {
	x, y := locate(pixel.X, g.PerPixelX, g.Cols), locate(pixel.Y, g.PerPixelY, g.Rows)
	above, below := g.Row(y.before), g.Row(y.after)
	return lerp(lerp(above[x.before], above[x.after], x.share), lerp(below[x.before], below[x.after], x.share), y.share)
}

// Map interpolates between the cells' centers, at each pixel of an image of the given size.
func (g Grid) Map(size image.Point) *Map {
	m := &Map{Width: size.X, Height: size.Y, Pix: make([]uint16, size.X*size.Y)}
	across := make([]between, size.X)
	for x := range across {
		across[x] = locate(x, g.PerPixelX, g.Cols)
	}
	// A row of cells is widened once, and serves every row of pixels beside it.
	widened, blended := make([]float32, 2*size.X), make([]float32, size.X)
	held := [2]int{-1, -1}
	wide := func(row int) int32 {
		if held[row%2] != row {
			held[row%2] = row
			cells, values := g.Row(row), widened[row%2*size.X:][:len(across)]
			for x, at := range across {
				values[x] = lerp(cells[at.before], cells[at.after], at.share)*White + 0.5
			}
		}
		return int32(row % 2 * size.X)
	}
	taps := make([]kernel.Tap, 2)
	for y := range size.Y {
		at := locate(y, g.PerPixelY, g.Rows)
		taps[0], taps[1] = kernel.Tap{Start: wide(at.before), Weight: 1 - at.share}, kernel.Tap{Start: wide(at.after), Weight: at.share}
		kernel.Blend(blended, widened, taps)
		kernel.Truncate(m.Pix[y*size.X:][:size.X], blended)
	}
	return m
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

// Stretch scales the map so that its peak is White. A map of zeros becomes all White.
func (m *Map) Stretch() {
	var peak uint16
	for _, value := range m.Pix {
		peak = max(peak, value)
	}
	for i, value := range m.Pix {
		if peak == 0 {
			m.Pix[i] = White
		} else {
			m.Pix[i] = uint16((uint32(value)*White + uint32(peak)/2) / uint32(peak))
		}
	}
}
