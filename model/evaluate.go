package model

import (
	"cmp"
	"fmt"

	"percept-ga/dataset"
	"percept-ga/metric"
	"percept-ga/percept"
	"percept-ga/raster"
)

// EvalOptions says how to score a model. The zero value is the default.
type EvalOptions struct {
	Options
	// Sigma is the width of the fixation density for CC. Zero is [metric.DensitySigma].
	Sigma float64
}

// Check returns an error if Sigma is out of range.
func (o EvalOptions) Check() error {
	if o.Sigma != 0 && !(o.Sigma >= 0.001 && o.Sigma <= 1) {
		return fmt.Errorf("sigma is %v; give a share of the long side, from 0.001 to 1", o.Sigma)
	}
	return nil
}

// An Evaluation is a model's scores on one data set.
type Evaluation struct {
	Images int
	// Scores is the mean over the classes of ByClass, which is in the order of Classes.
	Scores  metric.Scores
	Classes []string
	ByClass []metric.Scores
	// Notes say what was left out of the set.
	Notes []string
}

// Evaluate scores the maps that Predict makes for a set's images. Any model
// with one map can be scored against any set with one class.
func (m *Model) Evaluate(set *dataset.Set, o EvalOptions) (Evaluation, error) {
	set, err := set.For(m.Classes)
	if err = cmp.Or(err, o.Check()); err != nil {
		return Evaluation{}, err
	}
	paths := make([]string, len(set.Samples))
	for i, sample := range set.Samples {
		paths[i] = sample.Image
	}
	images, err := m.newBatch(paths, o.Threads)
	if err != nil {
		return Evaluation{}, err
	}
	e := Evaluation{Images: len(paths), Classes: m.Classes}
	if set.Task == dataset.Masks {
		e.ByClass, err = m.scoreMasks(set, images, o)
	} else {
		e.ByClass, err = m.scoreFixations(set, images, o)
	}
	e.Notes = set.Notes
	if e.Scores = metric.Mean(e.ByClass); err == nil && len(e.Scores) == 0 {
		err = set.NothingLabelled(set.Classes[0])
	}
	return e, err
}

func (m *Model) scoreMasks(set *dataset.Set, images batch, o EvalOptions) ([]metric.Scores, error) {
	scorers := make([]*metric.Masks, len(m.Classes))
	for class := range scorers {
		scorers[class] = metric.NewMasks(len(set.Samples))
	}
	counts := make([]*metric.Targets, len(m.Classes))
	for class := range counts {
		counts[class] = metric.NewTargets(len(set.Samples))
	}
	err := m.predictEach(images, o.Options, func(i int, grids []raster.Grid) error {
		for class, saliency := range m.maps(grids, images.sizes[i]) {
			mask, err := set.Samples[i].ReadMask(class, saliency.Size())
			if err != nil {
				return err
			}
			scorers[class].Add(i, saliency, mask)
			truth, right := percept.NewTruth(mask), 0
			verdicts := truth.Judge(m.cut(class).Targets("", grids[class], images.sizes[i]))
			for _, v := range verdicts {
				if v.Right {
					right++
				}
			}
			counts[class].Add(i, right, len(verdicts), len(truth.Boxes))
		}
		return nil
	})
	scores := make([]metric.Scores, len(scorers))
	for class, scorer := range scorers {
		if scores[class] = scorer.Scores(); len(scores[class]) > 0 {
			scores[class] = append(scores[class], counts[class].Scores()...)
		}
	}
	return scores, err
}

func (m *Model) scoreFixations(set *dataset.Set, images batch, o EvalOptions) ([]metric.Scores, error) {
	set.NoteStrayFixations(images.sizes)
	scorer := metric.NewFixations(set.Samples, images.sizes, cmp.Or(o.Sigma, metric.DensitySigma))
	err := m.predictEach(images, o.Options, func(i int, grids []raster.Grid) error {
		scorer.Add(i, m.maps(grids, images.sizes[i])[0])
		return nil
	})
	return []metric.Scores{scorer.Scores()}, err
}
