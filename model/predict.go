package model

import (
	"fmt"
	"image"
	"math"

	"percept-ga/dataset"
	"percept-ga/layered"
	"percept-ga/raster"
	"percept-ga/saliency"
)

// Options says how to predict. The zero value is the default.
type Options struct {
	// Scale is how many of the input's pixels span what one pixel of the
	// training images spanned. Zero leaves it to the model, which may try two
	// scales on each image. [Model.ChooseScale] does that once for many.
	Scale float64
	// NoCenterBias leaves out what a layered fixation model has learned of where in any image people look.
	NoCenterBias bool
	// Threads is 0 for one on each processor.
	Threads int
	// Note, if set, is told each choice of scale. Several threads may call it.
	Note func(remark string)
}

// Predict returns a map for each class, at the image's size.
func (m *Model) Predict(picture *raster.Image, o Options) ([]*raster.Map, error) {
	if o.Scale < 0 || math.IsNaN(o.Scale) {
		return nil, fmt.Errorf("the scale is %v; want a positive number", o.Scale)
	}
	var grids []raster.Grid
	if t := m.newTrial(picture.Size()); t != nil && o.Scale == 0 {
		tried := t.add(picture, o)
		way := t.verdict(o)
		grids, o.Scale = tried[way], t.scales[way]
	}
	working, err := m.scaling().WorkingSize(picture.Size(), o.Scale)
	if err != nil {
		return nil, err
	}
	cell := layered.Cell
	if m.Method == MethodClassic {
		grids, cell = m.Classic.grids(picture, working, m.Task, o), saliency.Cell
	} else if grids == nil {
		grids = m.Layered.grids(picture, working, o)
	}
	size := picture.Size()
	maps := make([]*raster.Map, len(grids))
	for class, grid := range grids {
		grid.PerPixelX, grid.PerPixelY = float64(working.X)/float64(size.X*cell), float64(working.Y)/float64(size.Y*cell)
		if maps[class] = grid.Map(size); m.Task == dataset.Fixations {
			maps[class].Stretch()
		}
	}
	return maps, nil
}

func (m *Model) scaling() Scaling {
	if m.Method == MethodLayered {
		return m.Layered.Scaling
	}
	return m.Classic.Scaling
}

// ChooseScale returns the Options.Scale for a batch of count images of one
// size, such as the frames of a video. If the size leaves any doubt, it reads a few of them, and tries both scales.
func (m *Model) ChooseScale(size image.Point, count int, read func(i int) (*raster.Image, error), o Options) (float64, error) {
	const mostImages, mostPixels = 8, 50_000_000
	t := m.newTrial(size)
	if t == nil || o.Scale > 0 {
		return o.Scale, nil
	}
	tries := min(count, mostImages, max(1, mostPixels/(size.X*size.Y)))
	for i := range tries {
		picture, err := read(i * count / tries)
		if err != nil {
			return 0, err
		}
		t.add(picture, o)
	}
	return t.scales[t.verdict(o)], nil
}
