package kernel

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/gonum"

	"percept-ga/internal/kernel/layout"
)

// Columns is the number of which a Product's columns must be a multiple.
const Columns = layout.Columns

// An Offsets is where a row or a run starts in A, and in C or B.
type Offsets = struct{ A, Other int32 }

// A Product is the shape of a product of float matrices that may lie scattered in memory:
//
//	c[row.Other + n] = Σ over runs and k of a[row.A + run.A + k·stepA] × b[run.Other + k·stepB + n]
//
// With the right tables that is a convolution, or either of its gradients.
// Every kernel adds the terms in that order with fused multiply-adds, so all give the same bits.
type Product struct {
	rows, runs             []Offsets
	terms, stepA, stepB    int
	columns                int
	reachA, reachB, reachC int
}

// NewProduct returns the shape with the given number of terms in each run. No two rows may share their place in c.
func NewProduct(rows, runs []Offsets, terms, stepA, stepB, columns int) *Product {
	if terms < 1 || columns < 1 || columns%Columns != 0 {
		panic("kernel: a product needs terms, and whole vectors of columns")
	}
	rowA, rowC := farthest(rows)
	runA, runB := farthest(runs)
	// The last row repeats to fill its block. A block is read before any of it is written, so that is harmless.
	spare := (layout.Rows - len(rows)%layout.Rows) % layout.Rows
	return &Product{
		rows: slices.Concat(rows, slices.Repeat(rows[len(rows)-1:], spare)), runs: runs[:len(runs):len(runs)],
		terms: terms, stepA: stepA, stepB: stepB, columns: columns,
		reachA: rowA + runA + (terms-1)*stepA + 1, reachB: runB + (terms-1)*stepB + columns, reachC: rowC + columns,
	}
}

func farthest(table []Offsets) (a, other int) {
	for _, at := range table {
		if at.A < 0 || at.Other < 0 {
			panic("kernel: an offset is negative")
		}
		a, other = max(a, int(at.A)), max(other, int(at.Other))
	}
	return a, other
}

// Dense returns the shape of c = a·b for matrices in row order, or of c = aᵀ·b if transposed.
func Dense(rows, terms, columns int, transposed bool) *Product {
	perRow, perTerm := terms, 1
	if transposed {
		perRow, perTerm = 1, rows
	}
	table := make([]Offsets, rows)
	for i := range table {
		table[i] = Offsets{int32(i * perRow), int32(i * columns)}
	}
	return NewProduct(table, []Offsets{{}}, terms, perTerm, columns, columns)
}

// An Extra is what else goes into a product's result.
type Extra struct {
	// Bias has a value for each column, and Addend is laid out as c is, and may be c. Either may be nil.
	Bias, Addend []float32
	// Rectify replaces negative results with 0.
	Rectify bool
}

// A multiplyFunc does some columns of a product. The slices start at the first of them.
type multiplyFunc func(c, a, b, bias, addend []float32, rows, runs []Offsets, terms, stepA, stepB int, floor float32)

var noBias [2 * Columns]float32

// Multiply computes the product into c.
func (p *Product) Multiply(c, a, b []float32, extra Extra) {
	k, floor := Active(), float32(math.Inf(-1))
	if extra.Rectify {
		floor = 0
	}
	_, _, _ = c[p.reachC-1], a[p.reachA-1], b[p.reachB-1]
	for n := 0; n < p.columns; {
		multiply, width := k.multiply, Columns
		if k.multiplyWide != nil && n+2*Columns <= p.columns {
			multiply, width = k.multiplyWide, 2*Columns
		}
		bias, addend := noBias[:], []float32(nil)
		if extra.Bias != nil {
			bias = extra.Bias[n : n+width]
		}
		if extra.Addend != nil {
			addend = extra.Addend[n:p.reachC]
		}
		multiply(c[n:], a, b[n:], bias, addend, p.rows, p.runs, p.terms, p.stepA, p.stepB, floor)
		n += width
	}
}

// Gate zeroes each gradient whose activation is not positive, and adds the rest
// to the sums, pixel after pixel. A pixel has len(sums) values, a multiple of Columns.
func Gate(gradients, activations, sums []float32) {
	if len(gradients) == 0 || len(sums)%Columns != 0 || len(gradients)%len(sums) != 0 {
		panic("kernel: gradients are not whole pixels")
	}
	Active().gate(gradients, activations[:len(gradients)], sums)
}

// AddRounded adds each value, times scale, kept within ±limit and rounded to
// even, to its sum. Integers add the same in any order, which floats do not.
// The number of values is a positive multiple of Columns.
func AddRounded(sums []int32, values []float32, scale, limit float32) {
	checkRun(len(values))
	Active().addRounded(sums[:len(values)], values, scale, limit)
}

// AddScaled adds scale times the first values to dst. It rounds the product
// and the sum apart, on every processor of a family alike.
func AddScaled(dst []float32, scale float32, values []float32) {
	gonum.Implementation{}.Saxpy(len(dst), scale, values, 1, dst, 1)
}

// Abs returns the size of a value, with no branch.
func Abs(value float32) float32 { return math.Float32frombits(math.Float32bits(value) &^ (1 << 31)) }

// AddRows adds each row of a matrix to sums.
func AddRows(sums, matrix []float32) {
	for row := range slices.Chunk(matrix, len(sums)) {
		AddScaled(sums, 1, row)
	}
}
