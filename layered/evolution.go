package layered

import (
	"context"
	"math"
	"slices"

	"percept-ga/ga"
	"percept-ga/internal/kernel"
)

// A Search is a way to find a filter's chromosome. All but Evolve are there to be compared with it.
type Search string

const (
	// Evolve runs a genetic algorithm.
	Evolve Search = "evolve"
	// Round takes the nearest chromosome to what the gradients found.
	Round Search = "round"
	// Random takes the best of as many random chromosomes as Evolve scores.
	Random Search = "random"
)

// A filter's search has a population of this size, for this many generations.
const individuals, searchGenerations = 16, 8

// search returns the fittest chromosome that it finds.
func (n *niche) search(how Search) ga.Chromosome {
	var typical float32
	for _, leaning := range n.leanings {
		typical += kernel.Abs(leaning) / float32(n.genes)
	}
	parents, children := ga.NewPopulation(individuals, n.genes), ga.NewPopulation(individuals, n.genes)
	if how == Round {
		// For bell-shaped values, this step is the one that loses least.
		n.found(parents.At(0), 1.5*typical, false)
		return parents.At(0)
	}
	breeder := ga.Breeder{Selection: ga.Tournament, Entrants: 2, Crossover: ga.Uniform, CrossoverRate: 0.5, Mutations: 2, Elite: 1}
	scores := make([]float64, individuals)
	for generation := range searchGenerations {
		if generation > 0 {
			breeder.Breed(children, parents, scores, n.rng)
			parents, children = children, parents
		}
		for i := range scores {
			c := parents.At(i)
			if how == Random {
				if generation == 0 || i >= breeder.Elite {
					c.Randomize(ga.Even, n.rng)
				}
				scores[i], _ = n.score(c)
				continue
			}
			if generation == 0 {
				n.found(c, typical*float32(math.Exp(0.1+n.rng.Float64())), true)
			}
			scores[i] = n.climb(c)
		}
	}
	return parents.At(ga.Fittest(scores, 1)[0])
}

// approximate finds the filters of each of a layer's maps: the first for the map's leanings, and each
// other for what is still missing. The leanings become what they add up to. The layer has no biases yet.
func (m *Master) approximate(p *population, finder func(out int) func(missing []float32) (best ga.Chromosome, strength float32)) Layer {
	l := Layer{Layer: p.layer, Filters: make([]ga.Chromosome, FiltersPerMap*p.layer.Outputs), Gains: make([]float32, FiltersPerMap*p.layer.Outputs)}
	m.each(0, l.Outputs, func(out int) {
		find, missing := finder(out), make([]float32, l.Terms())
		for gene := range missing {
			missing[gene], p.Leanings[gene*l.Outputs+out] = p.Leanings[gene*l.Outputs+out], 0
		}
		for f := out * FiltersPerMap; f < (out+1)*FiltersPerMap; f++ {
			best, strength := find(missing)
			l.Filters[f], l.Gains[f] = make(ga.Chromosome, len(best)), strength/float32(l.Side)
			for gene, value := range best {
				missing[gene] -= strength * float32(value)
				p.Leanings[gene*l.Outputs+out] += strength * float32(value)
				// A population goes by gene and then by input, and a stored filter the other way round.
				l.Filters[f][gene%l.Inputs*l.Taps()+gene/l.Inputs] = value
			}
		}
	})
	return l
}

// evolve gives a layer its filters, and returns the mean share of the wanted responses that they miss.
func (m *Master) evolve(ctx context.Context, layer int) (missed float64, err error) {
	const crops, damping = 64, 0.01
	if err := m.measure(ctx, layer, layer+1, crops); err != nil {
		return 0, err
	}
	p := m.Populations[layer]
	h, misses := newHabitat(p.damped(damping), p.layer.Terms()), make([]float64, p.layer.Outputs)
	l := m.approximate(p, func(out int) func([]float32) (ga.Chromosome, float32) {
		rng := m.plan.random(useBreeding, layer, out)
		misses[out] = 1
		return func(missing []float32) (ga.Chromosome, float32) {
			n := newNiche(h, missing, rng)
			best := n.search(m.plan.Search)
			miss, strength := n.score(best)
			misses[out] *= miss
			return best, strength
		}
	})
	m.express(layer)
	l.Biases = slices.Clone(m.Fitted[layer].Values)
	m.Layers = append(m.Layers, l)
	for _, miss := range misses {
		missed += miss / float64(l.Outputs)
	}
	return missed, nil
}
