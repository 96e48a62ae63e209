package convnet

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

var testShape = Shape{
	{Side: 4, Spacing: 1, Lead: 1, Stride: 2, Inputs: 3, Outputs: 16},
	{Side: 2, Spacing: 1, Lead: 0, Stride: 1, Inputs: 16, Outputs: 16, Residual: true},
	{Side: 2, Spacing: 4, Lead: 2, Stride: 1, Inputs: 16, Outputs: 16, Residual: true},
	{Side: 2, Spacing: 1, Lead: 1, Stride: 1, Inputs: 16, Outputs: 16, Residual: true},
	{Side: 1, Spacing: 1, Stride: 1, Inputs: 16, Outputs: 32},
}

var testSize = image.Pt(10, 14)

func randomValues(n int, spread float64, rng *rand.Rand) []float32 {
	values := make([]float32, n)
	for i := range values {
		values[i] = float32(spread * rng.NormFloat64())
	}
	return values
}

func fill(p Plane, values []float32) {
	for y := range p.Size.Y {
		values = values[copy(p.Row(y), values):]
	}
}

// direct is the network by its definition, in float64.
func direct(parameters, input []float32) []float64 {
	size, values := testSize, make([]float64, len(input))
	for i, value := range input {
		values[i] = float64(value)
	}
	for index, l := range testShape {
		weights, biases := testShape.Split(parameters, index)
		next := size.Div(l.Stride)
		output := make([]float64, next.X*next.Y*l.Outputs)
		for i := range output {
			x, y, out := i/l.Outputs%next.X, i/l.Outputs/next.X, i%l.Outputs
			output[i] = float64(biases[out])
			for term := range l.Terms() {
				tap := term / l.Inputs
				atX := min(max(x*l.Stride-l.Lead+tap%l.Side*l.Spacing, 0), size.X-1)
				atY := min(max(y*l.Stride-l.Lead+tap/l.Side*l.Spacing, 0), size.Y-1)
				output[i] += float64(weights[term*l.Outputs+out]) * values[(atY*size.X+atX)*l.Inputs+term%l.Inputs]
			}
			if l.Residual {
				output[i] += values[i]
			}
			if index < len(testShape)-1 {
				output[i] = max(output[i], 0)
			}
		}
		size, values = next, output
	}
	return values
}

func TestForwardMatchesTheDefinition(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, pass := range []*Pass{NewPass(testShape, testSize), NewLearner(testShape, testSize).Pass} {
		for range 2 { // the second finds anything that the first left behind
			parameters, input := randomValues(testShape.Parameters(), 0.15, rng), randomValues(testSize.X*testSize.Y*3, 1, rng)
			fill(pass.Input(), input)
			output, want := pass.Forward(parameters), direct(parameters, input)
			for y := range output.Size.Y {
				for i, got := range output.Row(y) {
					if want := want[y*len(output.Row(y))+i]; math.Abs(float64(got)-want) > 1e-4 {
						t.Fatalf("row %d, value %d is %v, want %v", y, i, got, want)
					}
				}
			}
		}
	}
}

func TestBackwardLeavesTheCallersSlopeAlone(t *testing.T) {
	shape, rng := slices.Concat(testShape[:4], Shape{{Side: 1, Spacing: 1, Stride: 1, Inputs: 16, Outputs: 16}}), rand.New(rand.NewPCG(3, 3))
	learner, parameters := NewLearner(shape, testSize), randomValues(shape.Parameters(), 0.15, rng)
	fill(learner.Input(), randomValues(testSize.X*testSize.Y*3, 1, rng))
	learner.Forward(parameters)
	learner.Slope().Row(0)[0] = 1
	before := slices.Clone(learner.Slope().values)
	if learner.Backward(make([]float32, len(parameters)), parameters, 0); !slices.Equal(learner.Slope().values, before) {
		t.Error("the next crop would find this one's slopes")
	}
}

func TestBackwardMatchesFiniteDifferences(t *testing.T) {
	rng, learner := rand.New(rand.NewPCG(2, 2)), NewLearner(testShape, testSize)
	n := testShape.Parameters()
	for _, first := range []int{0, 0, 2} {
		parameters, input := randomValues(n, 0.15, rng), randomValues(testSize.X*testSize.Y*3, 1, rng)
		slope, transposed, gradient := randomValues(5*7*32, 1, rng), make([]float32, n), make([]float32, n)
		testShape.Transpose(transposed, parameters)
		fill(learner.Input(), input)
		learner.Forward(parameters)
		fill(learner.Slope(), slope)
		learner.Backward(gradient, transposed, first)

		loss := func() (sum float64) {
			for i, value := range direct(parameters, input) {
				sum += value * float64(slope[i])
			}
			return sum
		}
		before := loss()
		for layer := first; layer < len(testShape); layer++ {
			start, end := testShape[:layer].Parameters(), testShape[:layer+1].Parameters()
			for _, i := range []int{start, start + rng.IntN(end-start), start + rng.IntN(end-start), end - 17, end - 1} {
				old := parameters[i]
				parameters[i] += 1e-6
				want := (loss() - before) / float64(parameters[i]-old)
				if parameters[i] = old; math.Abs(float64(gradient[i])-want) > 1e-3*(1+math.Abs(want)) {
					t.Errorf("layer %d, parameter %d: the gradient is %v, want %v", layer, i-start, gradient[i], want)
				}
			}
		}
	}
}
