package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"text/tabwriter"

	"percept-ga/dataset"
	"percept-ga/metric"
	"percept-ga/model"
)

type evalCommand struct {
	Paths []string     `arg:"" name:"model... data" help:"Model files or run folders, and then a folder of labelled images."`
	JSON  bool         `help:"Print a line of JSON for each model."`
	Sigma float64      `placeholder:"0.03" help:"Width of the fixation density for cc, as a share of the long side."`
	Flags predictFlags `embed:""`
}

func (*evalCommand) Help() string { return "Example:\n\n\tpercept-ga eval run other-run other-photos" }

func (e *evalCommand) Run(a *app) error {
	options, err := e.Flags.options()
	if err != nil {
		return err
	}
	if len(e.Paths) < 2 {
		return usageError{errors.New("eval needs one or more models, and then a folder of labelled images")}
	}
	names := e.Paths[:len(e.Paths)-1]
	models := make([]*model.Model, len(names))
	for i, name := range names {
		if models[i], err = model.Load(name); err != nil {
			return err
		}
	}
	set, err := dataset.Open(e.Paths[len(names)])
	if err != nil {
		return err
	}
	evaluations := make([]model.Evaluation, len(models))
	for i, m := range models {
		if evaluations[i], err = m.Evaluate(set, model.EvalOptions{Options: options, Sigma: e.Sigma}); err != nil {
			return err
		}
	}
	for _, note := range evaluations[0].Notes {
		a.log.Warn().Msg(note)
	}
	if e.JSON {
		return a.printScoresJSON(names, evaluations)
	}
	return a.printScores("model", names, evaluations)
}

func (a *app) printScoresJSON(names []string, evaluations []model.Evaluation) error {
	object := func(scores metric.Scores) map[string]any {
		fields := map[string]any{}
		for _, score := range scores {
			fields[score.Name] = rounded(score.Value)
		}
		return fields
	}
	for i, e := range evaluations {
		line, classes := object(e.Scores), map[string]any{}
		line["model"], line["images"] = names[i], e.Images
		for class, name := range e.Classes {
			classes[name] = object(e.ByClass[class])
		}
		if len(classes) > 1 {
			line["classes"] = classes
		}
		if err := json.NewEncoder(a.out).Encode(line); err != nil {
			return err
		}
	}
	return nil
}

// printScores prints a table with a row for each evaluation, and for each class where there are several.
func (a *app) printScores(heading string, names []string, evaluations []model.Evaluation) error {
	columns := evaluations[0].Scores
	var rows strings.Builder
	rows.WriteString(heading + "\timages")
	for _, column := range columns {
		rows.WriteString("\t" + column.Name)
	}
	row := func(name string, images int, scores metric.Scores) {
		fmt.Fprintf(&rows, "\n%s\t%d", name, images)
		for _, column := range columns {
			if value := scores.Get(column.Name); math.IsNaN(value) {
				rows.WriteString("\t-")
			} else {
				fmt.Fprintf(&rows, "\t%.3f", value)
			}
		}
	}
	for i, e := range evaluations {
		row(names[i], e.Images, e.Scores)
		for class := 0; len(e.Classes) > 1 && class < len(e.Classes); class++ {
			row("  "+e.Classes[class], e.Images, e.ByClass[class])
		}
	}
	return a.printTable(rows.String() + "\n")
}

// printTable lines up rows of cells that tabs separate.
func (a *app) printTable(rows string) error {
	table := tabwriter.NewWriter(a.out, 0, 0, 2, ' ', 0)
	_, err := table.Write([]byte(rows))
	return errors.Join(err, table.Flush())
}
