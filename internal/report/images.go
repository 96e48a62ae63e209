package report

import (
	"cmp"
	"image"
	"slices"

	"percept-ga/dataset"
	"percept-ga/model"
	"percept-ga/raster"
)

// testImages are those that every model of a report is tried on.
type testImages struct {
	Options
	// set is a sample of whole.
	set, whole *dataset.Set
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
	t.whole = new(*t.set)
	t.set.Samples = evenly(t.set.Samples, max(int(usualImages*o.Effort), leastImages))
	pixels := 0.0
	for _, sample := range t.set.Samples {
		size, err := raster.ReadSize(sample.Image)
		if pixels += float64(size.X * size.Y); err != nil {
			return nil, err
		}
	}
	t.set.Samples = evenly(t.set.Samples, max(int(float64(len(t.set.Samples))*usualPixels*o.Effort/pixels), leastImages))
	return t, t.addTargets(leastImages)
}

// addTargets looks beyond the sample until some images show a target, since a search may have few that do.
func (t *testImages) addTargets(wanted int) error {
	sampled, seen := len(t.set.Samples), map[string]bool{}
	if t.set.Task != dataset.Masks || sampled == len(t.whole.Samples) {
		return nil
	}
	for i, sample := range slices.Concat(t.set.Samples, t.whole.Samples) {
		if wanted == 0 || seen[sample.Image] {
			continue
		}
		facts, err := sample.Examine(nil)
		if seen[sample.Image] = true; err != nil {
			return err
		}
		if slices.ContainsFunc(facts.Classes, func(c dataset.ClassFacts) bool { return c.Targets > 0 }) {
			if wanted--; i >= sampled {
				t.set.Samples = append(t.set.Samples, sample)
			}
		}
	}
	return nil
}

// options are those by which the model was scored on an image of some size.
func (t *testImages) options(size image.Point) model.Options {
	return model.Options{Scale: t.scores.Scales[size], Threads: 1}
}
