package layered

import "math"

// FixationSize is the long side at which to learn fixations. A cell is then
// about a third of a degree on a usual screen, and the filters reach over a third of the image.
const FixationSize = 160

// TargetWidth returns 4 times the area of some targets over their outline, from
// their pixels and the pixel edges round them. That is a disc's diameter, and twice a road's width.
func TargetWidth(area, edges float64) float64 {
	// An outline along pixel edges is 4/π times as long as a smooth one.
	return 16 / math.Pi * area / max(edges, 1)
}

// Zoom returns how much to scale images whose targets have the given width.
// It takes the usual long side of the images.
func Zoom(targetWidth float64, longSide int) float64 {
	const (
		// The filters then reach over a target and what lies round it, and its parts still show.
		bestWidth = 20
		// Enlarging adds no detail, but a target should span several cells.
		leastWidth, greatest = 12, 2
		// Large regions still need their outlines drawn.
		leastLongSide = 128
	)
	if targetWidth < leastWidth {
		return min(leastWidth/targetWidth, greatest)
	}
	return min(max(bestWidth/targetWidth, leastLongSide/float64(longSide)), 1)
}
