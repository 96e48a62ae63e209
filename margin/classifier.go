package margin

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"percept-ga/internal/kernel"
	"percept-ga/internal/parallel"
)

// A Classifier is the balls that [Fit] laid. Several threads may use one at once.
// It is stored as JSON; call Check on one that was read.
type Classifier struct {
	// Classes are in sorted order.
	Classes []string `json:"classes"`
	Scaling Scaling  `json:"scaling"`
	// Margin is as in [Options]. It may be changed between calls.
	Margin float64 `json:"margin"`
	// Covers holds the balls, by cover and class.
	Covers [][][]Ball `json:"covers"`

	prepare sync.Once
	// trees has the balls' centers, by class and cover, each weighted by one over its squared radius.
	trees [][]*tree
}

// Features returns the number of values in a row.
func (c *Classifier) Features() int { return len(c.Scaling.Scale) }

// Balls returns their number in all.
func (c *Classifier) Balls() (count int) {
	for _, cover := range c.Covers {
		for _, balls := range cover {
			count += len(balls)
		}
	}
	return count
}

// Check returns an error unless the classifier's parts fit together.
func (c *Classifier) Check() error {
	s, n := c.Scaling, c.Features()
	switch {
	case n == 0 || len(s.Fill) != n || len(s.Offset) != n || len(s.Mix) != 0 && len(s.Mix) != n*n:
		return errors.New("the parts of its scaling differ in length")
	case len(c.Classes) < 2 || c.Balls() == 0:
		return errors.New("it lacks classes or balls")
	}
	for i, cover := range c.Covers {
		if len(cover) != len(c.Classes) || slices.ContainsFunc(slices.Concat(cover...), func(b Ball) bool {
			return len(b.Center) != n || b.Radius < leastRadius || b.Radius > 1/leastRadius
		}) {
			return fmt.Errorf("cover %d does not fit its classes and features", i+1)
		}
	}
	return Options{Margin: c.Margin}.Check()
}

// CheckFor is Check for a classifier that must have some features and classes. It may be nil.
func (c *Classifier) CheckFor(features int, classes []string) error {
	if c == nil || c.Features() != features || !slices.Equal(c.Classes, classes) {
		return fmt.Errorf("it lacks a classifier of %d features into %q", features, classes)
	}
	return c.Check()
}

// A Decision is what a classifier makes of one row.
type Decision struct {
	// Class is the index of the nearest class.
	Class int
	// Distances has, for each class, the distance to the center of its nearest
	// ball as a multiple of that ball's radius, averaged over the covers.
	Distances []float64
	// Claimants lists the classes with a ball that holds the row, after the margin.
	Claimants []int
}

// The labels of rows that no class, or more than one, claims.
const (
	Unknown   = "unknown"
	Ambiguous = "ambiguous"
)

// Predict returns the nearest class of each row. Zero threads is one on each processor.
func (c *Classifier) Predict(x mat.Matrix, threads int) ([]string, error) {
	return c.labels(x, threads, func(d Decision) string { return c.Classes[d.Class] })
}

// PredictStrictly returns the class whose balls hold each row, or Unknown or Ambiguous.
func (c *Classifier) PredictStrictly(x mat.Matrix, threads int) ([]string, error) {
	return c.labels(x, threads, func(d Decision) string {
		switch len(d.Claimants) {
		case 0:
			return Unknown
		case 1:
			return c.Classes[d.Claimants[0]]
		}
		return Ambiguous
	})
}

func (c *Classifier) labels(x mat.Matrix, threads int, label func(Decision) string) ([]string, error) {
	decisions, err := c.Decide(x, threads)
	labels := make([]string, len(decisions))
	for i, d := range decisions {
		labels[i] = label(d)
	}
	return labels, err
}

// Decide returns all that is known of each row. It is quickest when rows that follow each other are alike.
func (c *Classifier) Decide(x mat.Matrix, threads int) ([]Decision, error) {
	if _, features := x.Dims(); features != c.Features() {
		return nil, fmt.Errorf("the rows have %d features, and the classifier takes %d", features, c.Features())
	}
	c.prepare.Do(c.plantBalls)
	points, classes := c.Scaling.points(x), len(c.Classes)
	decisions, distances := make([]Decision, len(points)), make([]float64, len(points)*classes)
	for i := range decisions {
		decisions[i].Distances = distances[i*classes:][:classes:classes]
	}
	const rowsInJob = 16 * kernel.Columns
	parallel.Each(parallel.Threads(threads), (len(points)+rowsInJob-1)/rowsInJob, func(_, job int) {
		probe, found := make(kernel.Probe, c.Features()), new(kernel.Finding)
		for first := job * rowsInJob; first < min((job+1)*rowsInJob, len(points)); first += kernel.Columns {
			end := min(first+kernel.Columns, len(points))
			aim(probe, points[first:end])
			c.decide(decisions[first:end], probe, found)
		}
	})
	return decisions, nil
}

func (c *Classifier) decide(decisions []Decision, probe kernel.Probe, found *kernel.Finding) {
	for class, trees := range c.trees {
		var inside [kernel.Columns]bool
		for _, t := range trees {
			for lane := range found.Least {
				found.Least[lane] = math.MaxFloat32
			}
			t.nearest(probe, found)
			for lane := range decisions {
				distance := math.Sqrt(float64(found.Least[lane]))
				inside[lane] = inside[lane] || distance < 1-c.Margin
				decisions[lane].Distances[class] += distance / float64(len(trees))
			}
		}
		for lane := range decisions {
			if len(trees) == 0 {
				decisions[lane].Distances[class] = math.MaxFloat32
			} else if inside[lane] {
				decisions[lane].Claimants = append(decisions[lane].Claimants, class)
			}
		}
	}
	for lane, d := range decisions {
		decisions[lane].Class = floats.MinIdx(d.Distances)
	}
}

func (c *Classifier) plantBalls() {
	c.trees = make([][]*tree, len(c.Classes))
	for _, cover := range c.Covers {
		for class, balls := range cover {
			var points [][]float32
			for _, b := range balls {
				points = append(points, append(slices.Clone(b.Center), 1/(b.Radius*b.Radius)))
			}
			if len(points) > 0 {
				c.trees[class] = append(c.trees[class], newTree(points))
			}
		}
	}
}
