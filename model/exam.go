package model

import (
	"cmp"
	"fmt"

	"percept-ga/dataset"
	"percept-ga/metric"
	"percept-ga/percept"
	"percept-ga/raster"
)

// An exam gathers one model's scores on a set.
type exam struct {
	*runner
	// set has a class for each that is scored, and classes has the model's names for them.
	set     *dataset.Set
	classes []string
	// masks and targets go by class.
	masks     []*metric.Masks
	targets   []*metric.Targets
	fixations *metric.Fixations
}

// A maskTruth is one class's labels of one image.
type maskTruth struct {
	mask    dataset.Mask
	regions percept.Truth
}

func (m *Model) newExam(set *dataset.Set, usual []string, images batch, o EvalOptions) (e *exam, err error) {
	e = &exam{classes: m.Classes}
	if m.IsBottomUp() {
		e.classes = usual
	}
	if e.set, err = set.For(e.classes); err != nil {
		return nil, err
	}
	if set.Task == dataset.Fixations {
		e.set.NoteStrayFixations(images.sizes)
		e.fixations = metric.NewFixations(set.Samples, images.sizes, cmp.Or(o.Sigma, metric.DensitySigma))
	}
	for range e.set.Samples[0].Masks {
		e.masks, e.targets = append(e.masks, metric.NewMasks(len(set.Samples))), append(e.targets, metric.NewTargets(len(set.Samples)))
	}
	images.levels = m.levels()
	e.runner, err = m.forBatch(images, o.Options)
	return e, err
}

// add scores one sample. Truths keeps its labels, by class, from one model's exam to the next.
func (e *exam) add(i int, picture *raster.Image, truths map[string]maskTruth, o Options) error {
	sample, size := e.set.Samples[i], picture.Size()
	grids, err := e.grids(picture, o)
	if err != nil {
		return fmt.Errorf("%s: %w", sample.Image, err)
	}
	maps := e.maps(grids, size)
	if e.fixations != nil {
		e.fixations.Add(i, maps[0])
	}
	for class, scorer := range e.masks {
		truth, read := truths[e.set.Classes[class]]
		if !read {
			if truth.mask, err = sample.ReadMask(class, size); err != nil {
				return err
			}
			truth.regions = percept.NewTruth(truth.mask)
			truths[e.set.Classes[class]] = truth
		}
		own, right := min(class, len(maps)-1), 0
		scorer.Add(i, maps[own], truth.mask)
		verdicts := truth.regions.Judge(e.cut(own).Targets("", grids[own], size))
		for _, v := range verdicts {
			if v.Right {
				right++
			}
		}
		e.targets[class].Add(i, right, len(verdicts), len(truth.regions.Boxes))
	}
	return nil
}

func (e *exam) result() (Evaluation, error) {
	result := Evaluation{Images: len(e.set.Samples), Classes: e.classes, Scales: e.scales, Notes: e.set.Notes}
	if e.fixations != nil {
		result.ByClass, result.ByImage, result.Subjects = []metric.Scores{e.fixations.Scores()}, e.fixations.Images(), e.fixations.Subjects()
	}
	for class, scorer := range e.masks {
		scores := scorer.Scores()
		if len(scores) > 0 {
			scores = append(scores, e.targets[class].Scores()...)
		}
		result.ByClass = append(result.ByClass, scores)
	}
	for i := len(result.ByImage); i < result.Images; i++ {
		var classes []metric.Scores
		for _, scorer := range e.masks {
			classes = append(classes, scorer.Images()[i])
		}
		result.ByImage = append(result.ByImage, metric.Mean(classes))
	}
	if result.Scores = metric.Mean(result.ByClass); len(result.Scores) == 0 {
		return result, e.set.NothingLabelled(e.set.Classes[0])
	}
	return result, nil
}
