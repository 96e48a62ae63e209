package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"

	"percept-ga/internal/files"
	"percept-ga/internal/table"
	"percept-ga/internal/text"
	"percept-ga/margin"
)

// The limits of a table.
const (
	MaxTableMegabytes = 256
	MaxTableClasses   = 1000
)

// A Table model classifies the rows of CSV files.
type Table struct {
	// Columns counts those of the training table. Class and Places are where the class and each feature are among them, from 0.
	Columns int   `json:"columns"`
	Class   int   `json:"class"`
	Places  []int `json:"places"`
	// Names has the features' names, if the table had a header.
	Names      []string           `json:"names,omitempty"`
	Classifier *margin.Classifier `json:"classifier"`
}

func (t *Table) check(classes int) error {
	if t.Classifier == nil || len(t.Classifier.Classes) != classes || t.Classifier.Features() != len(t.Places) || len(t.Places) == 0 || slices.Min(t.Places) < 0 || len(t.Names) > 0 && len(t.Names) != len(t.Places) {
		return errors.New("its columns do not fit its classifier")
	}
	return t.Classifier.Check()
}

func readTable(path string, names []string, note func(string)) (*table.Table, error) {
	content, err := text.Read(path, MaxTableMegabytes)
	if err != nil {
		return nil, err
	}
	t, err := table.Sniff(content, names...)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, remark := range t.Notes {
		note(remark)
	}
	return t, nil
}

// FitTable fits Margin Setting to a CSV file. Class is the name or the number,
// from 1, of the column of classes; if empty, that is the last. Note is told what was left out or filled in.
func FitTable(ctx context.Context, path, class string, o margin.Options, note func(string)) (*Model, error) {
	source, err := readTable(path, nil, note)
	if err != nil {
		return nil, err
	}
	t, err := fitTable(ctx, source, class, o, note)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &Model{Version: Version, Method: MethodMargin, Classes: t.Classifier.Classes, Table: t}, nil
}

// rowNumbers are the names that programs give to a first column that only numbers the rows.
var rowNumbers = []string{"", "id", "index", "unnamed: 0"}

var idName = regexp.MustCompile(`[ _.-]id$`)

func fitTable(ctx context.Context, source *table.Table, class string, o margin.Options, note func(string)) (*Table, error) {
	names := source.Names()
	column, isClass := len(names)-1, func(name string) bool { return slices.Contains(table.ClassNames, name) }
	if named := slices.IndexFunc(names, isClass); class == "" && named >= 0 && !isClass(names[column]) {
		note(fmt.Sprintf("the classes are taken from the column %q; to take the last, give --class %d", names[named], len(names)))
		column = named
	} else if class != "" {
		number, _ := strconv.Atoi(class)
		if column = cmp.Or(source.Column(strings.ToLower(class))+1, number) - 1; column < 0 || column >= len(names) {
			return nil, fmt.Errorf("no column is %q; give one of %q, or its number from 1", class, names)
		}
	}
	t := &Table{Columns: len(names), Class: column}
	for i, name := range names {
		switch {
		case i == column:
		case i == 0 && (slices.Contains(rowNumbers, name) || idName.MatchString(name)):
			note(fmt.Sprintf("the first column, %q, is taken to number the rows, and is left out", name))
		case source.Named && slices.Index(names, name) < i:
			return nil, fmt.Errorf("two columns are named %q; rename one", name)
		default:
			if t.Places = append(t.Places, i); source.Named {
				t.Names = append(t.Names, name)
			}
		}
	}
	if len(t.Places) == 0 {
		return nil, errors.New("it has no column of features beside the class; add one")
	}
	labels, err := takeLabels(source, column, note)
	if err != nil {
		return nil, err
	}
	x, err := features(source, t.Places, note)
	if err != nil {
		return nil, fmt.Errorf("%w, or if that column holds the classes, name it with --class", err)
	}
	t.Classifier, err = margin.Fit(ctx, x, labels, o)
	return t, err
}

// takeLabels returns the rows' classes, and drops the rows that have none.
func takeLabels(source *table.Table, column int, note func(string)) (labels []string, err error) {
	all := len(source.Rows)
	source.Rows = slices.DeleteFunc(source.Rows, func(r table.Row) bool { return table.IsMissingText(r.Cell(column)) })
	if len(source.Rows) < all {
		note(fmt.Sprintf("rows with no class are left out: %d", all-len(source.Rows)))
	}
	classes, spellings := map[string]bool{}, map[string]string{}
	for _, row := range source.Rows {
		label := row.Cell(column)
		if labels = append(labels, label); classes[label] {
			continue
		}
		if strings.Contains(label, "\n") {
			return nil, fmt.Errorf("line %d: the class has a line break; remove it", row.Line)
		}
		spelling := files.Fold(label)
		if number, err := strconv.ParseFloat(label, 64); err == nil {
			spelling = fmt.Sprint(number)
		}
		if other, ok := spellings[spelling]; ok {
			note(fmt.Sprintf("line %d: %q and %q are taken as two classes; if they are one, spell them alike", row.Line, label, other))
		}
		classes[label], spellings[spelling] = true, label
	}
	const fewClasses = 30
	if len(classes) == 0 {
		return nil, fmt.Errorf("%s is empty; fill in each row's class, or name another column with --class", source.Names()[column])
	}
	if len(classes) > min(MaxTableClasses, max(len(labels)/2, fewClasses)) {
		return nil, fmt.Errorf("%s has %d different values in %d rows, so it does not hold classes (of which the limit is %d); name the column that does with --class",
			source.Names()[column], len(classes), all, MaxTableClasses)
	}
	return labels, nil
}

func features(source *table.Table, places []int, note func(string)) (mat.Matrix, error) {
	columns, err := source.Numbers(places...)
	if err != nil {
		return nil, err
	}
	values, missing := slices.Concat(columns...), 0
	for _, value := range values {
		if math.IsNaN(value) {
			missing++
		}
	}
	if missing > 0 {
		note(fmt.Sprintf("missing values are taken as their column's median in training: %d", missing))
	}
	return mat.NewDense(len(places), len(source.Rows), values).T(), nil
}
