package layered

import (
	"math"

	"percept-ga/internal/kernel"
)

// An orthogonalizer evens out the singular values of a matrix, so that a step
// moves a layer's filters as far along rare directions as along common ones.
// This is the Newton-Schulz iteration of Keller Jordan's Muon optimizer, with its coefficients.
type orthogonalizer struct {
	columns                   int
	gram, square, apply       *kernel.Product
	inner, polynomial, result []float32
}

func newOrthogonalizer(rows, columns int) *orthogonalizer {
	return &orthogonalizer{
		columns: columns,
		gram:    kernel.Dense(columns, rows, columns, true), square: kernel.Dense(columns, columns, columns, false),
		apply: kernel.Dense(rows, columns, columns, false),
		inner: make([]float32, columns*columns), polynomial: make([]float32, columns*columns), result: make([]float32, rows*columns),
	}
}

// orthogonalize returns a matrix like x whose singular values are near 1. It overwrites x.
func (o *orthogonalizer) orthogonalize(x []float32) []float32 {
	const rounds, a, b, c = 4, 3.4445, -4.7750, 2.0315
	next := o.result
	for round := range rounds {
		o.gram.Multiply(o.inner, x, x, kernel.Extra{})
		scale := float32(1)
		if round == 0 {
			// The Gram matrix's norm bounds its eigenvalues, which must start below 1.
			squares := 1e-60
			for _, value := range o.inner {
				squares += float64(value) * float64(value)
			}
			shrink := 1 / math.Sqrt(squares)
			for i := range o.inner {
				o.inner[i] *= float32(shrink)
			}
			scale = float32(math.Sqrt(shrink))
		}
		o.square.Multiply(o.polynomial, o.inner, o.inner, kernel.Extra{})
		for i, value := range o.inner {
			o.polynomial[i] = scale * (b*value + c*o.polynomial[i])
		}
		for i := range o.columns {
			o.polynomial[i*o.columns+i] += scale * a
		}
		o.apply.Multiply(next, x, o.polynomial, kernel.Extra{})
		x, next = next, x
	}
	return x
}
