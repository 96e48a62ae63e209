package report

import (
	"cmp"
	"image"

	"percept-ga/dataset"
	"percept-ga/model"
	"percept-ga/raster"
)

// testImages are those that every model of a report is tried on.
type testImages struct {
	Options
	// set has an even sample of the images, of which there are total.
	set   *dataset.Set
	total int
	// model is the first run's.
	model *model.Model
	// scores is that model's, and is empty if the images have no labels.
	scores model.Evaluation
}

// chooseImages takes the run's validation set if it has one, and otherwise the images that it learned from.
func chooseImages(r *run, o Options) (t *testImages, err error) {
	const usualImages, usualPixels, leastImages = 100, 50_000_000, 4
	t = &testImages{Options: o, model: r.model}
	c := r.Config
	if c.Val = cmp.Or(o.Val, c.Val); c.Val != "" {
		t.set, err = c.OpenVal()
	} else if t.set, err = c.Open(c.Data); err != nil && r.model.IsBottomUp() {
		t.set, err = c.OpenImages(c.Data)
	}
	if err == nil && !r.model.IsBottomUp() {
		t.set, err = t.set.For(r.model.Classes)
	}
	if err != nil {
		return nil, err
	}
	t.total = len(t.set.Samples)
	t.set.Samples = evenly(t.set.Samples, max(int(usualImages*o.Effort), leastImages))
	pixels := 0.0
	for _, sample := range t.set.Samples {
		size, err := raster.ReadSize(sample.Image)
		if pixels += float64(size.X * size.Y); err != nil {
			return nil, err
		}
	}
	t.set.Samples = evenly(t.set.Samples, max(int(float64(len(t.set.Samples))*usualPixels*o.Effort/pixels), leastImages))
	return t, nil
}

// options are those by which the model was scored on an image of some size.
func (t *testImages) options(size image.Point) model.Options {
	return model.Options{Scale: t.scores.Scales[size], Threads: 1}
}
