package report

import (
	"cmp"
	"image"
	"slices"

	"percept-ga/dataset"
	"percept-ga/internal/outputs"
	"percept-ga/model"
	"percept-ga/raster"
)

// A test is the images that every model of a report is tried on.
type test struct {
	Options
	// set has an even sample of the images, of which there are total.
	set   *dataset.Set
	total int
	// subject is the first run's model, and rivals are the built-in ones.
	subject *model.Model
	rivals  []*model.Model
	// scores is the subject's, and is empty if the images have no labels.
	scores model.Evaluation
}

// newTest takes the run's validation set if it has one, and otherwise the images that it learned from.
func newTest(r *run, o Options) (t *test, err error) {
	const usualImages, usualPixels, leastImages = 100, 50_000_000, 4
	t = &test{Options: o, subject: r.model}
	for _, method := range model.BuiltIns {
		t.rivals = append(t.rivals, model.BuiltIn(method))
	}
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

// taught reports whether a run learned from any of the images, or may have.
func (t *test) taught(r *run) bool {
	open := r.Config.Open
	if r.Config.Method == model.MethodSparse {
		open = r.Config.OpenImages
	}
	own, _ := open(r.Config.Data)
	if own == nil {
		return false // its images are no longer there, and so are not these
	}
	paths := map[string]bool{}
	for _, sample := range t.set.Samples {
		paths[outputs.Resolved(sample.Image)] = true
	}
	return slices.ContainsFunc(own.Samples, func(s dataset.Sample) bool { return paths[outputs.Resolved(s.Image)] })
}

// options are those by which the subject was scored on an image of some size.
func (t *test) options(size image.Point) model.Options {
	return model.Options{Scale: t.scores.Scales[size], Threads: 1}
}
