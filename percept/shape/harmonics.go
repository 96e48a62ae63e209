package shape

import (
	"image"
	"math"
	"sync"

	"percept-ga/internal/kernel"
)

// The field round a place is cut into rings, and each ring is Fourier transformed
// over its angle. Turning a shape only shifts the phases of its harmonics. So one
// product for each harmonic, and one inverse transform, correlate a view at every angle.
const (
	rings = 6
	// reach is a view's radius, in cells.
	reach  = rings + 0.3
	angles = 30
	// harmonics counts those of the outer rings, from 0.
	harmonics = 11
	// block is how many places are transformed at once.
	block = 4 * kernel.Columns
)

// A ring takes the values of some planes on a circle of cells to coefficients. Opposite cells have
// equal weights in even harmonics and opposed ones in odd, so adding and subtracting them first halves the work.
type ring struct {
	// cells has one of each opposite two.
	cells []image.Point
	// plane is the first of the planes that it reads.
	plane, planes int
	// places has where its coefficients go, and weights a row for each: for the even harmonics, and for the odd.
	places  [2][]int
	weights [2][]float32
}

// A basis is the transform, which is the same for every view and size.
type basis struct {
	rings        []ring
	coefficients int
	// pairs has, by harmonic, where each cosine coefficient is. Its sine follows it.
	pairs [harmonics][]int
	// synthesis takes the harmonics' cosines and sines to each angle.
	synthesis []float32
}

var theBasis = sync.OnceValue(func() *basis {
	b := &basis{}
	for radius := 1; radius <= rings; radius++ {
		var cells []image.Point
		for y := 0; y <= radius; y++ {
			for x := -radius; x <= radius; x++ {
				if (y > 0 || x > 0) && math.Round(math.Hypot(float64(x), float64(y))) == float64(radius) {
					cells = append(cells, image.Pt(x, y))
				}
			}
		}
		b.addRing(ring{cells: cells, plane: realPlane, planes: 2}, min(2*radius, harmonics-1))
		b.addRing(ring{cells: cells, plane: brightPlane, planes: 1}, min(2*radius, harmonics-1))
	}
	for angle := range angles {
		for harmonic := range harmonics {
			sin, cos := math.Sincos(2 * math.Pi * float64(angle*harmonic) / angles)
			b.synthesis = append(b.synthesis, float32(cos), float32(sin))
		}
	}
	return b
})

func (b *basis) addRing(r ring, topHarmonic int) {
	for harmonic := range topHarmonic + 1 {
		for part := range r.planes {
			b.pairs[harmonic] = append(b.pairs[harmonic], b.coefficients)
			for _, wave := range []func(float64) float64{math.Cos, math.Sin}[:min(harmonic+1, 2)] {
				r.addCoefficient(b.coefficients, harmonic, part, wave)
				b.coefficients++
			}
		}
	}
	b.rings = append(b.rings, r)
}

// addCoefficient's weights are nearly orthonormal, so products of coefficients add up as those
// of cells would. Edges are taken relative to the radius: along it in part 0, and diagonal to it in part 1.
func (r *ring) addCoefficient(place, harmonic, part int, wave func(float64) float64) {
	r.places[harmonic%2] = append(r.places[harmonic%2], place)
	weights := &r.weights[harmonic%2]
	for _, cell := range r.cells {
		phi := math.Atan2(float64(cell.Y), float64(cell.X))
		weight := wave(float64(harmonic)*phi) * math.Sqrt(float64(min(harmonic+1, 2))/float64(2*len(r.cells)))
		if r.planes == 1 {
			*weights = append(*weights, float32(weight))
			continue
		}
		im, re := math.Sincos(2*phi + float64(part)*math.Pi/2)
		*weights = append(*weights, float32(weight*re), float32(weight*im))
	}
}

// A transformer takes runs of places in one field to their coefficients, each a row of block values.
type transformer struct {
	*field
	folds    []*kernel.Fold
	products [][2]*kernel.Product
	// disc adds up the cells of all the rings.
	disc []kernel.Tap
}

// newTransformer returns one for runs of a width up to block.
func newTransformer(f *field, width int) *transformer {
	t := &transformer{field: f}
	for _, r := range theBasis().rings {
		var pairs []kernel.Offsets
		for _, cell := range r.cells {
			for plane := r.plane; plane < r.plane+r.planes; plane++ {
				pair := kernel.Offsets{A: int32(plane*f.plane() + f.at(cell.X, cell.Y)), Other: int32(plane*f.plane() + f.at(-cell.X, -cell.Y))}
				if pairs = append(pairs, pair); plane == realPlane {
					t.disc = append(t.disc, kernel.Tap{Start: pair.A, Weight: 1}, kernel.Tap{Start: pair.Other, Weight: 1})
				}
			}
		}
		var products [2]*kernel.Product
		for parity, places := range r.places {
			rows := make([]kernel.Offsets, len(places))
			for i, place := range places {
				rows[i] = kernel.Offsets{A: int32(i * len(pairs)), Other: int32(place * block)}
			}
			products[parity] = kernel.NewProduct(rows, []kernel.Offsets{{}}, len(pairs), 1, width, width)
		}
		t.folds, t.products = append(t.folds, kernel.NewFold(pairs, width)), append(t.products, products)
	}
	return t
}

// transform fills the spectrum's coefficients, starting at the place row·stride + col.
func (t *transformer) transform(s *spectrum, place int) {
	for i := range theBasis().rings {
		t.folds[i].Apply(s.folded[0][:], s.folded[1][:], t.values[place:])
		for parity, product := range t.products[i] {
			product.Multiply(s.coefficients, theBasis().rings[i].weights[parity], s.folded[parity][:], kernel.Extra{})
		}
	}
}
