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
