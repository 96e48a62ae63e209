package kernel

import "percept-ga/internal/kernel/layout"

// A spreadFunc copies rows of pixels into pairs of vectors, for a number of
// cells that start span pixels apart. A cell's lane gets the left half of a
// filter's row in the first vector, and the right half in the second.
type spreadFunc func(panel, pixels []byte, vectorBytes, stride, rows, span, cells int)

// spreadStep is the number of cells that a SIMD spreadFunc takes at once, from 16 pixels.
const spreadStep = 4

// Spread fills some lanes of 2·rows vectors of the panel, from the given
// vector on. Rows of pixels are stride apart, and cells span apart.
func (p *Pooler) Spread(vector, lane int, pixels []byte, stride, rows, span, cells int) {
	vectorBytes := p.Lanes * layout.Quad
	panel := p.panel[vector*vectorBytes+lane*layout.Quad : (vector+2*rows)*vectorBytes]
	// The SIMD loop reads past the last pixel that it needs, so it takes the cells that leave it room.
	fast := cells / spreadStep * spreadStep
	for fast > 0 && (rows-1)*stride+(fast-spreadStep)*span+layout.Quad+16 > len(pixels) {
		fast -= spreadStep
	}
	if fast > 0 {
		p.spread(panel, pixels, vectorBytes, stride, rows, span, fast)
	}
	if fast < cells {
		spreadPlain(panel[fast*layout.Quad:], pixels[fast*span:], vectorBytes, stride, rows, span, cells-fast)
	}
}
