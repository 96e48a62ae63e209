package layered

import (
	"context"
	"errors"
	"math"
	"slices"

	"percept-ga/internal/convnet"
	"percept-ga/internal/parallel"
)

// A Master keeps the filters. Between generations its JSON is a checkpoint,
// to be read into a new Master of the same plan.
type Master struct {
	// Step counts the batches so far.
	Step        int           `json:"step"`
	Populations []*population `json:"populations"`
	// Fitted has each layer's biases, and last the read-out's weights and biases.
	Fitted []*adam `json:"fitted"`
	// Layers has the filters of the layers that have evolved.
	Layers []Layer `json:"layers"`
	// Network is set by the last generation.
	Network *Network `json:"network"`

	plan    Plan
	shape   convnet.Shape
	threads int
	tally   TallyFunc

	colors               Colors
	parameters, gradient []float32
	request              []byte
	sums                 []int64
}

// NewMaster returns the master of a plan that has been laid. Zero threads is one for each processor.
func NewMaster(plan Plan, threads int, tally TallyFunc) *Master {
	shape := design(plan.Channels, len(plan.Bonus))
	m := &Master{
		plan: plan, shape: shape, threads: parallel.Threads(threads), tally: tally,
		parameters: make([]float32, shape.Parameters()), gradient: make([]float32, shape.Parameters()),
	}
	last := len(shape) - 1
	for i, l := range shape {
		m.Fitted = append(m.Fitted, newAdam(len(m.fittedPart(m.parameters, i))))
		if i < last {
			m.Populations = append(m.Populations, newPopulation(l, plan.random(useFounders, 0, i)))
		}
	}
	readOut := m.Fitted[last].Values
	for i := range len(plan.Bonus) * perSquare {
		readOut[len(readOut)-shape[last].Outputs+i] = -3 // most cells are background
	}
	return m
}

// Check returns an error unless a master that was read from a checkpoint fits its plan.
func (m *Master) Check() error {
	switch {
	case len(m.Fitted) != len(m.shape), len(m.Populations) != len(m.shape)-1, len(m.Layers) >= len(m.shape),
		slices.Contains(m.Fitted, nil), slices.Contains(m.Populations, nil), m.Step < 0, m.Step%generationSteps != 0:
		return errors.New("its layers do not fit its settings")
	case m.Network != nil:
		return m.Network.Check()
	}
	return nil
}

// A Generation is what happened in one.
type Generation struct {
	// Number counts from 1.
	Number int
	// Errors has the mean squared error on each batch.
	Errors []float64
	// Missed has, for each layer that evolved, the share of the wanted responses that its filters miss.
	Missed []float64
}

// Generation learns from some batches, and evolves the layers whose turn has
// come. If it fails, the master must go back to a checkpoint.
func (m *Master) Generation(ctx context.Context) (g Generation, err error) {
	// Few crops are enough to even out the steps.
	const crops = 8
	if m.colors.Mean == nil {
		err = m.begin(ctx)
	}
	if err == nil && len(m.Layers) < len(m.Populations) {
		err = m.measure(ctx, len(m.Layers), len(m.Populations), crops)
	}
	for err == nil && len(g.Errors) < generationSteps {
		var outcome float64
		if next := len(m.Layers); next < len(m.Populations) && m.Step >= m.evolvesAt(next) {
			outcome, err = m.evolve(ctx, next)
			g.Missed = append(g.Missed, outcome)
		} else {
			outcome, err = m.learn(ctx)
			g.Errors = append(g.Errors, outcome)
		}
	}
	if g.Number = m.Step / generationSteps; err == nil && g.Number >= m.plan.Generations {
		m.Network, err = m.finish(ctx)
	}
	return g, err
}

// begin readies a master that is new, or was read from a checkpoint.
func (m *Master) begin(ctx context.Context) error {
	for layer := range m.shape {
		m.express(layer)
	}
	sums := make([]int64, colorSums)
	err := m.ask(ctx, request{Question: askColors}, nil, sums)
	if err == nil {
		m.colors = colorsFrom(sums, m.plan.Channels)
	}
	return err
}

// evolvesAt returns the step before which a layer gets its chromosomes. The
// first layers lose most, so the others get longest to adapt to them.
func (m *Master) evolvesAt(layer int) int {
	const first, last = 0.75, 0.98
	depth := float64(layer) / float64(len(m.Populations)-1)
	return int(float64(m.plan.Generations*generationSteps) * (first + (last-first)*math.Pow(depth, 0.7)))
}

// learn moves the layers that have not yet evolved against the gradient of one batch, and returns its error.
func (m *Master) learn(ctx context.Context) (float64, error) {
	const rate, warmUpSteps = 0.035, 20
	first := len(m.Layers)
	r := request{Question: askGradient, First: int64(first), Crops: int64(m.plan.Batch)}
	loss, err := m.askMeans(ctx, r, gradientLimit, m.gradient[m.shape[:first].Parameters():])
	if err != nil {
		return 0, err
	}
	left := 1 - float32(m.Step)/float32(m.plan.Generations*generationSteps)
	m.Step++
	pace := rate * left * min(float32(m.Step)/warmUpSteps, 1)
	m.each(first, len(m.shape), func(layer int) {
		m.Fitted[layer].step(m.fittedPart(m.gradient, layer), pace, m.Step)
		if layer < len(m.Populations) {
			byWeight, byBias := m.shape.Split(m.gradient, layer)
			m.Populations[layer].lean(byWeight, byBias, pace, m.plan.Penalty)
		}
		m.express(layer)
	})
	return loss, nil
}

// fittedPart returns the part of a layer's parameters that is not genes.
func (m *Master) fittedPart(parameters []float32, layer int) []float32 {
	if layer == len(m.shape)-1 {
		return parameters[m.shape[:layer].Parameters():]
	}
	_, biases := m.shape.Split(parameters, layer)
	return biases
}

// express brings a layer's parameters up to date.
func (m *Master) express(layer int) {
	if layer < len(m.Populations) {
		weights, _ := m.shape.Split(m.parameters, layer)
		m.Populations[layer].express(weights, m.Fitted[layer].Values)
	}
	copy(m.fittedPart(m.parameters, layer), m.Fitted[layer].Values)
}

func (m *Master) each(first, end int, do func(i int)) {
	parallel.Each(m.threads, end-first, func(_, i int) { do(first + i) })
}

// finish calibrates the read-outs, and returns the whole network.
func (m *Master) finish(ctx context.Context) (*Network, error) {
	if err := m.ask(ctx, request{Question: askWindows}, m.parameters, nil); err != nil {
		return nil, err
	}
	n := m.network(m.Layers)
	for class := range n.ReadOuts {
		var err error
		if n.ReadOuts[class].Calibration, err = m.calibrate(ctx, class); err != nil {
			return nil, err
		}
	}
	return n, nil
}

// network adds the read-outs, as they stand, to some layers.
func (m *Master) network(layers []Layer) *Network {
	n := &Network{Colors: m.colors, Layers: layers, ReadOuts: make([]ReadOut, len(m.plan.Bonus))}
	weights, biases := m.shape.Split(m.parameters, len(m.Populations))
	for class := range n.ReadOuts {
		r := &n.ReadOuts[class]
		r.Slope = 1
		copy(r.Biases[:], biases[class*perSquare:])
		for cell := range r.Weights {
			for at := class*perSquare + cell; at < len(weights); at += len(biases) {
				r.Weights[cell] = append(r.Weights[cell], weights[at])
			}
		}
	}
	return n
}
