package model

import (
	"cmp"
	"fmt"
	"image"

	"percept-ga/dataset"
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
	// NPY has PredictFiles write NumPy arrays of floats from 0 to 1, in place of PNGs.
	NPY bool
	// Threads is 0 for one on each processor.
	Threads int
	// Note, if set, is told each choice of scale, and what is passed over. Several threads may call it.
	Note func(remark string)
}

func (o Options) note(remark string) {
	if o.Note != nil {
		o.Note(remark)
	}
}

// A mapper is the part of a model that makes maps.
type mapper interface {
	extent() Extent
	// grids returns each class's map of an image, laid on the image's own pixels.
	grids(picture *raster.Image, working image.Point, task dataset.Task, o Options) []raster.Grid
}

// CheckMaps returns an error if the model is of a kind that makes no maps.
func (m *Model) CheckMaps() error {
	if _, ok := m.part().(mapper); !ok {
		return fmt.Errorf("a %s model makes no maps; use it with percept-ga %s", m.Method, map[Method]string{MethodMargin: "margin predict", MethodShape: "perceive"}[m.Method])
	}
	return nil
}

// Predict returns a map for each class, at the image's size.
func (m *Model) Predict(picture *raster.Image, o Options) ([]*raster.Map, error) {
	grids, err := m.Grids(picture, o)
	return m.maps(grids, picture.Size()), err
}

// Grids is Predict without the enlarging: each class's map in the model's own cells, from 0 to 1.
func (m *Model) Grids(picture *raster.Image, o Options) ([]raster.Grid, error) {
	return m.newRunner(false).grids(picture, o)
}

// Watch returns a function to call with each frame of a video in turn, in place of Grids.
// The scale is then chosen once, and itti-koch sees flicker and motion.
func (m *Model) Watch(o Options) func(frame *raster.Image) ([]raster.Grid, error) {
	r := m.newRunner(true)
	return func(frame *raster.Image) ([]raster.Grid, error) { return r.grids(frame, o) }
}

// Shrink returns an image at the size at which a model that makes maps works on it, and the Options.Scale of that and of its crops.
func (m *Model) Shrink(picture *raster.Image, o Options) (*raster.Image, float64, error) {
	scale, err := m.ChooseScale(picture.Size(), 1, func(int) (*raster.Image, error) { return picture, nil }, o)
	extent := m.part().(mapper).extent()
	working, misfit := extent.WorkingSize(picture.Size(), scale)
	if err = cmp.Or(err, misfit); err != nil {
		return nil, 0, err
	}
	// It must pass for an image in its turn.
	return picture.Resize(image.Pt(max(working.X, saliency.Side), max(working.Y, saliency.Side))), extent.Zoom, nil
}

func (m *Model) maps(grids []raster.Grid, size image.Point) []*raster.Map {
	maps := make([]*raster.Map, len(grids))
	for class, grid := range grids {
		if maps[class] = grid.Map(size); m.Task == dataset.Fixations {
			maps[class].Stretch()
		}
	}
	return maps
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
