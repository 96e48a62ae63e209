package saliency

import (
	"encoding/binary"
	"image"
	"slices"

	"percept-ga/internal/kernel/layout"
	"percept-ga/raster"
)

const (
	// Side is a filter's width and height in pixels.
	Side = layout.Side
	// Cell is the width and height, in pixels, of one value of a map.
	Cell = layout.Cell
	// before is how far a filter reaches above and to the left of its pixel.
	before = Side/2 - 1
)

// Cells returns the columns and rows of the map of an image of the given size.
func Cells(size image.Point) image.Point {
	return size.Add(image.Pt(Cell-1, Cell-1)).Div(Cell)
}

// A Pyramid is an image at full, half and quarter size, with the borders that filters need.
type Pyramid struct {
	// Cols and Rows count the whole image's cells, which are numbered in row order.
	Cols, Rows int

	mean     uint8
	firstRow int // of cells; a crop lacks the rows above
	levels   [layout.Levels]*raster.Image
}

// NewPyramid returns the pyramid of an image.
func NewPyramid(m *raster.Image) *Pyramid {
	cells := Cells(m.Size())
	p := &Pyramid{Cols: cells.X, Rows: cells.Y}
	sum, rest := 0, m.Pix
	for ; len(rest) >= 8; rest = rest[8:] {
		sum += int(pairSums(rest) * eachPair >> 48)
	}
	for _, pixel := range rest {
		sum += int(pixel)
	}
	p.mean = uint8((sum + len(m.Pix)/2) / len(m.Pix))
	for level := range p.levels {
		if level > 0 {
			m = halve(p.levels[level-1], m.Size())
		}
		p.levels[level] = withBorder(m, cells.Mul(Cell>>level))
	}
	return p
}

// withBorder reflects m out to the given size, and then as far as a filter reaches.
func withBorder(m *raster.Image, size image.Point) *raster.Image {
	out := raster.New(size.X+Side-1, size.Y+Side-1, m.Channels)
	for c := range m.Channels {
		for y := range out.Height {
			from, to := m.Row(c, raster.Reflect(y-before, m.Height)), out.Row(c, y)
			copy(to[before:], from)
			for x := range before {
				to[x] = from[raster.Reflect(x-before, m.Width)]
			}
			for x := before + m.Width; x < out.Width; x++ {
				to[x] = from[raster.Reflect(x-before, m.Width)]
			}
		}
	}
	return out
}

// eachPair has a 1 in each 16 bits.
const eachPair = 0x0001000100010001

// pairSums adds each two of the first eight pixels, into 16 bits each.
func pairSums(pixels []uint8) uint64 {
	word := binary.LittleEndian.Uint64(pixels)
	return word&(255*eachPair) + word>>8&(255*eachPair)
}

// halve averages each 2×2 square of an image of the given size that has its border.
func halve(bordered *raster.Image, size image.Point) *raster.Image {
	out := raster.New((size.X+1)/2, (size.Y+1)/2, bordered.Channels)
	for c := range out.Channels {
		for y := range out.Height {
			top, bottom := bordered.Row(c, before+2*y)[before:], bordered.Row(c, before+2*y+1)[before:]
			row, x := out.Row(c, y), 0
			for ; x+4 <= len(row); x += 4 {
				means := (pairSums(top[2*x:]) + pairSums(bottom[2*x:]) + 2*eachPair) >> 2 & (255 * eachPair)
				means = (means | means>>8) & 0x0000ffff0000ffff
				binary.LittleEndian.PutUint32(row[x:], uint32(means|means>>16))
			}
			for ; x < len(row); x++ {
				row[x] = uint8((uint(top[2*x]) + uint(top[2*x+1]) + uint(bottom[2*x]) + uint(bottom[2*x+1]) + 2) / 4)
			}
		}
	}
	return out
}

// Crop returns a copy that holds only the pixels that cells first to end-1 need.
// Cells keep their numbers and their values.
func (p *Pyramid) Crop(first, end int) *Pyramid {
	crop := *p
	crop.firstRow = first / p.Cols
	rows := (end-1)/p.Cols + 1 - crop.firstRow
	for level, whole := range p.levels {
		span := Cell >> level
		top, height := (crop.firstRow-p.firstRow)*span, rows*span+Side-1
		planes := make([][]uint8, whole.Channels)
		for c := range planes {
			planes[c] = whole.Plane(c)[top*whole.Width:][:height*whole.Width]
		}
		crop.levels[level] = &raster.Image{Width: whole.Width, Height: height, Channels: whole.Channels, Pix: slices.Concat(planes...)}
	}
	return &crop
}
