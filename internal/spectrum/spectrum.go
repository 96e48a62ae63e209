// Package spectrum takes small squares of values to the Fourier plane and back. At
// these sizes, matrix products on the SIMD kernels are several times as fast as an FFT.
package spectrum

import (
	"math"
	"sync"
	"unsafe"

	"percept-ga/internal/kernel"
)

// Forward replaces a square, in row order, with its Fourier coefficients.
func Forward(square []complex64, side int) { planFor(side, -1).apply(square) }

// Inverse undoes Forward, but for a factor of side².
func Inverse(square []complex64, side int) { planFor(side, 1).apply(square) }

// A plan's matrix takes a row of real and imaginary parts, in turn, to those of its transform.
type plan struct {
	side, columns int
	matrix        []float32
	product       *kernel.Product
}

var plans sync.Map

func planFor(side, sign int) *plan {
	if known, ok := plans.Load(side * sign); ok {
		return known.(*plan)
	}
	columns := kernel.Padded(2 * side)
	p := &plan{side, columns, make([]float32, 2*side*columns), kernel.Dense(side, 2*side, columns, false)}
	for from := range side {
		for to := range side {
			sin, cos := math.Sincos(2 * math.Pi * float64(sign*from*to%side) / float64(side))
			block := p.matrix[2*from*columns+2*to:]
			block[0], block[1], block[columns], block[columns+1] = float32(cos), float32(sin), float32(-sin), float32(cos)
		}
	}
	plans.Store(side*sign, p)
	return p
}

// apply transforms the rows and turns the square on its diagonal, twice.
func (p *plan) apply(square []complex64) {
	parts, rows := unsafe.Slice((*float32)(unsafe.Pointer(&square[0])), 2*len(square)), make([]float32, p.side*p.columns)
	for range 2 {
		p.product.Multiply(rows, parts, p.matrix, kernel.Extra{})
		for y := range p.side {
			for x := range p.side {
				square[x*p.side+y] = complex(rows[y*p.columns+2*x], rows[y*p.columns+2*x+1])
			}
		}
	}
}

// Power returns the square of a value's size.
func Power(c complex64) float32 { return real(c)*real(c) + imag(c)*imag(c) }

// Frequency returns that of a row or column of coefficients, in cycles a pixel.
func Frequency(i, side int) float64 {
	if 2*i >= side {
		i -= side
	}
	return float64(i) / float64(side)
}

// Taps returns the centered filter, in row order, that has the given gain at each frequency across and down.
func Taps(side int, gain func(u, v float64) float64) []complex64 {
	square, centered := make([]complex64, side*side), make([]complex64, side*side)
	for i := range square {
		square[i] = complex(float32(gain(Frequency(i%side, side), Frequency(i/side, side))/float64(side*side)), 0)
	}
	Inverse(square, side)
	for i, tap := range square {
		centered[(i/side+side/2)%side*side+(i%side+side/2)%side] = tap
	}
	return centered
}
