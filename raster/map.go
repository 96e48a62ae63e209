package raster

import (
	"image"
	"math"
	"slices"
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

// Stretch scales the map so that its peak is White. A map of zeros becomes all White.
func (m *Map) Stretch() {
	peak := uint64(slices.Max(m.Pix))
	if peak == 0 {
		m.Pix = slices.Repeat([]uint16{White}, len(m.Pix))
	}
	if peak == 0 || peak == White {
		return
	}
	scale, values := White<<32/peak, m.Pix
	for i, value := range values {
		values[i] = uint16((uint64(value)*scale + 1<<31) >> 32)
	}
}
