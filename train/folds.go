package train

import (
	"context"
	"errors"
	"fmt"

	"percept-ga/dataset"
	"percept-ga/metric"
	"percept-ga/model"
)

// crossValidate trains a model without each fold of the images, scores it on that fold, and returns the mean scores.
func crossValidate(ctx context.Context, c Config, all data, o Options) (*model.Evaluation, error) {
	byClass := make([][]metric.Scores, len(all.set.Classes))
	for fold := range c.Folds {
		kept, held := *all.set, *all.set
		kept.Samples, held.Samples = nil, nil
		for i, sample := range all.set.Samples {
			if i%c.Folds == fold {
				held.Samples = append(held.Samples, sample)
			} else {
				kept.Samples = append(kept.Samples, sample)
			}
		}
		e, err := scoreFold(ctx, c, &kept, &held, o, fold+1)
		if err != nil {
			return nil, fmt.Errorf("fold %d of %d: %w", fold+1, c.Folds, err)
		}
		for class, scores := range e.ByClass {
			byClass[class] = append(byClass[class], scores)
		}
	}
	e := &model.Evaluation{Images: len(all.set.Samples), Classes: all.set.Classes}
	for _, folds := range byClass {
		e.ByClass = append(e.ByClass, metric.Mean(folds))
	}
	e.Scores = metric.Mean(e.ByClass)
	return e, nil
}

func scoreFold(ctx context.Context, c Config, kept, held *dataset.Set, o Options, fold int) (model.Evaluation, error) {
	d := data{set: kept}
	var err error
	if d.facts, err = survey(ctx, o.Workers, job{Config: c, Set: kept, Kernel: o.Kernel}); err != nil {
		return model.Evaluation{}, err
	}
	m, err := newMethod(ctx, c, d, o.Workers)
	if err == nil {
		err = evolve(ctx, m, &journal{}, &Work{}, func(p Progress) { p.Fold = fold; o.Progress(p) })
	}
	if err != nil {
		return model.Evaluation{}, err
	}
	trained, _ := m.result()
	e, err := trained.Evaluate(held, model.EvalOptions{Options: model.Options{Threads: c.Threads}})
	if errors.Is(err, dataset.ErrNothingLabelled) {
		return model.Evaluation{}, nil // a fold of negatives alone has no score
	}
	return e, err
}
