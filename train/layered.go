package train

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"percept-ga/dataset"
	"percept-ga/layered"
	"percept-ga/model"
)

// layeredRun is the master's part of the layered method.
type layeredRun struct {
	Master *layered.Master `json:"master"`
	// Score is the last generation's mean error.
	Score float64 `json:"score"`

	data    data
	workers Evaluator
	extent  model.Extent
	load    layeredLoad
	loaded  bool
}

func newLayered(ctx context.Context, c Config, d data, workers Evaluator, inform func(string)) (_ *layeredRun, err error) {
	m := &layeredRun{data: d, workers: workers, extent: chooseExtent(c.Size, d, layered.Zoom)}
	m.load.Plan = layered.Plan{Channels: c.channels(), Fixations: d.set.Task == dataset.Fixations, Seed: c.Seed, Search: c.Search}
	if m.load.Images, err = workingImages(d, m.extent.Scaling); err != nil {
		return nil, err
	}
	censuses, err := gather[layered.Census](ctx, workers, request{Census: &m.load})
	if err != nil {
		return nil, err
	}
	for class, name := range d.set.Classes {
		if !slices.ContainsFunc(censuses, func(c layered.Census) bool { return c.Targets[class] > 0 }) {
			return nil, fmt.Errorf("%s: every %s vanishes at the working size; give a larger --size", d.set.Folder, name)
		}
	}
	scaling := fmt.Sprintf("images are scaled by %.3g", m.extent.Zoom)
	if widths := m.extent.TargetWidths; len(widths) > 0 {
		scaling = fmt.Sprintf("targets are about %.0f pixels wide, and %s", slices.Min(widths)/m.extent.Zoom, scaling)
	}
	inform(scaling)
	m.load.Plan.Lay(censuses, c.Effort)
	m.Master = layered.NewMaster(m.load.Plan, c.Threads, func(ctx context.Context, request []byte, sums []int64) error {
		_, err := workers.Tally(ctx, request, sums, nil)
		return err
	})
	return m, nil
}

func (m *layeredRun) pieces() int { return m.load.Plan.Batch }

func (m *layeredRun) finished() bool { return m.Master.Network != nil }

func (m *layeredRun) check() error {
	if m.Master == nil {
		return errors.New("it has no filters")
	}
	return m.Master.Check()
}

func (m *layeredRun) prepare(ctx context.Context) (err error) {
	if !m.loaded {
		m.loaded = true
		_, err = ask(ctx, m.workers, request{LoadLayered: &m.load})
	}
	return err
}

func (m *layeredRun) step(ctx context.Context, _ *Work) (progress Progress, best []Snapshot, err error) {
	// A generation is short, and once begun it is finished, so that a checkpoint never holds half of one.
	if err := context.Cause(ctx); err != nil {
		return progress, nil, err
	}
	evolved := len(m.Master.Layers)
	g, err := m.Master.Generation(context.WithoutCancel(ctx))
	if err != nil {
		return progress, nil, err
	}
	for i, missed := range g.Missed {
		best = append(best, Snapshot{Generation: g.Number, Layer: evolved + i + 1, Missed: missed})
	}
	// Early generations change most.
	const snapshots = 14
	stage := func(generation int) int {
		return int(snapshots * math.Sqrt(float64(generation)/float64(m.load.Plan.Generations)))
	}
	if stage(g.Number) > stage(g.Number-1) {
		network, err := json.Marshal(m.Master.Draft())
		if err != nil {
			return progress, nil, err
		}
		best = append(best, Snapshot{Generation: g.Number, Network: network})
	}
	m.Score = stat.Mean(g.Errors, nil)
	return Progress{
		Generation: g.Number, Best: slices.Min(g.Errors), Mean: m.Score, Worst: slices.Max(g.Errors),
		Diversity: unlikeness(m.Master.FirstFilters()), Done: g.Number, Total: m.load.Plan.Generations,
	}, best, nil
}

func (m *layeredRun) result() (*model.Model, []Outcome) {
	return &model.Model{
		Version: model.Version, Method: model.MethodLayered, Task: m.data.set.Task, Classes: m.data.set.Classes,
		Layered: &model.Layered{Extent: m.extent, Network: m.Master.Draft()},
	}, []Outcome{{Classes: m.data.set.Classes, Status: "effort spent", Generations: m.load.Plan.Generations, Score: m.Score}}
}
