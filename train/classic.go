package train

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"percept-ga/dataset"
	"percept-ga/fitness"
	"percept-ga/ga"
	"percept-ga/internal/kernel/layout"
	"percept-ga/model"
	"percept-ga/saliency"
)

// classicSize is the default working size.
const classicSize = 320

// classic is the GA cycle of the slides. It evolves a bank for each class in turn.
type classic struct {
	Searches []search `json:"searches"`

	config  Config
	data    data
	workers Evaluator
	scaling model.Scaling
	loads   []classicLoad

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

// champion is a line of best.jsonl.
type champion struct {
	Class      string        `json:"class"`
	Generation int           `json:"generation"`
	Score      float64       `json:"score"`
	Chromosome ga.Chromosome `json:"chromosome"`
}

func newClassic(c Config, d data, workers Evaluator) (*classic, error) {
	if c.Rectifier == "auto" {
		c.Rectifier = map[dataset.Task]saliency.Rectifier{dataset.Masks: saliency.HalfWave, dataset.Fixations: saliency.Absolute}[d.set.Task]
	}
	if c.Size == AutoSize {
		c.Size = classicSize
	}
	m := &classic{config: c, data: d, workers: workers, scaling: relativeScaling(c.Size, d.facts), loaded: -1}
	length := c.Filters * saliency.FilterGenes(c.channels())
	m.children = ga.NewPopulation(c.Population, length)
	for class := range d.set.Classes {
		load, err := planClassicLoad(d, class, m.scaling, c.Rectifier)
		if err != nil {
			return nil, err
		}
		m.loads = append(m.loads, load)
		m.Searches = append(m.Searches, search{Population: ga.RandomPopulation(c.Population, length, c.Density, ga.Source(c.Seed, 0))})
	}
	return m, nil
}

// relativeScaling shrinks images to size, but never enlarges the largest.
func relativeScaling(size int, all []facts) model.Scaling {
	if size == 0 {
		return model.Scaling{Zoom: 1}
	}
	sides := longSides(all)
	size = max(min(size, sides[len(sides)-1]), saliency.Side)
	return model.Scaling{Size: size, Zoom: float64(size) / float64(sides[len(sides)/2])}
}

// longSides returns the images' long sides, in order.
func longSides(all []facts) []int {
	sides := make([]int, len(all))
	for i, f := range all {
		sides[i] = max(f.Size.X, f.Size.Y)
	}
	slices.Sort(sides)
	return sides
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
	for _, s := range m.Searches {
		switch length := m.children.Length; {
		case s.Population.Length != length, len(s.Population.Genes) != len(m.children.Genes), s.Progress.Generations > 0 && len(s.Best) != length:
			return misfit
		case s.Progress.Generations > m.config.Generations:
			return fmt.Errorf("it has %d generations already; --generations %[1]d ends it there", s.Progress.Generations)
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

// score ranks a population by fitness.
func (m *classic) score(ctx context.Context, population ga.Population) (fitness.Verdict, error) {
	penalties := make([]float64, population.Size())
	var meanwhile sync.WaitGroup
	meanwhile.Go(func() {
		for i := range penalties {
			penalties[i] = m.config.Sparseness * fitness.Sparseness(population.At(i), saliency.FilterGenes(m.config.channels()))
		}
	})
	_, err := m.workers.Tally(ctx, population.Genes.Pack(), m.tally.Sums, m.tally.Maxima)
	meanwhile.Wait()
	if err != nil {
		return fitness.Verdict{}, err
	}
	verdict := m.plan.Verdict(m.tally)
	for i, penalty := range penalties {
		verdict.Scores[i] += penalty
	}
	return verdict, nil
}

func (m *classic) step(ctx context.Context, work *Work) (progress Progress, best []any, err error) {
	c, s := m.config, &m.Searches[m.loaded]
	verdict, err := m.score(ctx, s.Population)
	if err != nil {
		return progress, nil, err
	}
	perCell := float64(len(layout.Positions) * saliency.FilterGenes(c.channels()))
	work.MultiplyAdds += perCell * float64(verdict.Asked)
	work.Computed += perCell * float64(verdict.Convolved)

	progress = Progress{
		Class: m.data.set.Classes[m.loaded], Generation: s.Progress.Generations + 1,
		Best: slices.Min(verdict.Scores), Worst: slices.Max(verdict.Scores), Total: len(m.Searches) * c.Generations,
	}
	progress.Done = m.loaded*c.Generations + progress.Generation
	for _, score := range verdict.Scores {
		progress.Mean += score
	}
	progress.Mean /= float64(c.Population)
	if fittest := slices.Index(verdict.Scores, progress.Best); s.Progress.Record(progress.Best) {
		s.Best, s.Peak = slices.Clone(s.Population.At(fittest)), verdict.Peaks[fittest]
		best = []any{champion{Class: progress.Class, Generation: progress.Generation, Score: progress.Best, Chromosome: s.Best}}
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
		trained.Banks = append(trained.Banks, model.ClassicBank{Bank: saliency.NewBank(s.Best, m.config.channels(), m.config.Rectifier), Peak: s.Peak})
		outcomes = append(outcomes, Outcome{Classes: m.data.set.Classes[class : class+1], Status: string(m.status(class)), Generations: s.Progress.Generations, Score: s.Progress.Best})
	}
	return &model.Model{
		Version: model.Version, Method: model.MethodClassic, Task: m.data.set.Task, Classes: m.data.set.Classes, Classic: &trained,
	}, outcomes
}
