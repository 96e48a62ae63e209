package shape

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"percept-ga/internal/kernel"
)

// A matchedFilter holds, for each harmonic, the weights that take a scene's
// coefficients to the cosine and the sine of their correlation with a view.
type matchedFilter [harmonics][]float32

// newMatchedFilter takes a view's coefficients, whitens them, and scales them to a length of 1. It returns nil if they are all 0.
func newMatchedFilter(coefficients []float32) *matchedFilter {
	var whitened [harmonics]*mat.VecDense
	var squares float64
	scatters := clutterScatter()
	for harmonic, pairs := range theBasis().pairs {
		v := mat.NewVecDense(2*len(pairs), nil)
		for i, at := range pairs {
			v.SetVec(2*i, float64(coefficients[at]))
			v.SetVec(2*i+1, float64(coefficients[at+1])*float64(min(harmonic, 1)))
		}
		_ = scatters[harmonic].SolveVecTo(v, v) // the noise in it keeps it well conditioned
		whitened[harmonic], squares = v, squares+mat.Dot(v, v)
	}
	if squares == 0 {
		return nil
	}
	m := &matchedFilter{}
	for harmonic, v := range whitened {
		var cosine, sine []float32
		for pair := range slices.Chunk(v.RawVector().Data, 2) {
			even, odd := float32(pair[0]/math.Sqrt(squares)), float32(pair[1]/math.Sqrt(squares))
			cosine, sine = append(cosine, even, odd), append(sine, -odd, even)
		}
		m[harmonic] = append(cosine, sine...)
	}
	return m
}

// A correlator takes coefficients to their correlation with a few views at every angle.
type correlator struct {
	views      int
	weights    matchedFilter
	byHarmonic [harmonics]*kernel.Product
	synthesis  *kernel.Product
}

// viewsAtOnce keeps a correlator's workspace in the cache.
const viewsAtOnce = 6

func newCorrelator(filters []*matchedFilter, width int) *correlator {
	c := &correlator{views: len(filters)}
	for harmonic, pairs := range theBasis().pairs {
		var rows, runs []kernel.Offsets
		for view, filter := range filters {
			c.weights[harmonic] = append(c.weights[harmonic], filter[harmonic]...)
			for part := range 2 {
				rows = append(rows, kernel.Offsets{A: int32(len(rows) * 2 * len(pairs)), Other: int32(((view*harmonics+harmonic)*2 + part) * block)})
			}
		}
		for i, at := range pairs {
			runs = append(runs, kernel.Offsets{A: int32(2 * i), Other: int32(at * block)})
		}
		c.byHarmonic[harmonic] = kernel.NewProduct(rows, runs, 2, 1, block, width)
	}
	rows := make([]kernel.Offsets, angles)
	for i := range rows {
		rows[i] = kernel.Offsets{A: int32(i * 2 * harmonics), Other: int32(i * width)}
	}
	c.synthesis = kernel.NewProduct(rows, []kernel.Offsets{{}}, 2*harmonics, 1, block, width)
	return c
}

// A spectrum is the workspace of a transformer and a correlator.
type spectrum struct {
	// folded has room for the outer ring, which has fewer than 8 cells for each of its radius.
	folded       [2][8 * rings * block]float32
	coefficients []float32
	products     [viewsAtOnce * 2 * harmonics * block]float32
	byAngle      [angles * block]float32
}

func newSpectrum() *spectrum {
	return &spectrum{coefficients: make([]float32, theBasis().coefficients*block)}
}

// correlate calls use for each view, with its correlations in s.byAngle: a row of the correlator's width for each angle.
func (c *correlator) correlate(s *spectrum, use func(view int)) {
	for harmonic, product := range c.byHarmonic {
		product.Multiply(s.products[:], c.weights[harmonic], s.coefficients, kernel.Extra{})
	}
	for view := range c.views {
		c.synthesis.Multiply(s.byAngle[:], theBasis().synthesis, s.products[view*2*harmonics*block:], kernel.Extra{})
		use(view)
	}
}
