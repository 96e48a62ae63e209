// Package layout fixes the order of a panel, for the kernels and their generator.
//
// A panel holds all the pixels that some cells read, one cell to a vector
// lane, so that pooling never crosses lanes. A lane holds 4 pixels that are
// side by side, and a tap multiplies them by 4 weights. The vectors go by
// channel, pyramid level, pixel column within the cell, row, and the left or
// right half of a filter's row. So the 16 taps of a channel are consecutive
// vectors, wherever in the cell the filter stands.
package layout

const (
	// Side is a filter's width and height.
	Side = 8
	// Levels is the height of the pyramid.
	Levels = 3
	// Cell is the width and height of a cell in pixels of level 0.
	Cell = 1 << (Levels - 1)
	// Quad is the number of pixels in a lane.
	Quad = 4
	// Taps is the number of vectors that a filter reads from one channel.
	Taps = Side * Side / Quad
	// NarrowTaps is how many taps may be added in 16 bits. For ternary Haar
	// filters, the weights of one sign that meet in a 16-bit lane over 4 rows
	// add up to 100 at most, and 100 × 255 fits.
	NarrowTaps = Taps / 2
	// Group is the number of filters that a kernel takes at once.
	Group = 3
	// ChannelVectors is the length of one channel of a panel.
	ChannelVectors = (4*(Side+3) + 2*(Side+1) + Side) * Side / Quad
	// MeanShift divides a cell's weighted sum by its 16 pixels of level 0.
	MeanShift = 4
)

// A Position is one pixel of one level within a cell.
type Position struct {
	// Vector is where the position's taps start within a channel.
	Vector int
	// Shift is the base 2 logarithm of the pixel's area at level 0.
	Shift int
}

// Positions lists the 16 + 4 + 1 pixels of a cell.
var Positions = func() (positions []Position) {
	const perRow = Side / Quad
	vector := 0
	for level := range Levels {
		span := Cell >> level
		for range span {
			for y := range span {
				positions = append(positions, Position{Vector: vector + y*perRow, Shift: 2 * level})
			}
			vector += (Side + span - 1) * perRow
		}
	}
	return positions
}()

// A block of a float product is Rows by Columns, which fills the registers of AVX2 and of NEON.
const (
	Rows    = 6
	Columns = 16
)
