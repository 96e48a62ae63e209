package table

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	// either is a number such as 1,234, whose mark may be decimal or may group thousands.
	either = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}[.,]\d{3}$`)
	// grouped is a number whose thousands are set apart, once its decimal mark is a point.
	grouped = regexp.MustCompile(`^[+-]?\d{1,3}([, '\x{a0}\x{202f}]\d{3})+(\.\d*)?$`)

	ungroup   = strings.NewReplacer(",", "", " ", "", "'", "", "\u00a0", "", "\u202f", "")
	swapMarks = strings.NewReplacer(",", ".", ".", ",")
	missing   = []string{"", "na", "n/a", "#n/a", "nan", "null", "none", ".", "-", "?"}
)

// Numbers returns some columns as numbers, by column and row. A missing value
// is NaN. The columns share one decimal mark, a point or a comma.
func (t *Table) Numbers(columns ...int) ([][]float64, error) {
	decimalComma, err := t.hasDecimalComma(columns)
	if err != nil {
		return nil, err
	}
	numbers := make([][]float64, len(columns))
	for i := range numbers {
		numbers[i] = make([]float64, len(t.Rows))
	}
	for r, row := range t.Rows {
		for i, column := range columns {
			var ok bool
			if numbers[i][r], ok = parseNumber(row.Cell(column), decimalComma); !ok {
				return nil, fmt.Errorf("line %d: %s is %q, which is not a number like the others; correct it or remove the line",
					row.Line, t.header[column], row.Cell(column))
			}
		}
	}
	return numbers, nil
}

// hasDecimalComma goes by the first value that can be read only one way.
func (t *Table) hasDecimalComma(columns []int) (bool, error) {
	var doubt error
	for _, row := range t.Rows {
		for _, column := range columns {
			cell := row.Cell(column)
			mark := strings.LastIndexAny(cell, ".,")
			switch {
			case mark < 0 || len(cell) == 1:
			case !either.MatchString(cell):
				return cell[mark] == ',', nil
			case doubt == nil && (cell[mark] == ',' || t.separator == ';'):
				doubt = fmt.Errorf("line %d: %q may be a decimal or thousands; save the file with no thousands separator, and not with exactly 3 decimals", row.Line, cell)
			}
		}
	}
	return false, doubt
}

func isMissing(cell string) bool {
	return (cell == "" || cell[0] < '0' || cell[0] > '9') && slices.Contains(missing, strings.ToLower(cell))
}

// IsMissingText reports whether a cell of text is empty. "None" and "-" may be meant there.
func IsMissingText(cell string) bool {
	return isMissing(cell) && !strings.EqualFold(cell, "none") && cell != "-"
}

// isNumber reports whether a cell is a number with either decimal mark.
func isNumber(cell string) bool {
	cell = strings.TrimSpace(cell)
	_, withPoint := parseNumber(cell, false)
	_, withComma := parseNumber(cell, true)
	return (withPoint || withComma) && !isMissing(cell)
}

func parseNumber(cell string, decimalComma bool) (float64, bool) {
	if isMissing(cell) {
		return math.NaN(), true
	}
	if decimalComma {
		cell = swapMarks.Replace(cell)
	}
	cell = strings.Replace(cell, "−", "-", 1)
	value, err := strconv.ParseFloat(cell, 64)
	if err != nil && grouped.MatchString(cell) {
		value, err = strconv.ParseFloat(ungroup.Replace(cell), 64)
	}
	return value, err == nil && !math.IsInf(value, 0)
}
