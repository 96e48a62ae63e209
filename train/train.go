package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"syscall"
	"time"

	"percept-ga/model"
)

// Options is how a run is carried out and watched. None of it affects the model.
type Options struct {
	// Workers scores populations. If nil, this process does, on threads.
	Workers Evaluator
	// Kernel, if set, names the instruction set that the workers' processes compute with from now on.
	Kernel string
	// Restart moves a run that Config.Out already holds into a subfolder. Otherwise that run goes on.
	Restart bool
	// Note, if set, is told what was left out or resumed.
	Note func(remark string)
	// Inform, if set, is told what was chosen from the data.
	Inform func(choice string)
	// Progress, if set, is called after each generation.
	Progress func(Progress)
}

// A Result is a finished run.
type Result struct {
	Model *model.Model
	// Outcomes has one for each class, or one for all of a layered model.
	Outcomes []Outcome
	// Validation holds the scores on Config.Val or over Config.Folds, if either was set.
	Validation *model.Evaluation
	Work       Work
}

// An Outcome is how a search ended.
type Outcome struct {
	Classes     []string
	Status      string
	Generations int
	Score       float64
}

// Work is what this call did, apart from loading. A resumed run does not count its earlier calls.
type Work struct {
	Generations int
	Elapsed     time.Duration
	// MultiplyAdds counts every filter of every generation, and Computed those that no cache held.
	MultiplyAdds, Computed float64
	Timing                 Timing
}

// A method is the master's part of one way to train. As JSON, it is its checkpoint.
type method interface {
	// check refuses a checkpoint that this run cannot go on from.
	check() error
	finished() bool
	// pieces is the number into which the workers' part of a round divides.
	pieces() int
	// prepare has the workers load whatever the next step needs and they lack.
	prepare(ctx context.Context) error
	// step does one generation, and returns any lines for best.jsonl. If the context stops it, it changes nothing.
	step(ctx context.Context, work *Work) (Progress, []Snapshot, error)
	// result may be called after any step, for the model so far.
	result() (*model.Model, []Outcome)
}

// Run trains a model. If Config.Out is set, it keeps the run's files there,
// and goes on from any checkpoint that it finds. If the context ends, it
// writes a checkpoint and returns the cause.
func Run(ctx context.Context, c Config, o Options) (_ *Result, err error) {
	if err := c.Check(); err != nil {
		return nil, err
	}
	if o.Workers == nil {
		o.Workers = local{NewWorker(0, c.Threads)}
	}
	if o.Note == nil {
		o.Note = func(string) {}
	}
	if o.Inform == nil {
		o.Inform = func(string) {}
	}
	if o.Progress == nil {
		o.Progress = func(Progress) {}
	}
	watch := &stopwatch{Evaluator: o.Workers}
	o.Workers = watch
	data, err := openData(ctx, c, o)
	if err != nil {
		return nil, err
	}
	m, err := newMethod(ctx, c, data, o)
	if err != nil {
		return nil, err
	}
	record := &journal{config: c, data: data, method: m}
	defer func() {
		if err = cmp.Or(err, record.close()); errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) {
			err = fmt.Errorf("%w; make room, and the same command goes on from the last checkpoint", err)
		}
	}()
	if err := record.open(ctx, o); err != nil {
		return nil, err
	}
	for _, note := range data.set.Notes {
		o.Note(note)
	}

	result := &Result{}
	if err := complete(ctx, record, result, o); err != nil {
		return nil, err
	}
	if work := &result.Work; watch.rounds > 0 {
		if work.Timing, err = watch.timing(ctx, work.Elapsed, m.pieces()); err == nil {
			err = record.writeJSON(TimingFile, work.Timing)
		}
		if err != nil {
			return result, err
		}
	}
	if result.Validation, err = validate(ctx, c, data, result.Model, o); err != nil {
		return result, fmt.Errorf("the model is trained, but cannot be scored: %w", err)
	}
	if c.Folds > 0 {
		return result, record.writeJSON(FoldScoresFile(c.Folds), result.Validation.Scores)
	}
	return result, nil
}

func newMethod(ctx context.Context, c Config, d data, o Options) (method, error) {
	switch c.Method {
	case model.MethodLayered:
		return newLayered(ctx, c, d, o.Workers, o.Inform)
	case model.MethodClassic:
		return newClassic(c, d, o.Workers)
	case model.MethodSparse:
		return newSparse(c, d, o.Workers)
	}
	return newCue(c, d, o.Workers, o.Inform)
}

// validate returns scores on images that training did not see, if the settings ask for any.
func validate(ctx context.Context, c Config, d data, trained *model.Model, o Options) (*model.Evaluation, error) {
	if c.Folds > 0 {
		return crossValidate(ctx, c, d, o)
	}
	if d.val == nil {
		return nil, nil
	}
	e, err := trained.Evaluate(d.val, model.EvalOptions{Options: model.Options{Threads: c.Threads, Note: o.Note}})
	return &e, err
}

// complete takes an open run to its model.
func complete(ctx context.Context, record *journal, result *Result, o Options) (err error) {
	if err := evolve(ctx, record.method, record, &result.Work, o.Progress); err != nil {
		return err
	}
	if result.Model, result.Outcomes, err = finishedModel(ctx, record.method, record.data, o.Workers); err != nil {
		return record.interrupted(ctx, err)
	}
	return record.finish(result.Model)
}

func evolve(ctx context.Context, m method, record *journal, work *Work, watch func(Progress)) error {
	for !m.finished() {
		if err := m.prepare(ctx); err != nil {
			return record.interrupted(ctx, err)
		}
		start := time.Now()
		progress, best, err := m.step(ctx, work)
		if err != nil {
			return record.interrupted(ctx, err)
		}
		if err := record.add(progress, best); err != nil {
			return err
		}
		watch(progress)
		work.Generations++
		work.Elapsed += time.Since(start)
	}
	return nil
}
