package model

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"

	"percept-ga/internal/table"
)

// Read returns the features of each row of a CSV file. Columns are matched by
// name if both tables have a header, and otherwise by place, with or without the class.
func (t *Table) Read(path string, note func(string)) (x mat.Matrix, err error) {
	source, err := readTable(path, t.Names, note)
	if err != nil {
		return nil, err
	}
	places, err := t.placesIn(source)
	if err == nil {
		x, err = features(source, places, note)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if t.noteStrangeColumns(x, source, places, note); len(source.EmptyLines) > 0 {
		note(fmt.Sprintf("empty rows get no label: %d, from line %d on", len(source.EmptyLines), source.EmptyLines[0]))
	}
	values := make([]float64, len(places))
	for r, row := range source.Rows {
		if !slices.ContainsFunc(mat.Row(values, r, x), func(value float64) bool { return !math.IsNaN(value) }) {
			note(fmt.Sprintf("line %d has no values, and still gets label number %d; if it holds units or nothing, remove it", row.Line, r+1))
			break
		}
	}
	return x, nil
}

func (t *Table) placesIn(source *table.Table) (places []int, err error) {
	if source.Named && len(t.Names) > 0 {
		for _, name := range t.Names {
			place := source.Column(name)
			if place < 0 || slices.Contains(source.Names()[place+1:], name) {
				return nil, fmt.Errorf("it must have one column named %q; the model takes %q", name, t.Names)
			}
			places = append(places, place)
		}
		return places, nil
	}
	first := 0
	if slices.Contains(rowNumbers, source.Names()[0]) {
		first = 1
	}
	for _, width := range []int{source.Padded() - first, len(source.Names()) - first} {
		for i, place := range t.Places {
			if width == len(t.Places) {
				places = append(places, first+i)
			} else if width == t.Columns {
				places = append(places, first+place)
			}
		}
		if width == t.Columns {
			return places, t.checkClasses(source, first+t.Class)
		}
		if places != nil {
			return places, nil
		}
	}
	return nil, fmt.Errorf("it has %d columns; give the model's %d features, or all %d columns that it was fitted on", len(source.Names()), len(t.Places), t.Columns)
}

// checkClasses refuses a table whose spare column is not the class, since its features would then be shifted.
func (t *Table) checkClasses(source *table.Table, column int) error {
	var stranger *table.Row
	for i, row := range source.Rows {
		if slices.Contains(t.Classifier.Classes, row.Cell(column)) {
			return nil
		}
		if _, err := strconv.ParseFloat(strings.Replace(row.Cell(column), ",", ".", 1), 64); err == nil && stranger == nil && !table.IsMissingText(row.Cell(column)) {
			stranger = &source.Rows[i]
		}
	}
	if stranger == nil {
		return nil
	}
	return fmt.Errorf("line %d: column %d should be the class, but has %q and none of the model's; give the %d features alone, in their order",
		stranger.Line, column+1, stranger.Cell(column), len(t.Places))
}

// noteStrangeColumns tells of features whose values are mostly nowhere near those of training.
func (t *Table) noteStrangeColumns(x mat.Matrix, source *table.Table, places []int, note func(string)) {
	s := t.Classifier.Scaling
	for i, place := range places {
		far := 0
		for _, value := range mat.Col(nil, i, x) {
			if math.Abs((value-s.Offset[i])*s.Scale[i]-0.5) > 1.5 {
				far++
			}
		}
		if 2*far > len(source.Rows) {
			note(fmt.Sprintf("most values of %s lie far outside those of training; check its unit, and the order of the columns", source.Names()[place]))
		}
	}
}
