package layered

import (
	"math"
	"math/rand/v2"

	"percept-ga/internal/convnet"
	"percept-ga/internal/kernel"
	"percept-ga/wavelet"
)

// A population is the filters of one layer. Its lists go by gene, and then by map.
type population struct {
	// Leanings has each gene's value. Until the layer has evolved, it is any
	// number, and follows the gradient. From then on it is what the map's filters add up to.
	Leanings floats `json:"leanings"`
	Momentum floats `json:"momentum"`

	layer convnet.Layer
	// basis is the orthonormal Haar basis, by gene and tap.
	basis              []float32
	toGenes, toWeights *kernel.Product
	// mean is that of the values under a filter, by tap. Covariance is by gene,
	// scaled to a mean variance of 1, and whitener undoes it.
	mean, covariance, whitener []float32
	whiten, unwhiten           *kernel.Product
	orthogonalizer             *orthogonalizer
	scratch                    [2][]float32
}

func newPopulation(l convnet.Layer, rng *rand.Rand) *population {
	n, taps := l.Terms()*l.Outputs, l.Taps()
	p := &population{
		Leanings: make(floats, n), Momentum: make(floats, n), layer: l,
		toGenes: kernel.Dense(taps, taps, n/taps, false), toWeights: kernel.Dense(taps, taps, n/taps, true),
		whiten: kernel.Dense(l.Terms(), l.Terms(), l.Outputs, false), unwhiten: kernel.Dense(l.Terms(), l.Terms(), l.Outputs, true),
		orthogonalizer: newOrthogonalizer(l.Terms(), l.Outputs), scratch: [2][]float32{make([]float32, n), make([]float32, n)},
	}
	for gene := range taps {
		p.basis = append(p.basis, wavelet.Function(gene, l.Side)...)
	}
	spread := 1 / math.Sqrt(float64(l.Terms()))
	if l.Residual {
		spread *= 0.5
	}
	for i := range p.Leanings {
		p.Leanings[i] = float32(spread * rng.NormFloat64())
	}
	return p
}

// lean moves the genes against the gradient of the weights, which it overwrites.
//
// The step is taken as if the layer's inputs were centered and uncorrelated.
// That does the work of batch normalization, which would need the workers to
// talk in the middle of every layer.
func (p *population) lean(byWeight, byBias []float32, rate, decay float32) {
	const inertia, damping = 0.9, 0.6
	filters := p.layer.Outputs
	if p.whitener == nil {
		p.whitener = inverseRoot(p.damped(damping), p.layer.Terms())
	}
	for term, mean := range p.mean {
		kernel.AddScaled(byWeight[term*filters:][:filters], -mean, byBias)
	}
	push, white := p.scratch[0], p.scratch[1]
	p.toGenes.Multiply(push, p.basis, byWeight, kernel.Extra{})
	kernel.AddScaled(p.Momentum, inertia-1, p.Momentum)
	kernel.AddScaled(p.Momentum, 1, push)
	kernel.AddScaled(push, inertia, p.Momentum)
	p.whiten.Multiply(white, p.whitener, push, kernel.Extra{})
	p.unwhiten.Multiply(push, p.whitener, p.orthogonalizer.orthogonalize(white), kernel.Extra{})
	kernel.AddScaled(push, decay, p.Leanings)
	kernel.AddScaled(p.Leanings, -rate, push)
}

// express writes the layer's weights, and moves its biases so that each filter's mean response stays as it was.
func (p *population) express(weights, biases []float32) {
	shift := func(sign float32) {
		for term, mean := range p.mean {
			kernel.AddScaled(biases, sign*mean, weights[term*len(biases):])
		}
	}
	shift(1)
	p.toWeights.Multiply(weights, p.basis, p.Leanings, kernel.Extra{})
	shift(-1)
}
