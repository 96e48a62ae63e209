package layered

import (
	"image"
	"slices"

	"percept-ga/internal/convnet"
	"percept-ga/raster"
)

// MapWeights returns what one map's filters add up to, by input and row.
func (l Layer) MapWeights(out int) []float32 {
	sum := make([]float32, l.Terms())
	for filter := out * FiltersPerMap; filter < (out+1)*FiltersPerMap; filter++ {
		for i, weight := range l.Weights(filter) {
			sum[i] += float32(weight) * l.Gains[filter]
		}
	}
	return sum
}

// Pattern returns the picture, less the mean color, that drives one map hardest: a square of gray or RGB
// values, by channel and row. Past the first layer that is a first approximation, since it leaves out the rectifiers.
func (n *Network) Pattern(layer, out int) (values []float32, side int) {
	values, side = make([]float32, n.Layers[layer].Outputs), 1
	values[out] = 1
	for _, l := range slices.Backward(n.Layers[:layer+1]) {
		values, side = l.spread(values, side)
	}
	if len(n.Colors.Spread) == 1 {
		return values, side
	}
	rgb, area := make([]float32, len(values)), side*side
	for axis, weights := range opponent {
		spread := n.Colors.Spread[axis]
		if spread >= unseenSpread {
			continue
		}
		spread /= float32(weights[0]*weights[0] + weights[1]*weights[1] + weights[2]*weights[2])
		for i := range rgb {
			rgb[i] += float32(weights[i/area]) * spread * values[axis*area+i%area]
		}
	}
	return rgb, side
}

// spread takes a square of the layer's outputs back to its inputs.
func (l Layer) spread(outputs []float32, side int) (inputs []float32, wider int) {
	wider = (side-1)*l.Stride + (l.Side-1)*l.Spacing + 1
	inputs = make([]float32, l.Inputs*wider*wider)
	for out, square := range slices.Collect(slices.Chunk(outputs, side*side)) {
		for term, weight := range l.MapWeights(out) {
			tap := term % l.Taps()
			corner := inputs[(term/l.Taps()*wider+tap/l.Side*l.Spacing)*wider+tap%l.Side*l.Spacing:]
			for i, value := range square {
				corner[(i/side*wider+i%side)*l.Stride] += weight * value
			}
		}
	}
	return inputs, wider
}

// Without returns a copy in which some maps of a layer get nothing from their filters.
func (n *Network) Without(layer int, outs []int) *Network {
	less := *n
	less.Layers = slices.Clone(n.Layers)
	l := &less.Layers[layer]
	l.Gains, l.Biases = slices.Clone(l.Gains), slices.Clone(l.Biases)
	for _, out := range outs {
		l.Biases[out] = 0
		clear(l.Gains[out*FiltersPerMap:][:FiltersPerMap])
	}
	return &less
}

// Responses returns one layer's maps of a small image at its working size.
func (d *Detector) Responses(m *raster.Image, layer int) []raster.Grid {
	pass := convnet.NewPass(d.shape[:layer+1], image.Pt(wholeStrides(m.Width), wholeStrides(m.Height)))
	d.fill(pass.Input(), m.WithChannels(d.shape[0].Inputs), 0, 0)
	maps := pass.Forward(d.parameters).Grids(d.shape[layer].Outputs)
	for _, g := range maps {
		for i, value := range g.Values {
			g.Values[i] = max(value, 0)
		}
	}
	return maps
}
