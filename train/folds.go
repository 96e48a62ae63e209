package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"percept-ga/dataset"
	"percept-ga/internal/rundir"
	"percept-ga/metric"
	"percept-ga/model"
)

// FoldScoresFile returns the name, within a run folder, of the mean scores over some folds.
func FoldScoresFile(folds int) string {
	return filepath.Join(rundir.FoldsFolder, fmt.Sprintf("scores-of-%d.json", folds))
}

// crossValidate trains a model without each fold of the images, scores it on that fold, and returns the mean scores.
func crossValidate(ctx context.Context, c Config, all data, o Options) (*model.Evaluation, error) {
	// Images that show the same classes are dealt out in turn, so that a rare class reaches several folds.
	order := make([]int, len(all.facts))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return slices.CompareFunc(all.facts[a].Classes, all.facts[b].Classes, func(x, y dataset.ClassFacts) int { return min(y.Targets, 1) - min(x.Targets, 1) })
	})
	byClass := map[string][]metric.Scores{}
	for fold := range c.Folds {
		kept, held, learnable := *all.set, *all.set, map[string]bool{}
		kept.Samples, held.Samples = nil, nil
		for turn, i := range order {
			if turn%c.Folds == fold {
				held.Samples = append(held.Samples, all.set.Samples[i])
				continue
			}
			kept.Samples = append(kept.Samples, all.set.Samples[i])
			for class, name := range all.set.Classes {
				learnable[name] = learnable[name] || all.facts[i].Classes[class].Targets > 0
			}
		}
		classes := slices.DeleteFunc(slices.Clone(all.set.Classes), func(name string) bool { return !learnable[name] })
		if len(classes) < len(all.set.Classes) {
			o.Note(fmt.Sprintf("fold %d holds every image of some class, so of the classes it scores only %q", fold+1, classes))
		}
		e, err := scoreFold(ctx, c, &kept, &held, classes, o, fold+1)
		if err != nil {
			return nil, fmt.Errorf("fold %d of %d: %w", fold+1, c.Folds, err)
		}
		for class, name := range e.Classes {
			byClass[name] = append(byClass[name], e.ByClass[class])
		}
	}
	e := &model.Evaluation{Images: len(all.set.Samples), Classes: all.set.Classes}
	for _, name := range e.Classes {
		e.ByClass = append(e.ByClass, metric.Mean(byClass[name]))
	}
	e.Scores = metric.Mean(e.ByClass)
	return e, nil
}

func scoreFold(ctx context.Context, c Config, kept, held *dataset.Set, classes []string, o Options, fold int) (model.Evaluation, error) {
	kept, err := kept.WithClasses(classes)
	if err != nil || len(classes) == 0 {
		return model.Evaluation{}, err
	}
	d, err := survey(ctx, o.Workers, job{Config: c, Set: kept, Kernel: o.Kernel})
	if err != nil {
		return model.Evaluation{}, err
	}
	m, err := newMethod(ctx, c, d, o)
	if err != nil {
		return model.Evaluation{}, err
	}
	// Each fold is a run of its own, so that it too goes on where it stopped.
	if c.Out != "" {
		c.Out = filepath.Join(c.Out, rundir.FoldsFolder, fmt.Sprintf("%d-of-%d", fold, c.Folds))
	}
	record, result, show := &journal{config: c, data: d, method: m}, &Result{}, o.Progress
	o.Restart, o.Note, o.Progress = false, func(string) {}, func(p Progress) { p.Fold = fold; show(p) }
	if err = record.open(ctx, o); err == nil {
		err = complete(ctx, record, result, o)
	}
	err = cmp.Or(err, record.close())
	if err != nil {
		return model.Evaluation{}, err
	}
	e, err := result.Model.Evaluate(held, model.EvalOptions{Options: model.Options{Threads: c.Threads}})
	if errors.Is(err, dataset.ErrNothingLabelled) {
		return model.Evaluation{}, nil // a fold of negatives alone has no score
	}
	return e, err
}
