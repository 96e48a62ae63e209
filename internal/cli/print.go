package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"text/tabwriter"

	"percept-ga/metric"
	"percept-ga/model"
)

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
