package report

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"percept-ga/dataset"
	"percept-ga/metric"
	"percept-ga/model"
	"percept-ga/train"
)

// A scoreTable sets the runs beside the built-in models.
type scoreTable struct {
	Folder        string
	Classes       int
	Images, Total int
	// Training says that the first run learned from any of these images.
	Training bool
	// Columns names the scores. The first is drawn, and is what differences are taken in.
	Columns []string
	Rows    []*scoreRow
	// Folds has the first run's means over its folds.
	Folds metric.Scores
}

type scoreRow struct {
	Name                 string
	Run, Training, Draft bool
	Cells                []estimate
	// Difference is from the first row, image by image.
	Difference *estimate
	// Bar is the first cell's low end, value and high end, as percentages.
	Bar [3]float64
}

// An estimate is a value, and the margin of its 95% interval or NaN.
type estimate struct{ Value, Margin float64 }

func newEstimate(values []float64) (e estimate) {
	e.Value, e.Margin = metric.Interval(values)
	return e
}

func (e estimate) HasMargin() bool { return !math.IsNaN(e.Margin) }

// columns has the scores to show for a task. The first is defined for each image.
var columns = map[dataset.Task][]string{dataset.Masks: {"ap_image", "hit", "ap", "f1"}, dataset.Fixations: {"nss", "auc", "sauc", "cc"}}

// score tries every run that fits the images, and the built-in models. Images with no labels give no table.
func (t *testImages) score(runs []*run, note func(string)) (*scoreTable, error) {
	if t.set.Task == dataset.None {
		return nil, nil
	}
	var models []*model.Model
	runs = slices.DeleteFunc(slices.Clone(runs), func(r *run) bool {
		fits := r.model != nil
		if fits && !r.model.IsBottomUp() {
			own, err := t.set.For(r.model.Classes)
			fits = err == nil && len(own.Classes) == len(t.set.Classes)
		}
		if fits {
			models = append(models, r.model)
		} else {
			note(r.name + " is not scored, since it has no model yet, or one of other classes")
		}
		return !fits
	})
	for _, method := range model.BuiltIns {
		models = append(models, model.BuiltIn(method))
	}
	all, err := model.Compare(models, t.set, model.EvalOptions{Options: model.Options{Threads: t.Threads}, Agreement: true})
	if err != nil {
		return nil, err
	}
	t.scores = all[0]
	table := &scoreTable{Folder: shortPath(t.set.Folder), Images: len(t.set.Samples), Total: len(t.whole.Samples), Classes: len(t.set.Classes), Columns: columns[t.set.Task], Folds: runs[0].foldScores}
	for i, r := range runs {
		r.row = &scoreRow{Name: r.name, Run: true, Draft: !r.finished}
		learned, err := train.LearnedFrom(r.Folder, t.whole)
		if r.row.Training = err != nil || len(learned) > 0; err != nil {
			note(r.name + " has no sound checkpoint to say what it learned from, so its scores count as training scores")
		} else if r.row.Training && len(learned) < table.Total {
			note(fmt.Sprintf("%s learned from %d of the %d images of %s, such as %s; remove those for fair scores", r.name, len(learned), table.Total, table.Folder, learned[0]))
		}
		table.add(r.row, all[i], t.scores)
	}
	for i, method := range model.BuiltIns {
		table.add(&scoreRow{Name: string(method)}, all[len(runs)+i], t.scores)
	}
	if others := t.scores.OthersByImage; len(t.scores.Others) > 0 {
		table.add(&scoreRow{Name: "the other subjects"}, model.Evaluation{ByImage: others}, t.scores)
	}
	table.Training = table.Rows[0].Training
	table.drawBars()
	return table, nil
}

func (s *scoreTable) add(row *scoreRow, e, first model.Evaluation) {
	byImage := func(e model.Evaluation, name string) (values []float64) {
		for _, scores := range e.ByImage {
			values = append(values, scores.Get(name))
		}
		return values
	}
	for _, name := range s.Columns {
		cell := newEstimate(byImage(e, name))
		if math.IsNaN(cell.Value) {
			cell.Value = e.Scores.Get(name) // it pools the images, and has no interval
		}
		row.Cells = append(row.Cells, cell)
	}
	if differences := byImage(e, s.Columns[0]); len(s.Rows) > 0 {
		floats.Sub(differences, byImage(first, s.Columns[0]))
		row.Difference = new(newEstimate(differences))
	}
	s.Rows = append(s.Rows, row)
}

func (s *scoreTable) drawBars() {
	span := func(e estimate) [3]float64 {
		if !e.HasMargin() {
			e.Margin = 0
		}
		return [3]float64{max(e.Value-e.Margin, 0), max(e.Value, 0), max(e.Value+e.Margin, 0)}
	}
	top := 1.0
	for _, row := range s.Rows {
		top = max(top, span(row.Cells[0])[2])
	}
	for i, row := range s.Rows {
		for j, value := range span(row.Cells[0]) {
			s.Rows[i].Bar[j] = math.Round(1000*value/top) / 10
		}
	}
}
