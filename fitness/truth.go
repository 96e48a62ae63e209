package fitness

import (
	"image"
	"math"
	"slices"

	"percept-ga/dataset"
	"percept-ga/saliency"
)

// A Truth is an image's labels as regions of cells. Both scores need only the
// peak of each region, and the total of the first.
//
// For masks the regions are the inside and the outside of the targets. For
// fixations they are the whole map, and then the sample round each fixation.
type Truth struct {
	// large regions have a mask for every cell: -1 inside, 0 outside.
	large [][]int32
	// samples list their cells in order.
	samples [][]int32
}

// MaskTruth returns the truth of an image that is worked on at the given size.
//
// A cell is inside if targets cover at least half as much of it as of the
// best-covered cell, so that even targets smaller than a cell have an inside.
// It is outside if all its pixels are background.
func MaskTruth(mask dataset.Mask, working image.Point) Truth {
	cells := saliency.Cells(working)
	counts := make([][3]int, cells.X*cells.Y)
	// A mask that is smaller than the working size is read more than once for each pixel.
	steps := image.Pt(max(mask.Width, working.X), max(mask.Height, working.Y))
	centerIn := func(step, steps, size int) int { return (2*step + 1) * size / (2 * steps) }
	pixelOf, colOf := make([]int, steps.X), make([]int, steps.X)
	for x := range steps.X {
		pixelOf[x], colOf[x] = centerIn(x, steps.X, mask.Width), centerIn(x, steps.X, working.X)/saliency.Cell
	}
	for y := range steps.Y {
		labels := mask.Row(0, centerIn(y, steps.Y, mask.Height))
		row := counts[centerIn(y, steps.Y, working.Y)/saliency.Cell*cells.X:]
		for x, col := range colOf {
			row[col][labels[pixelOf[x]]]++
		}
	}
	best := 1
	for _, count := range counts {
		best = max(best, count[dataset.Target])
	}
	inside, outside := make([]int32, len(counts)), make([]int32, len(counts))
	for cell, count := range counts {
		if 2*count[dataset.Target] >= best {
			inside[cell] = -1
		} else if count[dataset.Target]+count[dataset.Ignored] == 0 {
			outside[cell] = -1
		}
	}
	return Truth{large: [][]int32{inside, outside}}
}

// FixationTruth returns the truth of an image of the given size, with one or
// more fixations on it. A sample is the fixated cell, and those whose centers
// lie within radius, a share of the long side.
func FixationTruth(fixations []dataset.Fixation, size, working image.Point, radius float64) Truth {
	cells := saliency.Cells(working)
	truth := Truth{large: [][]int32{slices.Repeat([]int32{-1}, cells.X*cells.Y)}}
	reach := radius * float64(max(working.X, working.Y)) / saliency.Cell
	for _, fixation := range fixations {
		x, y := fixation.Share(size)
		var sample []int32
		Disc(x*float64(working.X)/saliency.Cell, y*float64(working.Y)/saliency.Cell, reach, cells, func(cell int) {
			sample = append(sample, int32(cell))
		})
		truth.samples = append(truth.samples, sample)
	}
	return truth
}

// Disc visits, in row order, the square of a grid that holds the point (x, y),
// and those whose centers lie within radius of it. The grid's corner is (0, 0).
func Disc(x, y, radius float64, grid image.Point, visit func(index int)) {
	own := image.Pt(min(int(x), grid.X-1), min(int(y), grid.Y-1))
	reach := int(math.Ceil(radius))
	for row := max(own.Y-reach, 0); row <= min(own.Y+reach, grid.Y-1); row++ {
		for col := max(own.X-reach, 0); col <= min(own.X+reach, grid.X-1); col++ {
			dx, dy := float64(col)+0.5-x, float64(row)+0.5-y
			if float64(dx*dx)+float64(dy*dy) <= radius*radius || own == image.Pt(col, row) {
				visit(row*grid.X + col)
			}
		}
	}
}
