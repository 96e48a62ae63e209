package shape

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"

	"percept-ga/ga"
	"percept-ga/internal/parallel"
	"percept-ga/margin"
)

// verdicts are the classes of a discriminator, in sorted order.
var verdicts = []string{"false", "true"}

// TeachOptions says how to teach.
type TeachOptions struct {
	// ScaleMin and ScaleMax are as in [Recognizer].
	ScaleMin, ScaleMax float64
	Seed               int64
	// Threads is 0 for one on each processor. It does not affect the result.
	Threads int
}

// Teach returns a recognizer of some views.
func Teach(ctx context.Context, views []*View, o TeachOptions) (*Recognizer, error) {
	if err := CheckScales(o.ScaleMin, o.ScaleMax); err != nil {
		return nil, err
	}
	if len(views) == 0 || len(views) > MaxViews {
		return nil, fmt.Errorf("there are %d views; give from 1 to %d", len(views), MaxViews)
	}
	r := &Recognizer{ScaleMin: o.ScaleMin, ScaleMax: o.ScaleMax, Views: views, Discriminators: map[string]*margin.Classifier{}}
	threads, byLabel, labels := parallel.Threads(o.Threads), map[string][]*template{}, []string{}
	for _, t := range r.ready(threads) {
		if byLabel[t.Label] = append(byLabel[t.Label], t); len(byLabel[t.Label]) == 1 {
			labels = append(labels, t.Label)
		}
	}
	clutter := newLadder(drawClutter(ga.Source(o.Seed)))
	fitted := make([]*margin.Classifier, len(labels))
	err := parallel.Try(threads, len(labels), func(_, i int) (err error) {
		rehearsal := rehearsal{templates: byLabel[labels[i]], clutter: clutter, Rand: ga.Source(o.Seed, i)}
		if fitted[i], err = rehearsal.discriminator(ctx); err != nil {
			return fmt.Errorf("%s: %w", labels[i], err)
		}
		return nil
	})
	for i, label := range labels {
		r.Discriminators[label] = fitted[i]
	}
	return r, err
}

// A rehearsal shows one label's views to the search, in scenes where the truth is known.
type rehearsal struct {
	templates []*template
	clutter   *ladder
	*rand.Rand
}

func (r *rehearsal) between(low, high float64) float64 { return low + (high-low)*r.Float64() }

func (r *rehearsal) discriminator(ctx context.Context) (*margin.Classifier, error) {
	const trials, hardest = 240, 200
	var genuines, decoys []evidence
	for range trials {
		if c, ok := r.enact(genuine); ok {
			genuines = append(genuines, c.features)
		}
		if c, ok := r.enact(act(1 + r.IntN(int(acts)-1))); ok {
			decoys = append(decoys, c.features)
		}
	}
	if len(genuines) < trials/10 {
		return nil, errors.New("its pictures have too few edges to be found by; give ones that show more detail, or make their background transparent")
	}
	// What passes for the real thing is the real thing, as the mirror image of a bottle is, or a disc in the clutter.
	genuines = weakerThan(math.Inf(1), genuines)
	chance := weakerThan(genuines[len(genuines)*3/10].strength(), r.searchClutter())
	refused := append(weakerThan(genuines[len(genuines)*7/10].strength(), decoys), chance[:min(len(chance), hardest)]...)
	// The faintest few are past recognizing. And whatever its other features, a faint likeness is false.
	genuines = genuines[:len(genuines)*97/100]
	for _, e := range genuines[len(genuines)/2:] {
		refused = append(refused, e.faded(r.between(0.35, 0.6)/max(e[unhidden], 0.5)))
	}
	var values []float64
	for _, e := range slices.Concat(refused, genuines) {
		values = append(values, e[:]...)
	}
	labels := append(slices.Repeat(verdicts[:1], len(refused)), slices.Repeat(verdicts[1:], len(genuines))...)
	return margin.Fit(ctx, mat.NewDense(len(labels), featureCount, values), labels, margin.Options{Covers: 12, Subsample: 150, Seed: r.Int64(), Threads: 1})
}

// weakerThan returns the evidence below a strength, strongest first.
func weakerThan(strength float64, all []evidence) []evidence {
	all = slices.DeleteFunc(all, func(e evidence) bool { return e.strength() >= strength })
	slices.SortStableFunc(all, func(a, b evidence) int { return cmp.Compare(b.strength(), a.strength()) })
	return all
}

// searchClutter returns what the search finds where there is nothing.
func (r *rehearsal) searchClutter() (found []evidence) {
	views := min(len(r.templates), 12)
	for i := range views {
		t := r.templates[i*len(r.templates)/views]
		taught := t.place.Scale() / t.Zoom
		s := search{templates: []*template{t}, scene: r.clutter, least: 20 / taught, greatest: 80 / taught, threads: 1, patience: int(400 / math.Sqrt(float64(views)))}
		for _, c := range s.candidates() {
			found = append(found, c.features)
		}
	}
	return found
}

// enact puts a view or a decoy into clutter, and refines a rough pose of it, as if the sweep had found that.
func (r *rehearsal) enact(part act) (candidate, bool) {
	t := r.templates[r.IntN(len(r.templates))]
	radius := math.Exp(r.between(math.Log(MinSide/2+2), math.Log(64)))
	scene, pose := r.paint(t, radius, part)
	const miss = 0.04
	c := candidate{rung: rungAt(radius / (2 * reach)), fit: fit{
		template: t, gain: 1, pose: pose.After(Similarity(r.between(-miss, miss), r.between(-miss, miss), 1+r.between(-miss, miss), r.between(-miss, miss))),
	}}
	s := search{scene: newLadder(scene), greatest: math.Inf(1)}
	ok := s.refine(&c, &aligner{}, nil)
	return c, ok && (part != genuine || c.repeats([]candidate{{fit: fit{pose: pose}}}, 0.15))
}
