// Package spectrum takes squares of values to the Fourier plane and back.
package spectrum

import "gonum.org/v1/gonum/dsp/fourier"

// Forward replaces a square, in row order, with its Fourier coefficients.
func Forward(square []complex128, side int) {
	separably(square, side, fourier.NewCmplxFFT(side).Coefficients)
}

// Inverse undoes Forward, but for a factor of side².
func Inverse(square []complex128, side int) {
	separably(square, side, fourier.NewCmplxFFT(side).Sequence)
}

func separably(square []complex128, side int, transform func(dst, src []complex128) []complex128) {
	for y := range side {
		transform(square[y*side:][:side], square[y*side:][:side])
	}
	column := make([]complex128, side)
	for x := range side {
		for y := range column {
			column[y] = square[y*side+x]
		}
		for y, value := range transform(column, column) {
			square[y*side+x] = value
		}
	}
}

// Frequency returns that of a row or column of coefficients, in cycles a pixel.
func Frequency(i, side int) float64 {
	if 2*i >= side {
		i -= side
	}
	return float64(i) * (1 / float64(side))
}

// Taps returns the centered filter, in row order, that has the given gain at each frequency across and down.
func Taps(side int, gain func(u, v float64) float64) []complex128 {
	square, centered := make([]complex128, side*side), make([]complex128, side*side)
	for i := range square {
		square[i] = complex(gain(Frequency(i%side, side), Frequency(i/side, side))/float64(side)/float64(side), 0)
	}
	Inverse(square, side)
	for i, tap := range square {
		centered[(i/side+side/2)%side*side+(i%side+side/2)%side] = tap
	}
	return centered
}
