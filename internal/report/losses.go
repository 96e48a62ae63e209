package report

import (
	"context"
	"math"

	"percept-ga/ga"
	"percept-ga/internal/parallel"
	"percept-ga/metric"
	"percept-ga/model"
	"percept-ga/sparse"
)

// losses says how the filters' losses were measured.
type losses struct {
	Score, On string
	// Whole is the score with every filter.
	Whole float64
	// Learned and Random are the shares of variance that a sparse basis and a random one miss, with Active functions a patch.
	Learned, Random float64
	Active          int
}

const (
	// usualPixels is how many pixels a layered model may be run on, for all the losses together.
	usualPixels = 20_000_000
	// thoroughEffort is that from which deep filters are measured one by one.
	thoroughEffort = 5
)

// A removal is some filters of one set to leave out, and where to put the loss.
type removal struct {
	set     int
	filters []int
	loss    **estimate
}

// A judge gives a model a score for each of some images. More is better.
type judge struct {
	images int
	score  func(m *model.Model, image int) float64
	// cost is that of all the images, in pixels.
	cost float64
}

// measure scores the model without each filter in turn, as far as the effort goes. Deep filters come last.
func (l *filterList) measure(ctx context.Context, r *run, specimens []specimen, o Options) {
	removals, deep := l.removals()
	if l.Unmeasured = len(removals) + len(deep); o.Effort >= thoroughEffort {
		removals = append(removals, deep...)
	}
	var j judge
	if r.model.Sparse != nil {
		j = l.byReconstruction(r, specimens)
	} else {
		j = l.byLabels(r.model, specimens, usualPixels*o.Effort/float64(len(removals)))
	}
	whole := make([]float64, j.images)
	for i := range whole {
		whole[i] = j.score(r.model, i)
	}
	if l.Losses.Whole, _ = metric.Interval(whole); math.IsNaN(l.Losses.Whole) {
		l.Losses = nil
		return
	}
	removals = removals[:min(len(removals), max(int(usualPixels*max(o.Effort, 1)/j.cost), 1))]
	l.Unmeasured -= len(removals)
	parallel.Each(parallel.Threads(o.Threads), len(removals), func(_, n int) {
		less, falls := r.model.Without(removals[n].set, removals[n].filters...), make([]float64, j.images)
		for i := 0; i < len(falls) && ctx.Err() == nil; i++ {
			falls[i] = whole[i] - j.score(less, i)
		}
		*removals[n].loss = new(newEstimate(falls))
	})
	l.drawBars()
}

func (l *filterList) drawBars() {
	greatest := 1e-3
	var measured []*card
	for _, set := range l.Sets {
		for i, c := range set.Cards {
			if c.Loss != nil {
				greatest, measured = max(greatest, c.Loss.Value), append(measured, &set.Cards[i])
			}
		}
	}
	for _, c := range measured {
		c.Bar = math.Round(100 * max(c.Loss.Value, 0) / greatest)
	}
}

// removals returns the filters that can be looked at and the whole deep layers, and apart from them each deep filter.
func (l *filterList) removals() (first, deep []removal) {
	for set := range l.Sets {
		cards, whole := &l.Sets[set], removal{set: set, loss: &l.Sets[set].Loss}
		var each []removal
		for i := range cards.Cards {
			each, whole.filters = append(each, removal{set, []int{i}, &cards.Cards[i].Loss}), append(whole.filters, i)
		}
		if cards.Deep {
			first, deep = append(first, whole), append(deep, each...)
		} else {
			first = append(first, each...)
		}
	}
	return first, deep
}

func (l *filterList) byReconstruction(r *run, specimens []specimen) judge {
	const count, active = 1024, 4
	s, patches := r.model.Sparse, make([][]float32, len(specimens))
	var all []float32
	for i, one := range specimens {
		patches[i] = sparse.Patches(sparse.Whiten(one.picture.WithChannels(s.Channels)), count/len(specimens)+1, ga.Source(0, i))
		all = append(all, patches[i]...)
	}
	l.Losses = &losses{
		Score: "the explained share (1 − the training score)", On: "patches of " + counted(len(specimens), "image"), Active: active,
		Learned: sparse.NewCoder(s.Basis).Missed(all, active), Random: sparse.NewCoder(sparse.Random(len(s.Functions), s.Channels, ga.Source(0))).Missed(all, active),
	}
	return judge{images: len(specimens), cost: 3 * count * float64(len(s.Functions)), score: func(m *model.Model, i int) float64 {
		return 1 - sparse.NewCoder(m.Sparse.Basis).Measure(patches[i], r.Config.Sparseness).Score()
	}}
}

// byLabels takes as many specimens as fit a number of pixels, but two for an interval's sake.
func (l *filterList) byLabels(m *model.Model, specimens []specimen, pixels float64) judge {
	// About 50 classic filters cost as much as a layered model.
	perPixel := 1.0
	if m.Classic != nil {
		perPixel = float64(len(m.Classes)) * (0.5 + float64(len(m.Classic.Banks[0].Filters))/50)
	}
	for count := len(specimens); ; count-- {
		some, cost := evenly(specimens, count), 0.0
		for _, s := range some {
			cost += perPixel * float64(s.picture.Width*s.picture.Height)
		}
		if cost <= pixels || count <= 2 {
			l.Losses = &losses{Score: "nss", On: counted(count, "image")}
			if len(some[0].masks) > 0 {
				l.Losses.Score, l.Losses.On = "ap_image", "the busiest parts of "+l.Losses.On
			}
			return judge{images: count, cost: cost, score: func(m *model.Model, i int) float64 { return some[i].score(m) }}
		}
	}
}
