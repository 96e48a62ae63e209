package convnet

import (
	"image"
	"slices"

	"percept-ga/internal/kernel"
)

// A Learner is a Pass that also goes backward.
type Learner struct {
	*Pass
	// slopes has the loss's derivative by each plane but the first.
	slopes []Plane
	// byWeight gives a layer's gradient, and byInput passes its slope back through one tap.
	byWeight, byInput []*kernel.Product
}

// NewLearner returns a Learner for inputs of one size.
func NewLearner(shape Shape, size image.Point) *Learner {
	p := &Learner{Pass: newPass(shape, size), byInput: make([]*kernel.Product, len(shape))}
	p.slopes = slices.Clone(p.planes)
	// The output's slope has memory of its own, so that channels which the caller never fills stay 0.
	shareMemory(p.slopes[:len(shape)])
	shareMemory(p.slopes[len(shape):])
	for i := range p.planes {
		p.planes[i].values = make([]float32, p.planes[i].length())
	}
	for i, l := range shape {
		in, out := p.planes[i], p.planes[i+1]
		var weights, rows, pixels []kernel.Offsets
		for term := range l.Terms() {
			weights = append(weights, kernel.Offsets{A: int32(l.tap(in, term/l.Inputs) + term%l.Inputs), Other: int32(term * l.Outputs)})
		}
		for y := range out.Size.Y {
			rows = append(rows, kernel.Offsets{A: int32(l.corner(in, 0, y)), Other: int32(out.at(0, y))})
			for x := range out.Size.X {
				pixels = append(pixels, kernel.Offsets{A: int32(out.at(x, y)), Other: int32(l.corner(in, x, y))})
			}
		}
		p.byWeight = append(p.byWeight, kernel.NewProduct(weights, rows, out.Size.X, l.Stride*l.Inputs, l.Outputs, l.Outputs))
		if i > 0 {
			p.byInput[i] = kernel.NewProduct(pixels, []kernel.Offsets{{}}, l.Outputs, 1, l.Inputs, l.Inputs)
		}
	}
	return p
}

// foldBorder is the reverse of fillBorder: it adds what fell on the border to the edge, and clears it.
func (p Plane) foldBorder(width int) {
	p.eachBorderPart(width, true, func(border, edge []float32) {
		kernel.AddScaled(edge, 1, border)
		clear(border)
	})
}

// Patches fills dst with the values under a layer's filters, at evenly spread places, after Forward.
func (p *Learner) Patches(dst []float32, layer int) {
	l, in, size := p.shape[layer], p.planes[layer], p.planes[layer+1].Size
	count := len(dst) / l.Terms()
	for i := range count {
		pixel := i * size.X * size.Y / count
		corner := l.corner(in, pixel%size.X, pixel/size.X)
		for tap := range l.Taps() {
			copy(dst[i*l.Terms()+tap*l.Inputs:][:l.Inputs], in.values[corner+l.tap(in, tap):])
		}
	}
}

// Slope is for the caller to fill, after Forward, with the loss's derivative by the output.
func (p *Learner) Slope() Plane { return p.slopes[len(p.shape)] }

// Backward sets gradient to the loss's derivative by each parameter of the layers from first on.
// Transposed comes from Shape.Transpose.
func (p *Learner) Backward(gradient, transposed []float32, first int) {
	for i, l := range slices.Backward(p.shape) {
		slope, before := p.slopes[i+1], p.slopes[i]
		byWeight, byBias := p.shape.Split(gradient, i)
		clear(byBias)
		for y := range slope.Size.Y {
			if i < len(p.shape)-1 {
				kernel.Gate(slope.Row(y), p.planes[i+1].Row(y), byBias)
			} else {
				kernel.AddRows(byBias, slope.Row(y))
			}
		}
		p.byWeight[i].Multiply(byWeight, p.planes[i].values, slope.values, kernel.Extra{})
		if i == first {
			return
		}
		if l.Residual {
			copy(before.values, slope.values)
		} else {
			clear(before.values)
		}
		weights, _ := p.shape.Split(transposed, i)
		for tap := range l.Taps() {
			shifted := before.values[l.tap(before, tap):]
			p.byInput[i].Multiply(shifted, slope.values, weights[tap*l.Inputs*l.Outputs:], kernel.Extra{Addend: shifted})
		}
		before.foldBorder(l.border())
	}
}
