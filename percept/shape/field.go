package shape

import (
	"slices"

	"percept-ga/raster"
)

// A field is what the sweep sees of a picture, in cells of 2×2 pixels. An edge is a complex
// number at twice its angle, so that it does not matter which side is brighter, and is near 1 in
// size for any clear edge. Brightness says whether a cell is lighter or darker than those round it.
type field struct {
	// values holds the planes, of which the last is the others' squares. Each has a border of zeros.
	values             []float32
	cols, rows, stride int
}

const (
	// An edge of this slope, in grays a pixel, counts half. So does a cell that stands out by this many grays.
	faintEdge, faintBrightness = 12, 14
	brightWeight               = 0.5
)

// The planes of a field.
const (
	realPlane = iota
	imaginaryPlane
	brightPlane
	energyPlane
	fieldPlanes
)

// plane returns the length of one, which leaves room to read whole blocks at its end.
func (f *field) plane() int { return (f.rows+2*rings+1)*f.stride + 2*block }

// at returns where a cell is in a plane.
func (f *field) at(col, row int) int { return (row+rings)*f.stride + col + rings }

func newBlankField(cols, rows int) *field {
	f := &field{cols: cols, rows: rows, stride: cols + rings} // one row's right border is the next one's left
	f.values = make([]float32, fieldPlanes*f.plane())
	return f
}

// newField leaves out the pixels where a weight, if there is one, is 0.
func newField(picture *raster.Grid, weights []float32) *field {
	f := newBlankField((picture.Cols+1)/2, (picture.Rows+1)/2)
	plane := f.plane()
	for y := 1; y < picture.Rows-1; y++ {
		row := picture.Row(y)
		above, below := picture.Row(y - 1)[:len(row)], picture.Row(y + 1)[:len(row)]
		re, im := f.values[f.at(0, y/2):], f.values[plane+f.at(0, y/2):]
		for x := 1; x < len(row)-1; x++ {
			dx, dy := row[x+1]-row[x-1], below[x]-above[x]
			share := 0.25 / (dx*dx + dy*dy + 4*faintEdge*faintEdge)
			if weights != nil {
				share *= weights[y*len(row)+x]
			}
			re[x/2] += (dx*dx - dy*dy) * share
			im[x/2] += 2 * dx * dy * share
		}
	}
	f.addBrightness(picture, weights)
	energy := f.values[energyPlane*plane:]
	for part := range energyPlane {
		for i, value := range f.values[part*plane:][:len(energy)] {
			energy[i] += value * value
		}
	}
	return f
}

// addBrightness fills that plane.
func (f *field) addBrightness(picture *raster.Grid, weights []float32) {
	cells := raster.NewGrid(f.cols, f.rows)
	for y := range f.rows {
		upper, lower, row := picture.Row(2*y), picture.Row(min(2*y+1, picture.Rows-1)), cells.Row(y)
		for x := range row {
			next := min(2*x+1, len(upper)-1)
			row[x] = (upper[2*x] + upper[next] + lower[2*x] + lower[next]) / 4
		}
	}
	around := cells
	around.Values = slices.Clone(cells.Values)
	around.Blur(0.9)
	for y := range f.rows {
		bright, means := f.values[brightPlane*f.plane()+f.at(0, y):], around.Row(y)
		for x, gray := range cells.Row(y) {
			if bright[x] = brightWeight * (gray - means[x]) / hypot(gray-means[x], faintBrightness); weights != nil {
				bright[x] *= weights[2*y*picture.Cols+2*x]
			}
		}
	}
}
