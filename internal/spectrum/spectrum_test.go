package spectrum

import (
	"math/cmplx"
	"slices"
	"testing"

	"gonum.org/v1/gonum/dsp/fourier"
	"pgregory.net/rapid"
)

func TestTheTransformMatchesAnFFTAndComesBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.IntRange(1, 20).Draw(t, "side")
		var lines [2][]complex128
		for i := range 2 * side {
			lines[i%2] = append(lines[i%2], complex(rapid.Float64Range(-1, 1).Draw(t, "real"), rapid.Float64Range(-1, 1).Draw(t, "imaginary")))
		}
		// The transform of a row times a column is the product of theirs.
		square, fft := make([]complex64, side*side), fourier.NewCmplxFFT(side)
		for i := range square {
			square[i] = complex64(lines[0][i%side] * lines[1][i/side])
		}
		across, down, forward := fft.Coefficients(nil, lines[0]), fft.Coefficients(nil, lines[1]), slices.Clone(square)
		Forward(forward, side)
		back := slices.Clone(forward)
		Inverse(back, side)
		for i := range square {
			if cmplx.Abs(complex128(forward[i])-across[i%side]*down[i/side]) > 1e-3 || Power(back[i]/complex(float32(side*side), 0)-square[i]) > 1e-8 {
				t.Fatalf("value %d is %v, and comes back as %v", i, forward[i], back[i])
			}
		}
	})
}
