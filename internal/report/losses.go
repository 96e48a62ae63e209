package report

import (
	"context"
	"fmt"
	"math"

	"percept-ga/ga"
	"percept-ga/internal/parallel"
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

// usualPixels is how many pixels a layered model may be run on, for all the losses together.
const usualPixels = 20_000_000

// thoroughEffort is that from which deep filters are measured one by one.
const thoroughEffort = 5

// A removal is one filter to leave out, or a whole set for -1.
type removal struct{ set, filter int }

// measure scores the model without each filter in turn, as far as the effort goes. Deep filters come last.
func (l *filterList) measure(ctx context.Context, r *run, specimens []specimen, o Options) {
	var first, later []removal
	for set, cards := range l.Sets {
		own := &first
		if cards.Deep {
			first, own = append(first, removal{set, -1}), &later
		}
		for i := range cards.Cards {
			*own = append(*own, removal{set, i})
		}
	}
	total := len(first) + len(later)
	if o.Effort >= thoroughEffort {
		first = append(first, later...)
	}
	score, cost := l.scorer(r, specimens, usualPixels*o.Effort/float64(len(first)))
	if l.Losses.Whole = score(r.model); math.IsNaN(l.Losses.Whole) {
		l.Losses = nil
		return
	}
	removals := first[:min(len(first), max(int(usualPixels*max(o.Effort, 1)/cost), 1))]
	values := make([]float64, len(removals))
	parallel.Each(parallel.Threads(o.Threads), len(removals), func(_, i int) {
		filters := []int{removals[i].filter}
		if filters[0] < 0 {
			filters = filters[:0]
			for f := range l.Sets[removals[i].set].Cards {
				filters = append(filters, f)
			}
		}
		if ctx.Err() == nil {
			values[i] = l.Losses.Whole - score(r.model.Without(removals[i].set, filters...))
		}
	})
	l.show(removals, values)
	l.Unmeasured = total - len(removals)
}

func (l *filterList) show(removals []removal, values []float64) {
	greatest := 1e-4
	for i, value := range values {
		if removals[i].filter >= 0 {
			greatest = max(greatest, value)
		}
	}
	for i, r := range removals {
		if loss := fmt.Sprintf("%.4f", math.Round(values[i]*1e4)/1e4+0); r.filter < 0 {
			l.Sets[r.set].Loss = loss
		} else {
			card := &l.Sets[r.set].Cards[r.filter]
			card.Loss, card.Share = loss, math.Round(100*max(values[i], 0)/greatest)
		}
	}
}

// scorer returns a score in which more is better, on as many specimens as fit a number of pixels, and what one call costs in those.
func (l *filterList) scorer(r *run, specimens []specimen, pixels float64) (score func(*model.Model) float64, cost float64) {
	if s := r.model.Sparse; s != nil {
		const count, active = 1024, 4
		var patches []float32
		for i, one := range specimens {
			patches = append(patches, sparse.Patches(sparse.Whiten(one.picture.WithChannels(s.Channels)), count/len(specimens)+1, ga.Source(0, i))...)
		}
		l.Losses = &losses{
			Score: "one less the objective", On: "patches of " + counted(len(specimens), "image"), Active: active,
			Learned: sparse.NewCoder(s.Basis).Missed(patches, active), Random: sparse.NewCoder(sparse.Random(len(s.Functions), s.Channels, ga.Source(0))).Missed(patches, active),
		}
		return func(m *model.Model) float64 {
			return 1 - sparse.NewCoder(m.Sparse.Basis).Measure(patches, r.Config.Sparseness).Score()
		}, 3 * count * float64(len(s.Functions))
	}
	// About 50 classic filters cost as much as a layered model.
	perPixel := 1.0
	if r.model.Classic != nil {
		perPixel = float64(len(r.model.Classes)) * (0.5 + float64(len(r.model.Classic.Banks[0].Filters))/50)
	}
	for count := len(specimens); ; count-- {
		some := evenly(specimens, count)
		cost = 0
		for _, s := range some {
			cost += perPixel * float64(s.picture.Width*s.picture.Height)
		}
		if cost <= pixels || count == 1 {
			l.Losses = &losses{Score: "NSS", On: counted(count, "image")}
			if len(some[0].masks) > 0 {
				l.Losses.Score, l.Losses.On = "average precision", "the busiest parts of "+l.Losses.On
			}
			return func(m *model.Model) float64 { return quickScore(m, some) }, cost
		}
	}
}
