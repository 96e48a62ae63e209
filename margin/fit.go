package margin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"percept-ga/ga"
	"percept-ga/internal/parallel"
)

// Options says how to fit. The zero value is the default.
type Options struct {
	// Published, if set, selects the algorithm of the paper's appendix.
	Published *Published
	// Margin is the share, from 0 to below 1, by which every radius shrinks.
	Margin float64
	// Covers is how many times each class is covered with balls. Zero is 1 for
	// the published algorithm, and otherwise from 8 for long tables to 64 for short ones.
	Covers int
	// Subsample is the most rows of each class that a cover sees. Zero is all of them, unless
	// there are over 20,000 in all and the classes overlap so much that that would be slow.
	Subsample int
	Seed      int64
	// Threads is 0 for one on each processor. It does not affect the result.
	Threads int
}

// Check returns an error that names the first bad option.
func (o Options) Check() error {
	p := *cmp.Or(o.Published, new(DefaultPublished()))
	for _, option := range []struct {
		name             string
		value, low, high float64
	}{
		{"margin", o.Margin, 0, maxMargin}, {"covers", float64(o.Covers), 0, 1000}, {"subsample", float64(o.Subsample), 0, 1e9},
		{"generations", float64(p.Generations), 1, 1e6}, {"tolerance", p.Tolerance, 0, 1}, {"samples", float64(p.Samples), 1, 1e5},
		{"perturbation", p.Perturbation, 0, 1}, {"mutations", float64(p.Mutations), 0, 1e6},
	} {
		if !(option.value >= option.low && option.value <= option.high) {
			return fmt.Errorf("%s is %v; give a number from %v to %.15g", option.name, option.value, option.low, option.high)
		}
	}
	return nil
}

const maxMargin = 0.999

func (o Options) covers(rows int) int {
	if o.Published != nil {
		return max(o.Covers, 1)
	}
	return cmp.Or(o.Covers, min(max(32_000/rows, 8), 64))
}

// ErrInseparable marks rows round which no ball can be laid.
var ErrInseparable = errors.New("no ball holds one class alone")

// Fit returns a classifier of the rows of x, which have one label each. A NaN is a missing value.
func Fit(ctx context.Context, x mat.Matrix, labels []string, o Options) (*Classifier, error) {
	rows, _ := x.Dims()
	if err := o.Check(); err != nil {
		return nil, err
	}
	c := &Classifier{Classes: slices.Compact(slices.Sorted(slices.Values(labels))), Margin: o.Margin}
	if rows != len(labels) {
		return nil, fmt.Errorf("there are %d rows and %d labels; give one label for each row", rows, len(labels))
	}
	if len(c.Classes) < 2 {
		return nil, fmt.Errorf("the only class is %q, and a ball needs a foreign row to end at; add rows of another class", strings.Join(c.Classes, ""))
	}
	classOf := make([]int, rows)
	for r, label := range labels {
		classOf[r], _ = slices.BinarySearch(c.Classes, label)
	}
	if c.Scaling = unitCube(x, o.Published == nil); o.Published == nil {
		c.Scaling.whiten(x, classOf, len(c.Classes))
	}
	byClass := make([][][]float32, len(c.Classes))
	for r, point := range c.Scaling.points(x) {
		byClass[classOf[r]] = append(byClass[classOf[r]], point)
	}
	if err := c.layCovers(ctx, byClass, o.covers(rows), o); err != nil {
		return nil, err
	}
	if c.Balls() == 0 && o.Published != nil {
		return nil, fmt.Errorf("%w; draw more samples, or use the default algorithm", ErrInseparable)
	}
	if c.Balls() == 0 {
		return nil, fmt.Errorf("%w; add features in which the classes differ", ErrInseparable)
	}
	return c, nil
}

func (c *Classifier) layCovers(ctx context.Context, byClass [][][]float32, covers int, o Options) error {
	threads, trees := parallel.Threads(o.Threads), make([][]*tree, covers)
	quotas := quotas(byClass, o)
	if slices.EqualFunc(byClass, quotas, func(points [][]float32, quota int) bool { return len(points) <= quota }) {
		trees = slices.Repeat([][]*tree{plant(byClass, o)}, covers)
	} else {
		parallel.Each(threads, covers, func(_, cover int) {
			trees[cover] = plant(subsample(byClass, quotas, ga.Source(o.Seed, cover)), o)
		})
	}
	for range covers {
		c.Covers = append(c.Covers, make([][]Ball, len(byClass)))
	}
	return parallel.Try(threads, covers*len(byClass), func(_, job int) error {
		cover, class := job/len(byClass), job%len(byClass)
		c.Covers[cover][class] = layCover(trees[cover], class, o, ga.Source(o.Seed, cover, class))
		return context.Cause(ctx)
	})
}

func layCover(trees []*tree, class int, o Options, rng *rand.Rand) []Ball {
	switch f := newField(trees, class); {
	case len(f.foreign) == 0 || f.uncovered.size() == 0: // one side was outvoted on every row
		return nil
	case o.Published != nil:
		return o.Published.cover(f, rng.Float64)
	default:
		return seededCover(f, rng)
	}
}

// plant returns a tree for each class.
func plant(byClass [][][]float32, o Options) (trees []*tree) {
	if o.Published == nil {
		byClass = majorities(byClass)
	}
	for _, points := range byClass {
		trees = append(trees, newTree(points))
	}
	return trees
}
