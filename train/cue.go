package train

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat"

	"percept-ga/dataset"
	"percept-ga/internal/parallel"
	"percept-ga/margin"
	"percept-ga/model"
	"percept-ga/percept"
)

// cueRun is the master's part of the color and texture methods. The workers draw
// examples, the master fits them, and the workers try blurs. All that is one generation.
type cueRun struct {
	Trained *model.Cue `json:"trained"`
	// Scores has one less each class's average precision on the training images.
	Scores []float64 `json:"scores"`

	config  Config
	data    data
	workers Evaluator
	inform  func(string)
	extent  model.Extent
	load    cueLoad
	// examples is by class.
	examples [][]percept.Example
}

func newCue(c Config, d data, workers Evaluator, inform func(string)) (m *cueRun, err error) {
	m = &cueRun{config: c, data: d, workers: workers, inform: inform, extent: chooseExtent(c.Size, d, func(float64, int) float64 { return 1 })}
	if m.load.Images, err = workingImages(d, m.extent.Scaling); err != nil {
		return nil, err
	}
	side, widths := int(float64(m.extent.Sides[1])*m.extent.Zoom), m.extent.TargetWidths
	if d.set.Task == dataset.Fixations {
		widths = []float64{float64(side) / 8}
	}
	for _, width := range widths {
		m.load.Blurs = append(m.load.Blurs, percept.Blurs(width))
	}
	examples := percept.ColorExamples
	if c.Method == model.MethodTexture {
		examples, m.load.Lenses = percept.TextureExamples, percept.Lenses(slices.Min(widths), side)
	}
	m.shareExamples(examples)
	return m, nil
}

// shareExamples divides each label's examples among the images, by how much of it they show.
func (m *cueRun) shareExamples(examples int) {
	m.load.Counts = make([][][2]int, len(m.load.Images))
	for class := range m.data.set.Classes {
		var background, targets []int
		for _, entry := range m.load.Images {
			f := m.data.facts[entry.Sample].Classes[class]
			if m.data.set.Task == dataset.Fixations {
				f.Background = 1
			}
			background, targets = append(background, f.Background), append(targets, f.Targets)
		}
		b, t := parallel.Cuts(int64(examples), background), parallel.Cuts(int64(examples), targets)
		for i := range m.load.Counts {
			m.load.Counts[i] = append(m.load.Counts[i], [2]int{int(b[i+1] - b[i]), int(t[i+1] - t[i])})
		}
	}
}

func (m *cueRun) pieces() int { return len(m.load.Images) }

func (m *cueRun) finished() bool { return m.Trained != nil }

func (m *cueRun) check() error {
	if m.Trained == nil {
		return nil
	}
	if len(m.Scores) != len(m.data.set.Classes) {
		return errors.New("it lacks scores")
	}
	return m.Trained.Check(len(m.Scores))
}

func (m *cueRun) prepare(ctx context.Context) error {
	if m.examples != nil {
		return nil
	}
	byImage, err := gather[[][]percept.Example](ctx, m.workers, request{DrawExamples: &m.load})
	m.examples = make([][]percept.Example, len(m.data.set.Classes))
	for _, byClass := range byImage {
		for class, examples := range byClass {
			m.examples[class] = append(m.examples[class], examples...)
		}
	}
	return err
}

func (m *cueRun) step(ctx context.Context, _ *Work) (_ Progress, _ []Snapshot, err error) {
	c, s := m.config, &m.load.Segmenter
	if c.Method == model.MethodColor {
		s.Color, err = percept.LearnColor(ctx, m.examples, c.Seed, c.Threads)
	} else if s.Texture, err = percept.LearnTexture(ctx, m.load.Lenses, m.examples, c.Seed, c.Threads); err == nil {
		m.inform(fmt.Sprintf("texture is measured on images shrunk by %d, over %g of their pixels", s.Texture.Shrink, s.Texture.Window))
	}
	if errors.Is(err, margin.ErrInseparable) {
		err = fmt.Errorf("%s: targets and background have just the same %s; choose another --method", m.data.set.Folder, c.Method)
	}
	if err != nil {
		return Progress{}, nil, err
	}
	byImage, err := gather[[][]percept.Tally](ctx, m.workers, request{TryBlurs: &m.load})
	if err != nil {
		return Progress{}, nil, err
	}
	for class, blurs := range m.load.Blurs {
		tallies := make([]percept.Tally, len(blurs))
		for _, byClass := range byImage {
			for i := range tallies {
				tallies[i].Add(&byClass[class][i])
			}
		}
		finish, precision := percept.ChooseFinish(blurs, tallies)
		s.Finishes, m.Scores = append(s.Finishes, finish), append(m.Scores, 1-precision)
		m.inform(fmt.Sprintf("the map of %s is blurred by %g pixels", m.data.set.Classes[class], finish.Blur/m.extent.Zoom))
	}
	if s.Texture != nil {
		s.Texture.Rehearsal = nil
	}
	m.Trained = &model.Cue{Extent: m.extent, Segmenter: *s}
	return Progress{Generation: 1, Best: slices.Min(m.Scores), Mean: stat.Mean(m.Scores, nil), Worst: slices.Max(m.Scores), Done: 1, Total: 1}, nil, nil
}

func (m *cueRun) result() (_ *model.Model, outcomes []Outcome) {
	set := m.data.set
	for class, name := range set.Classes {
		outcomes = append(outcomes, Outcome{Classes: []string{name}, Status: "fitted", Generations: 1, Score: m.Scores[class]})
	}
	return &model.Model{Version: model.Version, Method: m.config.Method, Task: set.Task, Classes: set.Classes, Cue: m.Trained}, outcomes
}
