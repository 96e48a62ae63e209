// Package table reads columns from CSV files as spreadsheets save them.
package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
)

// titleRows is how many rows may stand above the header.
const titleRows = 50

// A Table is the rows below a header. Empty rows and repeats of the header are left out.
type Table struct {
	Rows []Row
	// Named says that the file has a header.
	Named bool
	// Notes say what Sniff had to judge, and EmptyLines has the rows of separators alone that lie between others.
	Notes      []string
	EmptyLines []int

	header    []string
	separator rune
	padded    int
}

// A Row is the cells of one record, and the line of the file on which it starts.
type Row struct {
	Line  int
	Cells []string
	// padded counts the cells, with the empty ones at the end.
	padded int
}

// ErrNoHeader marks a file in which Parse finds no header.
var ErrNoHeader = errors.New("no row names the columns")

// Parse finds the first row that has, for each required column, one of that
// column's names, with any usual separator. It reads the rows below it.
func Parse(content []byte, required ...[]string) (*Table, error) {
	content = withLineFeeds(content)
	for _, separator := range ",;\t| " {
		reader := newReader(content, separator)
		for range titleRows + 1 {
			cells, err := reader.Read()
			if errors.Is(err, io.EOF) {
				break
			}
			t := &Table{Named: true, header: normalized(cells), separator: separator}
			if slices.ContainsFunc(required, func(names []string) bool { return t.Find(names...) < 0 }) {
				continue
			}
			for _, names := range required {
				if column := t.Find(names...); slices.Contains(t.header[column+1:], t.header[column]) {
					line, _ := reader.FieldPos(0)
					return nil, fmt.Errorf("line %d: two columns are named %q; rename one", line, t.header[column])
				}
			}
			return t, t.readRows(reader)
		}
	}
	return nil, ErrNoHeader
}

// Bare returns a name in lower case, with only its letters and digits.
func Bare(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Find returns the index of the column with the first of some bare names that any has, or -1.
func (t *Table) Find(names ...string) int {
	for _, name := range names {
		if i := slices.IndexFunc(t.header, func(written string) bool { return Bare(written) == name }); i >= 0 {
			return i
		}
	}
	return -1
}

func withLineFeeds(content []byte) []byte {
	return bytes.ReplaceAll(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
}

func (t *Table) readRows(reader *csv.Reader) error {
	var empty []int
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		line, _ := reader.FieldPos(0)
		padded := len(cells)
		switch cells = trimmed(cells); {
		case len(cells) == 0 && padded > 1 && len(t.Rows) > 0:
			empty = append(empty, line)
		case len(cells) == 0 || slices.EqualFunc(cells, t.header, strings.EqualFold):
		case slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(cell, "\n") && strings.ContainsRune(cell, t.separator) }):
			return fmt.Errorf("line %d opens a quote that takes in the lines below; close it, or remove the line break", line)
		case len(cells) > len(t.header):
			return fmt.Errorf("line %d has %d cells, but the table has %d columns; give every line as many, and quote values that hold %q",
				line, len(cells), len(t.header), t.separator)
		default:
			t.Rows = append(t.Rows, Row{Line: line, Cells: cells, padded: padded})
			t.EmptyLines, empty = append(t.EmptyLines, empty...), nil
		}
	}
}

// trimmed drops the spaces round each cell, and empty cells at the end.
func trimmed(cells []string) []string {
	end := 0
	for i := range cells {
		if cells[i] = strings.TrimSpace(cells[i]); cells[i] != "" {
			end = i + 1
		}
	}
	return cells[:end]
}

func normalized(cells []string) []string {
	for i := range cells {
		cells[i] = strings.ToLower(cells[i])
	}
	return trimmed(cells)
}

// Column returns the index of the column with a lower-case name, or -1.
func (t *Table) Column(name string) int { return slices.Index(t.header, name) }

// Cell returns the row's value in a column, which is empty if there is none.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}
