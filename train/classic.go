package train

import (
	"context"
	"errors"
	"hash/crc32"
	"slices"
	"sync"

	"percept-ga/dataset"
	"percept-ga/fitness"
	"percept-ga/ga"
	"percept-ga/internal/kernel/layout"
	"percept-ga/model"
	"percept-ga/saliency"
)

// classic is the GA cycle of the slides. It evolves a bank for each class in turn.
type classic struct {
	Searches []search `json:"searches"`
	// Founders is a checksum of a first generation that came from a basis, and otherwise 0.
	Founders uint32 `json:"founders"`

	config  Config
	data    data
	workers Evaluator
	scaling model.Scaling
	loads   []classicLoad
	// founders is what this call's settings give for Founders.
	founders uint32

	// loaded is the class whose images the workers hold, or -1.
	loaded   int
	plan     *fitness.Plan
	tally    fitness.Tally
	children ga.Population
}

// A search is the state of one class. Each generation seeds its own random
// source, so there is none to store.
type search struct {
	// Population is the next to be scored.
	Population ga.Population `json:"population"`
	Progress   ga.Progress   `json:"progress"`
	Best       ga.Chromosome `json:"best"`
	Peak       int32         `json:"peak"`
}

func newClassic(c Config, d data, workers Evaluator) (*classic, error) {
	if c.Rectifier == "auto" {
		c.Rectifier = map[dataset.Task]saliency.Rectifier{dataset.Masks: saliency.HalfWave, dataset.Fixations: saliency.Absolute}[d.set.Task]
	}
	first, err := founders(c)
	if err != nil {
		return nil, err
	}
	m := &classic{config: c, data: d, workers: workers, scaling: classicScaling(c, d), loaded: -1}
	if c.Basis != "" {
		m.Founders = crc32.ChecksumIEEE(first.Genes.Pack())
	}
	m.founders = m.Founders
	m.children = ga.NewPopulation(c.Population, first.Length)
	for class := range d.set.Classes {
		load, err := planClassicLoad(d, class, m.scaling, c.Rectifier)
		if err != nil {
			return nil, err
		}
		m.loads = append(m.loads, load)
		m.Searches = append(m.Searches, search{Population: ga.Population{Genes: slices.Clone(first.Genes), Length: first.Length}})
	}
	return m, nil
}

func (m *classic) status(class int) ga.Status {
	return ga.Stop{Generations: m.config.Generations, Target: m.config.Target, Stall: m.config.Stall}.Status(m.Searches[class].Progress)
}

// current returns the first class that is not finished, or -1.
func (m *classic) current() int {
	for class := range m.Searches {
		if m.status(class) == ga.Running {
			return class
		}
	}
	return -1
}

func (m *classic) pieces() int { return m.plan.Vectors() }

func (m *classic) finished() bool { return m.current() < 0 }

func (m *classic) check() error {
	misfit := errors.New("its populations do not fit its settings")
	if len(m.Searches) != len(m.loads) {
		return misfit
	}
	if m.Founders != m.founders {
		return errors.New("its basis was not this one")
	}
	for _, s := range m.Searches {
		if length := m.children.Length; s.Population.Length != length || len(s.Population.Genes) != len(m.children.Genes) || s.Progress.Generations > 0 && len(s.Best) != length {
			return misfit
		}
		if err := m.config.checkGenerations(s.Progress.Generations); err != nil {
			return err
		}
	}
	return nil
}

func (m *classic) prepare(ctx context.Context) error {
	class := m.current()
	if class == m.loaded {
		return nil
	}
	m.loaded, m.plan = class, m.loads[class].plan(m.workers.Shares(), m.config.Population)
	m.tally = m.plan.NewTally()
	_, err := ask(ctx, m.workers, request{LoadClassic: &m.loads[class]})
	return err
}

// score ranks a population by fitness. The master does its own measuring while it waits for the workers.
func (m *classic) score(ctx context.Context, population ga.Population) (_ fitness.Verdict, diversity float64, err error) {
	penalties := make([]float64, population.Size())
	var meanwhile sync.WaitGroup
	meanwhile.Go(func() {
		diversity = population.Diversity()
		for i := range penalties {
			penalties[i] = m.config.Sparseness * fitness.Sparseness(population.At(i), saliency.FilterGenes(m.config.channels()))
		}
	})
	_, err = m.workers.Tally(ctx, population.Genes.Pack(), m.tally.Sums, m.tally.Maxima)
	meanwhile.Wait()
	if err != nil {
		return fitness.Verdict{}, 0, err
	}
	verdict := m.plan.Verdict(m.tally)
	for i, penalty := range penalties {
		verdict.Scores[i] += penalty
	}
	return verdict, diversity, nil
}

func (m *classic) step(ctx context.Context, work *Work) (progress Progress, best []Snapshot, err error) {
	c, s := m.config, &m.Searches[m.loaded]
	verdict, diversity, err := m.score(ctx, s.Population)
	if err != nil {
		return progress, nil, err
	}
	perCell := float64(len(layout.Positions) * saliency.FilterGenes(c.channels()))
	work.MultiplyAdds += perCell * float64(verdict.Asked)
	work.Computed += perCell * float64(verdict.Convolved)

	progress = Progress{
		Class: m.data.set.Classes[m.loaded], Generation: s.Progress.Generations + 1,
		Best: slices.Min(verdict.Scores), Worst: slices.Max(verdict.Scores), Diversity: diversity, Total: len(m.Searches) * c.Generations,
	}
	progress.Done = m.loaded*c.Generations + progress.Generation
	for _, score := range verdict.Scores {
		progress.Mean += score
	}
	progress.Mean /= float64(c.Population)
	if fittest := slices.Index(verdict.Scores, progress.Best); s.Progress.Record(progress.Best) {
		s.Best, s.Peak = slices.Clone(s.Population.At(fittest)), verdict.Peaks[fittest]
		best = []Snapshot{{Class: progress.Class, Generation: progress.Generation, Score: new(progress.Best), Chromosome: s.Best}}
	}

	c.Breeder().Breed(m.children, s.Population, verdict.Scores, ga.Source(c.Seed, progress.Generation))
	s.Population, m.children = m.children, s.Population
	return progress, best, nil
}

func (m *classic) result() (*model.Model, []Outcome) {
	// The scores take maxima over regions, and so say nothing of detail within a cell or a sample.
	trained := model.Classic{Scaling: m.scaling, Blur: 1}
	if m.data.set.Task == dataset.Fixations {
		sides := longSides(m.data.facts)
		trained.Blur = m.config.SampleRadius * float64(sides[len(sides)/2]) * m.scaling.Zoom / saliency.Cell
	}
	var outcomes []Outcome
	for class, s := range m.Searches {
		if s.Best == nil {
			s.Best = make(ga.Chromosome, s.Population.Length) // its turn has not come
		}
		trained.Banks = append(trained.Banks, model.ClassicBank{Bank: saliency.NewBank(s.Best, m.config.channels(), m.config.Rectifier), Peak: s.Peak})
		outcomes = append(outcomes, Outcome{Classes: m.data.set.Classes[class : class+1], Status: string(m.status(class)), Generations: s.Progress.Generations, Score: s.Progress.Best})
	}
	return &model.Model{
		Version: model.Version, Method: model.MethodClassic, Task: m.data.set.Task, Classes: m.data.set.Classes, Classic: &trained,
	}, outcomes
}
