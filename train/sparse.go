package train

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"percept-ga/dataset"
	"percept-ga/ga"
	"percept-ga/model"
	"percept-ga/sparse"
)

// The workers keep a pool of patches in lots, each from one image. A generation codes every lotTurns-th lot.
const lots, lotPatches, lotTurns = 256, 128, 8

// sparseRun is the master's part of the sparse method.
type sparseRun struct {
	Basis      sparse.Basis `json:"basis"`
	Generation int          `json:"generation"`
	Score      float64      `json:"score"`

	config  Config
	data    data
	workers Evaluator
	scaling model.Scaling
	load    sparseLoad
	loaded  bool
}

func newSparse(c Config, d data, workers Evaluator) (m *sparseRun, err error) {
	m = &sparseRun{Basis: sparse.Random(c.Filters, c.channels(), ga.Source(c.Seed)), config: c, data: d, workers: workers, scaling: classicScaling(c, d)}
	m.load.Images, err = workingImages(d, m.scaling)
	return m, err
}

func (m *sparseRun) pieces() int { return lots / lotTurns }

func (m *sparseRun) finished() bool { return m.Generation >= m.config.Generations }

func (m *sparseRun) check() error {
	if m.Basis.Channels != m.config.channels() || len(m.Basis.Functions) != m.config.Filters || m.Generation < 0 {
		return errors.New("its basis does not fit its settings")
	}
	if err := m.config.checkGenerations(m.Generation); err != nil {
		return err
	}
	return m.Basis.Check()
}

func (m *sparseRun) prepare(ctx context.Context) error {
	if m.loaded {
		return nil
	}
	m.loaded = true
	detailed, err := gather[bool](ctx, m.workers, request{LoadSparse: &m.load})
	if err == nil && !slices.Contains(detailed, true) {
		err = fmt.Errorf("%s: the images are blank; give photographs", m.data.set.Folder)
	}
	return err
}

func (m *sparseRun) step(ctx context.Context, _ *Work) (progress Progress, best []Snapshot, err error) {
	tally, extremes := m.Basis.NewTally(), make([]int32, 2)
	if _, err := m.workers.Tally(ctx, sparseRequest(m.Generation, m.Basis), tally, extremes); err != nil {
		return progress, nil, err
	}
	if tally.Score() == 1 {
		return progress, nil, fmt.Errorf("sparseness is %v, so high that no patch uses any function; lower it, and give --restart", m.config.Sparseness)
	}
	m.Generation++
	if m.Basis = m.Basis.Improve(tally, m.Generation); !math.IsNaN(tally.Score()) {
		m.Score = tally.Score()
	}
	progress = Progress{
		Generation: m.Generation, Best: 1 - float64(extremes[0])/scoreUnit, Mean: m.Score, Worst: float64(extremes[1]) / scoreUnit,
		Diversity: unlikeness(m.Basis.Functions), Done: m.Generation, Total: m.config.Generations,
	}
	// Early generations change most, and a run that is extended must log the same ones.
	if root := math.Cbrt(float64(m.Generation)); int(4*root) > int(4*math.Cbrt(float64(m.Generation-1))) {
		basis, err := json.Marshal(m.Basis)
		return progress, []Snapshot{{Generation: m.Generation, Basis: basis}}, err
	}
	return progress, nil, nil
}

func (m *sparseRun) result() (*model.Model, []Outcome) {
	return &model.Model{
		Version: model.Version, Method: model.MethodSparse, Task: dataset.Fixations, Classes: m.data.set.Classes,
		Sparse: &model.Sparse{Scaling: m.scaling, Basis: m.Basis},
	}, []Outcome{{Classes: []string{"basis"}, Status: "generations done", Generations: m.Generation, Score: m.Score}}
}
