package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
)

var errNoRows = errors.New("it has no rows of numbers; give a CSV table with a row for each case")

// Sniff reads a table that is mostly numbers, and may or may not have a header.
// Without one, the columns are named "column 1" and so on.
func Sniff(content []byte) (*Table, error) {
	content = withLineFeeds(content)
	var best layout
	// On a tie the earlier wins, since a comma may be a decimal mark, and a space part of a name.
	for _, separator := range "\t;|, " {
		if l := tryLayout(content, separator); l.merit > best.merit {
			best = l
		}
	}
	if best.merit == 0 {
		return nil, errNoRows
	}
	t, reader := &Table{separator: best.separator, padded: best.padded}, newReader(content, best.separator)
	for range best.above {
		_, _ = reader.Read() // tryLayout has read these
	}
	for i := range best.padded {
		t.header = append(t.header, fmt.Sprint("column ", i+1))
	}
	if err := t.readRows(reader); err != nil {
		return nil, err
	}
	if t.Named = t.startsWithNames() || t.startsWithSeries(); t.Named {
		first := t.Rows[0].Cells
		t.header, t.Rows = normalized(slices.Clone(first)), slices.DeleteFunc(t.Rows, func(r Row) bool { return slices.Equal(r.Cells, first) })
		for t.startsWithNames() {
			t.Rows = t.Rows[1:] // of units, say
		}
	}
	return t, t.checkWidths()
}

// A layout is how the top of a file reads with one separator.
type layout struct {
	separator rune
	// above counts the records above the table, and padded the cells of a row, empty ones too.
	above, padded int
	// merit is the share of the file's cells that are numbers, in rows of the usual width.
	merit float64
}

func tryLayout(content []byte, separator rune) layout {
	const enough = 4 * titleRows
	reader, l := newReader(content, separator), layout{separator: separator}
	var records [][]string
	rows, numbers, cells := map[int]int{}, map[int]int{}, 0
	for len(records) < enough {
		record, err := reader.Read()
		if err != nil {
			break
		}
		records, cells = append(records, record), cells+len(trimmed(record))
		if count := countNumbers(record); count > 0 {
			rows[len(record)]++
			if numbers[len(record)] += count; rows[len(record)] > rows[l.padded] {
				l.padded = len(record)
			}
		}
	}
	if l.merit = float64(numbers[l.padded]) / float64(max(cells, 1)); l.padded == 1 {
		l.merit /= 4 // any separator that is absent gives one column
	}
	first := slices.IndexFunc(records, func(record []string) bool {
		return countNumbers(record) > 0 && (len(record) == l.padded && 3*countNumbers(record) >= len(trimmed(record)) || countNumbers(record) == len(record))
	})
	if first < 0 {
		first = slices.IndexFunc(records, func(record []string) bool { return len(record) == l.padded && countNumbers(record) > 0 })
	}
	// The table takes in the last row above its numbers, unless that is a title, and any full rows just above that.
	l.above = first
	for row := first - 1; row >= 0; row-- {
		filled, enough := len(trimmed(records[row])), min(2, l.padded)
		if l.above < first {
			enough = max(len(trimmed(records[first])), 2)
		}
		if filled >= enough && len(records[row]) >= l.padded-1 {
			l.above = row
		} else if filled > 0 || l.above < first {
			break
		}
	}
	return l
}

func countNumbers(cells []string) (count int) {
	for _, cell := range cells {
		if isNumber(cell) {
			count++
		}
	}
	return count
}

// startsWithNames reports whether the first row has mostly names where the others have numbers.
func (t *Table) startsWithNames() bool {
	if len(t.Rows) < 2 {
		return false
	}
	first, below, names := t.Rows[0].Cells, t.Rows[1:min(len(t.Rows), titleRows)], 0
	for i, cell := range first {
		if !isNumber(cell) && !isMissing(cell) && slices.ContainsFunc(below, func(r Row) bool { return isNumber(r.Cell(i)) }) {
			names++
		}
	}
	return names > countNumbers(first)
}

// startsWithSeries reports whether the first row names columns by 0, 1, 2 and on, or by
// rising numbers such as wavelengths. The last name is then no class's.
func (t *Table) startsWithSeries() bool {
	if len(t.Rows) <= 10 {
		return false
	}
	first, below, rising := t.Rows[0].Cells, t.Rows[1:], []float64{}
	for _, cell := range first {
		if value, _ := parseNumber(cell, false); isNumber(cell) {
			rising = append(rising, value)
		}
	}
	last := len(first) - 1
	return len(rising) > 2 && slices.IsSorted(rising) && len(slices.Compact(slices.Clone(rising))) == len(rising) &&
		(len(rising) < len(first) || rising[0] == 0 && rising[last] == float64(last)) &&
		!slices.ContainsFunc(below, func(r Row) bool { return r.Cell(last) == first[last] })
}

// checkWidths drops the columns at the end that are empty, and refuses rows that stop short.
func (t *Table) checkWidths() error {
	if len(t.Rows) == 0 {
		return errNoRows
	}
	width := 0
	for _, row := range t.Rows {
		width = max(width, len(row.Cells))
	}
	if t.Named && width > len(t.header) {
		return fmt.Errorf("its rows have %d cells, but the header names %d; name every column", width, len(t.header))
	}
	if !t.Named {
		t.header = t.header[:width]
	}
	for _, row := range t.Rows {
		if row.padded < width {
			return fmt.Errorf("line %d has %d cells, and the others have %d; complete the line, or remove it", row.Line, row.padded, width)
		}
	}
	return nil
}

// Names returns the columns' names, in lower case.
func (t *Table) Names() []string { return t.header }

// Padded returns the number of columns, counting the empty ones at the end.
func (t *Table) Padded() int { return t.padded }

func newReader(content []byte, separator rune) *csv.Reader {
	reader := csv.NewReader(bytes.NewReader(content))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace, reader.LazyQuotes = separator, -1, separator != '\t', true
	return reader
}
