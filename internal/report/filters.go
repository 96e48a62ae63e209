package report

import (
	"context"
	"fmt"
	"html/template"
	"math"
	"strings"

	"percept-ga/internal/figure"
	"percept-ga/internal/parallel"
	"percept-ga/model"
)

// A filterList is a card for each of a model's filters, up to maxCards.
type filterList struct {
	Sets []cardSet
	// Omitted counts the filters with no card, and Unmeasured those with no loss.
	Omitted, Unmeasured int
	Layered, Sparse     bool
	Losses              *losses
}

const maxCards = 400

type cardSet struct {
	Name string
	// Deep says that the filters read other filters' maps, and are best folded away.
	Deep bool
	// Loss is that of a whole deep layer.
	Loss  *estimate
	Cards []card
}

type card struct {
	Number                   int
	Weights, Genes, Spectrum template.URL
	Orientation, Period      string
	Colors                   []swatch
	// Loss is what the score loses without it, and Bar is that as a percentage of the greatest.
	Loss *estimate
	Bar  float64
}

func listFilters(ctx context.Context, r *run, specimens []specimen, o Options) *filterList {
	sets := r.model.Filters()
	if len(sets) == 0 {
		return nil
	}
	list, room := &filterList{Layered: r.model.Layered != nil, Sparse: r.model.Sparse != nil}, maxCards
	for i, set := range sets {
		shown := min(len(set.Filters), room)
		if list.Omitted, room = list.Omitted+len(set.Filters)-shown, room-shown; shown > 0 {
			sets[i].Filters = set.Filters[:shown]
			list.Sets = append(list.Sets, cardSet{Name: strings.Replace(set.Name, "-", " ", 1), Deep: set.Filters[0].Pattern.Side == 0, Cards: make([]card, shown)})
		}
	}
	parallel.Each(parallel.Threads(o.Threads), len(list.Sets), func(_, set int) {
		for i, f := range sets[set].Filters {
			list.Sets[set].Cards[i] = newCard(i+1, f)
		}
	})
	if r.model.LearnsFilters() && len(specimens) > 0 {
		list.measure(ctx, r, specimens, o)
	}
	return list
}

func newCard(number int, f model.Filter) card {
	c := card{Number: number, Weights: drawing(figure.Weights(f))}
	if len(f.Genes) > 0 {
		c.Genes = drawing(figure.Genes(f))
	}
	if f.Pattern.Side == 0 {
		return c
	}
	t := figure.Tune(f)
	c.Spectrum, c.Orientation, c.Period = drawing(t.Spectrum), "no orientation", "even field"
	if angle := t.Orientation(); angle != "" {
		c.Orientation = fmt.Sprintf("%s (%.1f)", angle, t.Selectivity)
	}
	if !math.IsInf(t.Period, 0) {
		c.Period = fmt.Sprintf("period %.0f px", t.Period)
	}
	for _, hue := range t.Colors {
		c.Colors = append(c.Colors, swatch{hue.Name, hex(hue.Color)})
	}
	return c
}
