package convnet

import (
	"image"

	"percept-ga/internal/kernel"
)

// A Plane is pixels of some channels, with a border.
type Plane struct {
	Size     image.Point
	Channels int

	border int
	values []float32
}

func (p Plane) at(x, y int) int {
	return ((y+p.border)*(p.Size.X+2*p.border) + x + p.border) * p.Channels
}

func (p Plane) length() int { return (p.Size.X + 2*p.border) * (p.Size.Y + 2*p.border) * p.Channels }

// Row returns the pixels of one row, without the border.
func (p Plane) Row(y int) []float32 { return p.values[p.at(0, y):p.at(p.Size.X, y)] }

// fillBorder repeats the edge pixels outward.
func (p Plane) fillBorder(width int) {
	p.eachBorderPart(width, false, func(border, edge []float32) { copy(border, edge) })
}

// eachBorderPart pairs each part of the border with the values that it repeats: first the sides, and then whole rows.
func (p Plane) eachBorderPart(width int, reversed bool, visit func(border, edge []float32)) {
	right, bottom := p.Size.X-1, p.Size.Y-1
	pixel := func(x, y int) []float32 { return p.values[p.at(x, y):][:p.Channels] }
	row := func(y int) []float32 { return p.values[p.at(-width, y):p.at(p.Size.X+width, y)] }
	for _, sides := range [2]bool{!reversed, reversed} {
		for out := 1; out <= width; out++ {
			if !sides {
				visit(row(-out), row(0))
				visit(row(bottom+out), row(bottom))
			}
			for y := 0; sides && y <= bottom; y++ {
				visit(pixel(-out, y), pixel(0, y))
				visit(pixel(right+out, y), pixel(right, y))
			}
		}
	}
}

func (p Plane) sameLayout(other Plane) bool {
	return p.Size == other.Size && p.Channels == other.Channels && p.border == other.border
}

// A Pass is one thread's workspace for inputs of one size.
type Pass struct {
	shape Shape
	// planes has the input of each layer, and then the output.
	planes  []Plane
	forward []*kernel.Product
}

// NewPass returns a pass that only goes forward. The size is a multiple of the shape's stride.
func NewPass(shape Shape, size image.Point) *Pass {
	p := newPass(shape, size)
	shareMemory(p.planes)
	return p
}

// shareMemory gives each plane memory, which it shares with the one two before it where it can.
func shareMemory(planes []Plane) {
	for i := range planes {
		if i > 2 && planes[i].sameLayout(planes[i-2]) {
			planes[i].values = planes[i-2].values
		} else {
			planes[i].values = make([]float32, planes[i].length())
		}
	}
}

func newPass(shape Shape, size image.Point) *Pass {
	p := &Pass{shape: shape, planes: []Plane{{Size: size, Channels: shape[0].Inputs}}}
	// Planes of one size share a border, so that a residual layer's input and output line up.
	borders := map[image.Point]int{}
	for _, l := range shape {
		borders[size] = max(borders[size], l.border())
		size = size.Div(l.Stride)
		p.planes = append(p.planes, Plane{Size: size, Channels: l.Outputs})
	}
	for i := range p.planes {
		p.planes[i].border = borders[p.planes[i].Size]
	}
	for i, l := range shape {
		in, out := p.planes[i], p.planes[i+1]
		rows := make([]kernel.Offsets, 0, out.Size.X*out.Size.Y)
		for y := range out.Size.Y {
			for x := range out.Size.X {
				rows = append(rows, kernel.Offsets{A: int32(l.corner(in, x, y)), Other: int32(out.at(x, y))})
			}
		}
		// Taps that touch make one run.
		joined := 1
		if l.Spacing == 1 {
			joined = l.Side
		}
		var runs []kernel.Offsets
		for tap := 0; tap < l.Taps(); tap += joined {
			runs = append(runs, kernel.Offsets{A: int32(l.tap(in, tap)), Other: int32(tap * l.Inputs * l.Outputs)})
		}
		p.forward = append(p.forward, kernel.NewProduct(rows, runs, joined*l.Inputs, 1, l.Outputs, l.Outputs))
	}
	return p
}

// corner returns where in the input the first tap of an output pixel lies.
func (l Layer) corner(in Plane, x, y int) int { return in.at(x*l.Stride-l.Lead, y*l.Stride-l.Lead) }

// tap returns how far in the input a tap lies from the first.
func (l Layer) tap(in Plane, tap int) int {
	return in.at(tap%l.Side*l.Spacing, tap/l.Side*l.Spacing) - in.at(0, 0)
}

// Input is for the caller to fill.
func (p *Pass) Input() Plane { return p.planes[0] }

// Forward returns the last layer's output, which the next call replaces.
func (p *Pass) Forward(parameters []float32) Plane {
	for i, l := range p.shape {
		p.planes[i].fillBorder(l.border())
		weights, biases := p.shape.Split(parameters, i)
		extra := kernel.Extra{Bias: biases, Rectify: i < len(p.shape)-1}
		if l.Residual {
			extra.Addend = p.planes[i].values
		}
		p.forward[i].Multiply(p.planes[i+1].values, p.planes[i].values, weights, extra)
	}
	return p.planes[len(p.shape)]
}
