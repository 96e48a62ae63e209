package report

import (
	"fmt"
	"html/template"
	"image/color"
	"slices"
	"strings"

	"gonum.org/v1/plot/plotter"

	"percept-ga/internal/figure"
	"percept-ga/model"
	"percept-ga/percept"
	"percept-ga/train"
)

// A chart is curves, and their legend.
type chart struct {
	Title, Meaning string
	SVG            template.HTML
	Legend         []swatch
}

// A swatch is a color, as in CSS, and its name.
type swatch struct{ Name, Color string }

func hex(c color.Color) string {
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}

// meanings says what each method's score and diversity are.
var meanings = map[model.Method][2]string{
	model.MethodClassic: {"The slides’ score plus the sparseness penalty, over the population.", "The share of genes in which two individuals differ."},
	model.MethodLayered: {"The squared error on each generation’s batches.", "One less the mean absolute cosine between the first layer’s filters."},
	model.MethodSparse:  {"Reconstruction error plus k times the coefficients, as a share of that with no code.", "One less the mean absolute cosine between the functions."},
}

// A series is one line to draw.
type series struct {
	name    string
	history []train.Progress
	value   func(train.Progress) float64
}

// charts returns a chart of scores and one of diversity for each method, since their units differ.
func charts(runs []*run) (all []chart, err error) {
	const mostCurves = 28
	best, mean := func(p train.Progress) float64 { return p.Best }, func(p train.Progress) float64 { return p.Mean }
	for _, method := range []model.Method{model.MethodLayered, model.MethodClassic, model.MethodSparse} {
		var scores, diversities []series
		for _, r := range runs {
			for _, history := range r.history {
				if r.Config.Method != method || len(scores) == mostCurves {
					continue
				}
				s := series{name: r.name, history: history, value: mean}
				if method == model.MethodClassic {
					s.value = best
				}
				if len(r.history) > 1 {
					s.name += ": " + history[0].Class
				}
				scores, diversities = append(scores, s), append(diversities, series{s.name, history, func(p train.Progress) float64 { return p.Diversity }})
			}
		}
		if len(scores) == 0 {
			continue
		}
		if h := scores[0].history; len(runs) == 1 && len(scores) == 1 {
			scores = []series{{"best", h, best}, {"mean", h, mean}, {"worst", h, func(p train.Progress) float64 { return p.Worst }}}
			diversities[0].name = ""
		}
		suffix := ""
		if slices.ContainsFunc(runs, func(r *run) bool { return r.Config.Method != method }) {
			suffix = ", " + string(method)
		}
		for i, lines := range [][]series{scores, diversities} {
			c, err := newChart([]string{"Training score", "Diversity"}[i]+suffix, strings.TrimSpace(meanings[method][i]+[]string{" Lower is better.", ""}[i]), lines)
			if err != nil {
				return nil, err
			}
			all = append(all, c)
		}
	}
	return all, nil
}

func newChart(title, meaning string, lines []series) (chart, error) {
	c, curves := chart{Title: title, Meaning: meaning}, make([]figure.Curve, len(lines))
	for i, s := range lines {
		curves[i].Color = percept.ColorOf(i)
		for _, p := range s.history {
			curves[i].Points = append(curves[i].Points, plotter.XY{X: float64(p.Generation), Y: s.value(p)})
		}
		if s.name != "" {
			c.Legend = append(c.Legend, swatch{s.name, hex(curves[i].Color)})
		}
	}
	svg, err := figure.Chart(curves)
	c.SVG = template.HTML(svg)
	return c, err
}
