// Package convnet runs a stack of convolutions on floats, forward and backward.
// It knows nothing of genes, images or labels.
//
// Pixels hold their channels side by side, and each layer's input has a border
// that repeats its edge. Every kernel gives the same bits.
package convnet

// A Layer is the shape of one convolution.
type Layer struct {
	// Side is a filter's width and height in taps, which lie Spacing pixels
	// apart. The first is Lead pixels above and to the left.
	Side    int `json:"side"`
	Spacing int `json:"spacing"`
	Lead    int `json:"lead"`
	// Stride is how many input pixels lie between two outputs.
	Stride int `json:"stride"`
	// Inputs and Outputs count channels. Outputs is a multiple of kernel.Columns.
	Inputs  int `json:"inputs"`
	Outputs int `json:"outputs"`
	// Residual adds the input to the output before it is rectified.
	Residual bool `json:"residual"`
}

// Taps returns the number of places in a filter.
func (l Layer) Taps() int { return l.Side * l.Side }

// Terms returns the number of weights in a filter.
func (l Layer) Terms() int { return l.Taps() * l.Inputs }

// border is how far the filter reaches beyond its input, on any side.
func (l Layer) border() int { return max(l.Lead, (l.Side-1)*l.Spacing-l.Lead-l.Stride+1) }

// A Shape is the layers in order. All but the last are rectified.
type Shape []Layer

// Parameters returns the length of a list of parameters. For each layer it has
// the weights, by tap, input and output, and then the biases.
func (s Shape) Parameters() (count int) {
	for _, l := range s {
		count += (l.Terms() + 1) * l.Outputs
	}
	return count
}

// Split returns one layer's part of a list of parameters.
func (s Shape) Split(parameters []float32, layer int) (weights, biases []float32) {
	l, own := s[layer], parameters[s[:layer].Parameters():]
	return own[:l.Terms()*l.Outputs], own[l.Terms()*l.Outputs:][:l.Outputs]
}

// Stride returns the width of the square of input pixels that one output stands for.
func (s Shape) Stride() int {
	stride := 1
	for _, l := range s {
		stride *= l.Stride
	}
	return stride
}

// Reach returns how many input pixels beyond that square can affect it.
func (s Shape) Reach() int {
	before, after := 0, 0
	for i, l := range s {
		before += l.Lead * s[:i].Stride()
		after += ((l.Side-1)*l.Spacing - l.Lead - l.Stride + 1) * s[:i].Stride()
	}
	return max(before, after, 0)
}

// Transpose sets dst to the parameters with each tap's weights by output and input, as Backward needs them.
func (s Shape) Transpose(dst, parameters []float32) {
	for i, l := range s[1:] {
		from, _ := s.Split(parameters, i+1)
		to, _ := s.Split(dst, i+1)
		for tap := range l.Taps() {
			block := to[tap*l.Inputs*l.Outputs:]
			for in := range l.Inputs {
				for out, weight := range from[(tap*l.Inputs+in)*l.Outputs:][:l.Outputs] {
					block[out*l.Inputs+in] = weight
				}
			}
		}
	}
}
