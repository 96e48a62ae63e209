package layered

import (
	"errors"
	"fmt"
	"slices"

	"percept-ga/ga"
	"percept-ga/internal/convnet"
	"percept-ga/internal/kernel"
	"percept-ga/wavelet"
)

// A Network is layers of filters, each reading the maps of the one before, and a read-out for each class.
type Network struct {
	Colors   Colors    `json:"colors"`
	Layers   []Layer   `json:"layers"`
	ReadOuts []ReadOut `json:"read_outs"`
}

// FiltersPerMap is the number of filters whose responses add into one map. One
// ternary filter misses about a tenth of a wanted response, and a second makes up for most of that.
const FiltersPerMap = 2

// A Layer is filters of one shape, which make as many maps as it has outputs.
type Layer struct {
	convnet.Layer
	// Filters holds each filter's genes: a block of Haar coefficients for each input.
	Filters []ga.Chromosome `json:"filters"`
	// A map is its filters' responses times their gains, plus its bias, rectified.
	Gains  []float32 `json:"gains"`
	Biases []float32 `json:"biases"`
}

// Weights returns one filter's weights before its gain, by input and row.
func (l Layer) Weights(filter int) []int8 {
	weights := make([]int8, l.Terms())
	for at := 0; at < len(weights); at += l.Taps() {
		wavelet.Decode(weights[at:][:l.Taps()], l.Filters[filter][at:][:l.Taps()], l.Side)
	}
	return weights
}

// A ReadOut weighs the last layer's maps into the log odds of one class, for
// each of the 2×2 cells of a square, and then calibrates them.
type ReadOut struct {
	Weights [perSquare][]float32 `json:"weights"`
	Biases  [perSquare]float32   `json:"biases"`
	Calibration
}

func (n *Network) shape() convnet.Shape {
	var shape convnet.Shape
	for _, l := range n.Layers {
		shape = append(shape, l.Layer)
	}
	return append(shape, readOutLayer(shape[len(shape)-1].Outputs, len(n.ReadOuts)))
}

// parameters decodes the genes into what convnet runs.
func (n *Network) parameters() []float32 {
	shape := n.shape()
	parameters := make([]float32, shape.Parameters())
	for i, l := range n.Layers {
		weights, biases := shape.Split(parameters, i)
		copy(biases, l.Biases)
		for out := range l.Outputs {
			for at, weight := range l.MapWeights(out) {
				weights[(at%l.Taps()*l.Inputs+at/l.Taps())*l.Outputs+out] = weight
			}
		}
	}
	weights, biases := shape.Split(parameters, len(n.Layers))
	for class, r := range n.ReadOuts {
		copy(biases[class*perSquare:], r.Biases[:])
		for cell, column := range r.Weights {
			for in, weight := range column {
				weights[in*len(biases)+class*perSquare+cell] = weight
			}
		}
	}
	return parameters
}

// Limits on a network that is read from a file, far above what training makes.
const (
	maxLayers  = 64
	maxFilters = 1024
	maxReach   = 512
	maxBlur    = 100
)

// Check returns an error unless the network can make maps.
func (n *Network) Check() error {
	inputs := len(n.Colors.Mean)
	switch {
	case inputs != 1 && inputs != 3, len(n.Colors.Spread) != inputs, slices.Min(n.Colors.Spread) <= 0:
		return errors.New("its colors are not 1 or 3 axes with a positive spread")
	case len(n.Layers) < 1 || len(n.Layers) > maxLayers || len(n.ReadOuts) < 1:
		return fmt.Errorf("it has %d layers and %d read-outs", len(n.Layers), len(n.ReadOuts))
	}
	for i, l := range n.Layers {
		if err := l.check(inputs); err != nil {
			return fmt.Errorf("layer %d: %w", i+1, err)
		}
		inputs = l.Outputs
	}
	if shape := n.shape(); shape.Stride() != Stride || shape.Reach() > maxReach {
		return fmt.Errorf("its layers have a stride of %d and a reach of %d", shape.Stride(), shape.Reach())
	}
	for i, r := range n.ReadOuts {
		if slices.ContainsFunc(r.Weights[:], func(w []float32) bool { return len(w) != inputs }) || r.Blur < 0 || r.Blur > maxBlur {
			return fmt.Errorf("read-out %d needs %d weights for each cell, and a blur from 0 to %d", i+1, inputs, maxBlur)
		}
	}
	return nil
}

func (l Layer) check(inputs int) error {
	switch {
	case !slices.Contains([]int{1, 2, 4, 8}, l.Side), l.Stride < 1, l.Stride > Stride, l.Spacing < 1, l.Spacing > maxReach, l.Lead < 0, l.Lead > maxReach:
		return errors.New("its side, stride, spacing or lead is out of range")
	case l.Inputs != inputs, l.Outputs < 1, l.Outputs > maxFilters, l.Outputs%kernel.Columns != 0, l.Residual && (l.Outputs != inputs || l.Stride != 1):
		return fmt.Errorf("%d inputs and %d outputs do not fit", l.Inputs, l.Outputs)
	case len(l.Filters) != FiltersPerMap*l.Outputs, len(l.Gains) != len(l.Filters), len(l.Biases) != l.Outputs:
		return fmt.Errorf("it needs %d biases, and %d filters and gains for each", l.Outputs, FiltersPerMap)
	}
	for i, genes := range l.Filters {
		if len(genes) != l.Terms() || slices.Min(genes) < -1 || slices.Max(genes) > 1 {
			return fmt.Errorf("filter %d is not %d genes of -1, 0 or 1", i+1, l.Terms())
		}
	}
	return nil
}
