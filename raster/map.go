package raster

import (
	"image"
	"math"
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

// Map interpolates between the cells' centers, at each pixel of an image of the given size.
func (g Grid) Map(size image.Point) *Map {
	m := &Map{Width: size.X, Height: size.Y, Pix: make([]uint16, size.X*size.Y)}
	across := make([]between, size.X)
	for x := range across {
		across[x] = locate(x, g.PerPixelX, g.Cols)
	}
	// A row of cells is widened once, and serves every row of pixels beside it.
	widened := [2][]float32{make([]float32, size.X), make([]float32, size.X)}
	held := [2]int{-1, -1}
	wide := func(row int) []float32 {
		if held[row%2] != row {
			held[row%2] = row
			cells := g.Values[row*g.Cols:]
			for x, at := range across {
				widened[row%2][x] = lerp(cells[at.before], cells[at.after], at.share)*White + 0.5
			}
		}
		return widened[row%2]
	}
	for y := range size.Y {
		at := locate(y, g.PerPixelY, g.Rows)
		row := m.Pix[y*size.X:][:size.X]
		above, below := wide(at.before)[:len(row)], wide(at.after)[:len(row)]
		for x := range row {
			row[x] = uint16(lerp(above[x], below[x], at.share))
		}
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
