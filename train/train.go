package train

import (
	"context"
	"errors"
	"fmt"
	"time"

	"percept-ga/dataset"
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
	// Progress, if set, is called after each generation.
	Progress func(Progress)
}

// Progress describes one generation. It is a line of history.jsonl.
type Progress struct {
	Class      string `json:"class"`
	Generation int    `json:"generation"`
	// Best, Mean and Worst are the generation's training scores. Lower is better.
	Best  float64 `json:"best"`
	Mean  float64 `json:"mean"`
	Worst float64 `json:"worst"`
	// Done and Total count generations over all classes. A run may stop short of Total.
	Done  int `json:"-"`
	Total int `json:"-"`
}

// A Result is a finished run.
type Result struct {
	Model *model.Model
	// Images is the number of training images.
	Images int
	// Outcomes has one for each of the model's classes.
	Outcomes []Outcome
	// Validation holds the scores on Config.Val, if it was set.
	Validation *model.Evaluation
	Work       Work
}

// An Outcome is how the search for one class ended.
type Outcome struct {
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
}

// A method is the master's part of one way to train. As JSON, it is its checkpoint.
type method interface {
	// check refuses a checkpoint that this run cannot go on from.
	check() error
	finished() bool
	// prepare has the workers load whatever the next step needs and they lack.
	prepare(ctx context.Context) error
	// step does one generation, or changes nothing and fails. It returns a line for best.jsonl, or nil.
	step(ctx context.Context, work *Work) (Progress, any, error)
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
		o.Workers = local{NewWorker(0, 1, c.Threads)}
	}
	if o.Note == nil {
		o.Note = func(string) {}
	}
	data, err := openData(ctx, c, o)
	if err != nil {
		return nil, err
	}
	m, err := newClassic(c, data, o.Workers)
	if err != nil {
		return nil, err
	}
	record := &journal{config: c, data: data, method: m}
	defer func() { err = errors.Join(err, record.close()) }()
	if err := record.open(ctx, o); err != nil {
		return nil, err
	}
	for _, note := range data.set.Notes {
		o.Note(note)
	}

	result := &Result{Images: len(data.facts)}
	if err := evolve(ctx, m, record, &result.Work, o.Progress); err != nil {
		return nil, err
	}
	result.Model, result.Outcomes = m.result()
	if err := record.finish(result.Model); err != nil || data.val == nil {
		return result, err
	}
	validation, err := result.Model.Evaluate(data.val, model.EvalOptions{Options: model.Options{Threads: c.Threads}})
	if err != nil {
		return result, fmt.Errorf("the model is trained, but cannot be scored: %w", err)
	}
	result.Validation = &validation
	return result, nil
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
		if watch != nil {
			watch(progress)
		}
		work.Generations++
		work.Elapsed += time.Since(start)
	}
	return nil
}

// data is the checked sets of a run.
type data struct {
	set, val *dataset.Set
	facts    []facts
}

// openData checks the validation set too, so that a fault in it shows before training and not after.
func openData(ctx context.Context, c Config, o Options) (d data, err error) {
	if d.set, err = dataset.Open(c.Data); err == nil && len(c.Classes) > 0 {
		d.set, err = d.set.WithClasses(c.Classes)
	}
	if err != nil {
		return d, err
	}
	if c.Val != "" {
		if d.val, err = dataset.Open(c.Val); err == nil {
			d.val, err = d.val.For(d.set.Classes)
		}
		if err == nil {
			_, err = survey(ctx, o.Workers, job{c, d.val, o.Kernel})
		}
		if err != nil {
			return d, err
		}
		for _, note := range d.val.Notes {
			d.set.Notes = append(d.set.Notes, "in val, "+note)
		}
	}
	d.facts, err = survey(ctx, o.Workers, job{c, d.set, o.Kernel})
	return d, err
}
