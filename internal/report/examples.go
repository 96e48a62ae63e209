package report

import (
	"cmp"
	"html/template"
	"math"
	"slices"

	"percept-ga/dataset"
	"percept-ga/internal/figure"
	"percept-ga/internal/parallel"
	"percept-ga/model"
	"percept-ga/raster"
)

// An example is one image, with its labels, and then with each model's map.
type example struct {
	Name   string
	Score  float64
	Panels []panel
}

type panel struct {
	Caption string
	Picture template.URL
}

const thumbnailSide = 300

// look reads some images again. It returns specimens of an even sample, and examples of the best and the worst, best first.
func (t *testImages) look() ([]specimen, []example, error) {
	const shown, usualSpecimens = 3, 12
	score := func(i int) float64 { return t.scores.ByImage[i].Get(columns[t.set.Task][0]) }
	var usable []int
	for i := range t.set.Samples {
		if t.scores.ByImage == nil || !math.IsNaN(score(i)) {
			usable = append(usable, i)
		}
	}
	var sampled, extremes []int
	if t.model.LearnsFilters() {
		sampled = evenly(usable, max(int(usualSpecimens*t.Effort), 2))
	}
	if t.scores.ByImage != nil {
		extremes = slices.SortedStableFunc(slices.Values(usable), func(a, b int) int { return cmp.Compare(score(b), score(a)) })
		extremes = slices.Delete(extremes, min(shown, len(extremes)), max(len(extremes)-shown, min(shown, len(extremes))))
	}
	specimens, examples := make([]specimen, len(sampled)), make([]example, len(extremes))
	err := parallel.Try(parallel.Threads(t.Threads), len(usable), func(_, u int) error {
		i := usable[u]
		asSpecimen, asExample := slices.Index(sampled, i), slices.Index(extremes, i)
		if asSpecimen < 0 && asExample < 0 {
			return nil
		}
		sample := t.set.Samples[i]
		picture, err := t.model.Read(sample.Image)
		if err != nil {
			return err
		}
		masks, err := sample.ReadMasks(picture.Size())
		if err == nil && asSpecimen >= 0 {
			specimens[asSpecimen], err = t.newSpecimen(sample, picture, masks)
		}
		if err == nil && asExample >= 0 {
			examples[asExample], err = t.newExample(sample, picture, masks)
			examples[asExample].Score = score(i)
		}
		return err
	})
	return specimens, examples, err
}

func (t *testImages) newExample(sample dataset.Sample, picture *raster.Image, masks []dataset.Mask) (example, error) {
	small, size := picture.Resize(raster.Fit(picture.Size(), thumbnailSide)), picture.Size()
	var labels []dataset.Mask
	for _, mask := range masks {
		labels = append(labels, mask.Sampled(small.Size()))
	}
	if len(masks) == 0 {
		labels = append(labels, sample.Scaled(size, small.Size()).FixationMask(small.Size(), 1.1/thumbnailSide))
	}
	e := example{Name: sample.Name, Panels: []panel{{"labels", photo(figure.Outlined(small, labels))}}}
	for i, m := range []*model.Model{t.model, model.BuiltIn(model.MethodIttiKoch), model.BuiltIn(model.MethodSpectralResidual)} {
		o, caption := model.Options{Threads: 1}, string(m.Method)
		if i == 0 {
			o, caption = t.options(size), "this run"
		}
		grids, err := m.Grids(picture, o)
		if err != nil {
			return e, err
		}
		overlay := figure.Overlay(small, figure.ForViewing(m, grids), size)
		if len(masks) > 0 {
			overlay = figure.Outlined(overlay, labels)
		}
		e.Panels = append(e.Panels, panel{caption, photo(overlay)})
	}
	return e, nil
}
