package layered

import "math"

// generationSteps is the number of batches between two measurements of the moments.
const generationSteps = 25

// A Budget is how long and how hard a run learns. It follows from the effort and the size of the data alone.
type Budget struct {
	Generations int
	// Batch is the number of crops in a step, and so the most workers that a step keeps busy.
	Batch int
	// Penalty pulls every leaning toward 0.
	Penalty float32
}

// newBudget returns the budget for some images, which have so many labelled working pixels in all.
func newBudget(images, pixels int, fixations bool, effort float64) Budget {
	const (
		usualCrops, usualBatch, leastBatch = 24_000, 12, 8
		// Sets with more pixels than this get more crops, by the square root.
		usualPixels = 3_000_000
		// Small sets stop after this many passes, by when they have nothing more to teach.
		mostPasses, leastCrops = 200, 4_000
	)
	crops := usualCrops * math.Sqrt(max(float64(pixels)/usualPixels, 1))
	crops = effort * min(crops, max(mostPasses*float64(pixels)/(cropSide*cropSide), leastCrops))
	// Most of any further work goes into larger batches, which more workers can share.
	batch := max(4*int(math.Round(usualBatch*math.Pow(crops/usualCrops, 2./3)/4)), leastBatch)

	// The fewer the images, the easier they are to learn by heart. A large scene counts as
	// several, and a handful of glances says much less about an image than a mask does.
	const scenePixels = 150_000
	scenes := float32(max(images, pixels/scenePixels))
	penalty := min(1/scenes, 0.25)
	if fixations {
		penalty = min(10/scenes, 1)
	}
	return Budget{
		Generations: int(math.Ceil(crops / float64(batch*generationSteps))), Batch: batch, Penalty: max(penalty, 0.02),
	}
}
