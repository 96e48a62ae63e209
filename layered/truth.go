package layered

import (
	"image"

	"percept-ga/dataset"
	"percept-ga/raster"
)

// A Truth is an image's labels for one class, for each cell. Its first channel
// is the share of the cell that is target, and its second the share that is not ignored.
type Truth struct{ *raster.Image }

func cellsOf(working image.Point) image.Point {
	return image.Pt(ceilDiv(working.X, Cell), ceilDiv(working.Y, Cell))
}

// MaskTruth returns the truth of an image that is worked on at the given size.
func MaskTruth(mask dataset.Mask, working image.Point) Truth {
	shares := raster.New(mask.Width, mask.Height, 2)
	target, known := shares.Plane(0), shares.Plane(1)
	for i, label := range mask.Pix {
		target[i], known[i] = [3]uint8{dataset.Target: 255}[label], [3]uint8{dataset.Background: 255, dataset.Target: 255}[label]
	}
	return Truth{shares.Resize(cellsOf(working))}
}

// FixationTruth returns the truth of an image of the given size, with one or
// more fixations on it: their smoothed density, as the chance that a cell is looked at.
func FixationTruth(fixations []dataset.Fixation, size, working image.Point) Truth {
	// Chances this small are nearly their odds, so a logistic read-out learns a density.
	const meanChance = 0.03
	// As a share of the long side, this is about the error of an eye tracker.
	const smoothing = 0.015
	cells := cellsOf(working)
	density := raster.NewGrid(cells.X, cells.Y)
	for _, fixation := range fixations {
		x, y := fixation.Share(size)
		density.Values[int(y*float64(cells.Y))*cells.X+int(x*float64(cells.X))] += float32(len(density.Values)) / float32(len(fixations))
	}
	density.Blur(smoothing * float64(max(cells.X, cells.Y)))
	truth := Truth{raster.New(cells.X, cells.Y, 2)}
	for i, ratio := range density.Values {
		truth.Plane(0)[i], truth.Plane(1)[i] = uint8(255*min(ratio*meanChance, 1)+0.5), 255
	}
	return truth
}
