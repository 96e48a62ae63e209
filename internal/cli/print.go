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
		if len(e.Subjects) > 0 {
			subjects, others := map[string]any{}, scoresByName(e.Others)
			for _, s := range e.Subjects {
				own := object(s.Scores)
				if own["images"] = s.Images; others[s.Name] != nil {
					own["others"] = object(others[s.Name])
				}
				subjects[s.Name] = own
			}
			line["subjects"] = subjects
		}
		if len(e.Others) > 0 {
			line["others"] = object(metric.Mean(e.OthersByImage))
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
			rows.WriteString(cell(scores, column.Name))
		}
	}
	for i, e := range evaluations {
		row(names[i], e.Images, e.Scores)
		for class := 0; len(e.Classes) > 1 && class < len(e.Classes); class++ {
			row("  "+e.Classes[class], e.Images, e.ByClass[class])
		}
	}
	if others := metric.Mean(evaluations[0].OthersByImage); len(others) > 0 {
		row("(other subjects)", evaluations[0].Images, others)
	}
	return a.printTable(rows.String() + "\n")
}

func cell(scores metric.Scores, name string) string {
	if value := scores.Get(name); !math.IsNaN(value) {
		return fmt.Sprintf("\t%.3f", value)
	}
	return "\t-"
}

func scoresByName(subjects []metric.Subject) map[string]metric.Scores {
	scores := map[string]metric.Scores{}
	for _, s := range subjects {
		scores[s.Name] = s.Scores
	}
	return scores
}

// printSubjects prints a row for each subject, with each model's scores, and then those of the other subjects' fixations.
func (a *app) printSubjects(names []string, evaluations []model.Evaluation) error {
	if len(evaluations[0].Subjects) < 2 {
		return nil
	}
	var rows strings.Builder
	rows.WriteString("\n\t\t" + strings.Join(names, "\t\t") + "\t\tothers\t\nsubject\timages" + strings.Repeat("\tnss\tauc", len(names)+1) + "\n")
	others := scoresByName(evaluations[0].Others)
	for i, s := range evaluations[0].Subjects {
		fmt.Fprintf(&rows, "%s\t%d", strings.Join(strings.Fields(s.Name), " "), s.Images)
		for _, e := range evaluations {
			rows.WriteString(cell(e.Subjects[i].Scores, "nss") + cell(e.Subjects[i].Scores, "auc"))
		}
		rows.WriteString(cell(others[s.Name], "nss") + cell(others[s.Name], "auc") + "\n")
	}
	return a.printTable(rows.String())
}

// printTable lines up rows of cells that tabs separate.
func (a *app) printTable(rows string) error {
	table := tabwriter.NewWriter(a.out, 0, 0, 2, ' ', 0)
	_, err := table.Write([]byte(rows))
	return errors.Join(err, table.Flush())
}
