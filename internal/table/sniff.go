package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

var errNoRows = errors.New("it has no rows of numbers; give a CSV table with a row for each case")

// Sniff reads a table that is mostly numbers, and may or may not have a header.
// Without one, the columns are named "column 1" and so on. A first row with all the given names is a header.
func Sniff(content []byte, names ...string) (*Table, error) {
	content = bytes.TrimPrefix(withLineFeeds(content), []byte("# ")) // as NumPy starts a header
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
	if len(t.Rows) == 0 {
		return nil, errNoRows
	}
	first := normalized(slices.Clone(t.Rows[0].Cells))
	known := len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(first, name) })
	if t.Named = known || t.startsWithNames() || t.startsWithSeries(); t.Named {
		t.takeHeader()
	}
	return t, t.checkWidths()
}

func (t *Table) takeHeader() {
	first := t.Rows[0]
	t.header, t.Rows = normalized(slices.Clone(first.Cells)), slices.DeleteFunc(t.Rows, func(r Row) bool { return slices.Equal(r.Cells, first.Cells) })
	if countNumbers(first.Cells) > 0 {
		t.Notes = append(t.Notes, fmt.Sprintf("line %d is taken as the header, though it has numbers", first.Line))
	}
	if first.padded == t.padded-1 && first.padded == len(t.header) && !slices.ContainsFunc(t.Rows, func(r Row) bool { return len(r.Cells) < t.padded }) {
		t.header = slices.Insert(t.header, 0, "") // R gives its row names no name
	}
	for t.startsWithNames() && countNumbers(t.Rows[0].Cells) == 0 {
		t.Notes, t.Rows = append(t.Notes, fmt.Sprintf("line %d is taken to hold units, and is left out", t.Rows[0].Line)), t.Rows[1:]
	}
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
	const mostRecords = 4 * titleRows
	reader, l := newReader(content, separator), layout{separator: separator}
	var records [][]string
	rows, numbers, cells := map[int]int{}, map[int]int{}, 0
	for len(records) < mostRecords {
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
	first, below, rising := t.Rows[0].Cells, t.Rows[1:], []float64{}
	for _, cell := range first {
		if value, _ := parseNumber(cell, false); isNumber(cell) {
			rising = append(rising, value)
		}
	}
	last, counting := len(first)-1, len(rising) > 2 && rising[0] == 0 && slices.Contains(first, strconv.Itoa(len(rising)-1)) && slices.Max(rising) == float64(len(rising)-1)
	named := !isNumber(first[last]) && !isMissing(first[last]) && len(rising) > 2 && len(below) >= 10 ||
		slices.ContainsFunc(first, func(cell string) bool {
			return slices.Contains(ClassNames, strings.ToLower(cell)) && !slices.ContainsFunc(below, func(r Row) bool { return slices.Contains(r.Cells, cell) })
		})
	return (counting || named) && len(below) > 0 && slices.IsSorted(rising) && len(slices.Compact(slices.Clone(rising))) == len(rising) &&
		!slices.ContainsFunc(below, func(r Row) bool { return r.Cell(last) == first[last] })
}

// ClassNames are the names that leave no doubt which column holds the classes.
var ClassNames = []string{"class", "label", "target"}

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
