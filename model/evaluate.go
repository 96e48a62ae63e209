package model

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"percept-ga/dataset"
	"percept-ga/metric"
	"percept-ga/raster"
)

// EvalOptions says how to score a model. The zero value is the default.
type EvalOptions struct {
	Options
	// Sigma is the width of the fixation density for CC. Zero is [metric.DensitySigma].
	Sigma float64
	// Agreement asks for Evaluation.Others.
	Agreement bool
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
	// ByImage has each sample's mean over the classes that it shows.
	ByImage []metric.Scores
	// Subjects has the scores on each viewer's fixations. Others says how well the other viewers predict each, and OthersByImage is its mean for each sample.
	Subjects, Others []metric.Subject
	OthersByImage    []metric.Scores
	// Scales has the Options.Scale that was chosen for images that share a size.
	Scales map[image.Point]float64 `json:"-"`
	// Notes say what was left out of the set.
	Notes []string
}

// Evaluate scores the maps that Predict makes for a set's images. Any model
// with one map can be scored against any set with one class.
func (m *Model) Evaluate(set *dataset.Set, o EvalOptions) (Evaluation, error) {
	evaluations, err := Compare([]*Model{m}, set, o)
	if err != nil {
		return Evaluation{}, err
	}
	return evaluations[0], nil
}

// Compare is Evaluate for several models, and reads each image once. A bottom-up model is
// scored on the classes of the first model that has learned any, or else on all of the set's.
func Compare(models []*Model, set *dataset.Set, o EvalOptions) ([]Evaluation, error) {
	paths := make([]string, len(set.Samples))
	for i, sample := range set.Samples {
		paths[i] = sample.Image
	}
	images, err := models[0].newBatch(paths, o.Threads)
	if err = cmp.Or(o.Check(), err); err != nil {
		return nil, err
	}
	usual := set.Classes
	if i := slices.IndexFunc(models, func(m *Model) bool { return !m.IsBottomUp() }); i >= 0 {
		usual = models[i].Classes
	}
	exams := make([]*exam, len(models))
	for i, m := range models {
		if exams[i], err = m.newExam(set, usual, images, o); err != nil {
			return nil, err
		}
	}
	err = images.each(o.Options, func(i int, picture *raster.Image, o Options) (err error) {
		truths := map[string]maskTruth{}
		for _, e := range exams {
			own := picture
			if levels := e.levels(); images.deep[i] && levels != images.levels {
				if own, err = levels.Read(paths[i]); err != nil {
					return err
				}
			}
			if err := e.add(i, own, truths, o); err != nil {
				return err
			}
		}
		return nil
	})
	evaluations := make([]Evaluation, len(models))
	for i := 0; err == nil && i < len(exams); i++ {
		evaluations[i], err = exams[i].result()
	}
	if err == nil && o.Agreement && set.Task == dataset.Fixations {
		others, byImage := exams[0].fixations.Agreement(o.Threads)
		for i := range evaluations {
			evaluations[i].Others, evaluations[i].OthersByImage = others, byImage
		}
	}
	return evaluations, err
}
