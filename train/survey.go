package train

import (
	"context"
	"errors"
	"slices"

	"percept-ga/dataset"
	"percept-ga/raster"
)

// facts is what the master, which decodes no image, needs to know of a sample.
type facts = dataset.Facts

// survey has the workers check every sample of a set, and returns what they found.
func survey(ctx context.Context, workers Evaluator, j job) (d data, err error) {
	if j.Digests, err = digests(ctx, j.Set, j.Config.Threads); err != nil {
		return d, err
	}
	j.Shares = workers.Shares()
	all, err := gather[facts](ctx, workers, request{Survey: &j})
	if err != nil {
		return d, err
	}
	problems := j.Set.Review(all)
	// A set to score on need not show every class.
	if others := slices.DeleteFunc(slices.Clone(problems), isAbsence); j.Decode && len(problems)-len(others) < len(j.Set.Classes) {
		problems = others
	}
	if len(problems) > 0 {
		return d, problems
	}
	return data{set: j.Set, facts: all, digests: j.Digests, levels: dataset.Levels(all)}, nil
}

func isAbsence(problem error) bool { return errors.Is(problem, dataset.ErrNothingLabelled) }

func (w *Worker) examine(i int) (facts, error) {
	sample, err := w.sample(i)
	if err == nil && w.job.Decode {
		_, err = raster.OwnLevels.Read(sample.Image)
	}
	if err != nil {
		return facts{}, err
	}
	return sample.Examine(nil)
}
