package model

import (
	"fmt"
	"math"

	"percept-ga/dataset"
	"percept-ga/internal/parallel"
	"percept-ga/raster"
)

// Options says how to predict. The zero value is the default.
type Options struct {
	// Scale is how many of the input's pixels span what one pixel of the
	// training images spanned. Zero leaves it to the model.
	Scale float64
	// Threads is 0 for one on each processor.
	Threads int
}

// Predict returns a map for each class, at the image's size.
func (m *Model) Predict(picture *raster.Image, o Options) ([]*raster.Map, error) {
	if o.Scale < 0 || math.IsNaN(o.Scale) {
		return nil, fmt.Errorf("the scale is %v; want a positive number", o.Scale)
	}
	maps, err := m.Classic.predict(picture, m.Task, o)
	if m.Task == dataset.Fixations {
		for _, saliency := range maps {
			saliency.Stretch()
		}
	}
	return maps, err
}

// predictEach reads and predicts several files at once, and passes each one's maps to use.
func (m *Model) predictEach(paths []string, o Options, use func(i int, maps []*raster.Map) error) error {
	threads := parallel.Threads(o.Threads)
	o.Threads = max(1, threads/max(1, len(paths)))
	return parallel.Try(threads, len(paths), func(_, i int) error {
		picture, err := raster.Read(paths[i])
		if err != nil {
			return err
		}
		maps, err := m.Predict(picture, o)
		if err != nil {
			return fmt.Errorf("%s: %w", paths[i], err)
		}
		return use(i, maps)
	})
}
