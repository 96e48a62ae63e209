package layered

import (
	"math/rand/v2"
	"slices"

	"percept-ga/ga"
	"percept-ga/internal/kernel"
)

// A habitat is what all the filters of a layer are judged by.
type habitat struct {
	genes int
	// covariance is that of the values that the genes weigh, and amends says
	// how the later genes can make up for an error in each.
	covariance, amends []float32
}

func newHabitat(covariance []float32, genes int) habitat {
	// Factored back to front, the inverse has for each gene its regression on the later ones.
	reversed := slices.Clone(covariance)
	slices.Reverse(reversed)
	amends := inverseRoot(reversed, genes)
	slices.Reverse(amends)
	return habitat{genes: genes, covariance: covariance, amends: amends}
}

func (h habitat) row(matrix []float32, gene int) []float32 { return matrix[gene*h.genes:][:h.genes] }

// A niche is the search for one filter: the chromosome whose response over the
// images, at its best strength, is nearest to that of the filter's leanings.
type niche struct {
	habitat
	rng      *rand.Rand
	leanings []float32
	// wanted is the covariance of each gene's value with the leanings' response, whose variance is energy.
	wanted []float32
	energy float32
	// given is the same for the chromosome that was last scored.
	given []float32
}

func newNiche(h habitat, leanings []float32, rng *rand.Rand) *niche {
	n := &niche{habitat: h, rng: rng, leanings: leanings, wanted: make([]float32, h.genes), given: make([]float32, h.genes), energy: 1e-30}
	for gene, leaning := range leanings {
		kernel.AddScaled(n.wanted, leaning, h.row(h.covariance, gene))
	}
	for gene, leaning := range leanings {
		n.energy += leaning * n.wanted[gene]
	}
	return n
}

// score returns the share of the wanted response that a chromosome misses, and its best strength.
func (n *niche) score(c ga.Chromosome) (missed float64, strength float32) {
	clear(n.given)
	for gene, value := range c {
		if value != 0 {
			kernel.AddScaled(n.given, float32(value), n.row(n.covariance, gene))
		}
	}
	return n.rescore(c)
}

func (n *niche) rescore(c ga.Chromosome) (missed float64, strength float32) {
	var shared, own float32
	for gene, value := range c {
		shared += float32(value) * n.wanted[gene]
		own += float32(value) * n.given[gene]
	}
	if !(shared > 0 && own > 0) {
		return 1, 0
	}
	return float64(1 - shared/own*shared/n.energy), shared / own
}

// climb makes every mutation that the score's gradient shows to be a gain, and returns the score.
func (n *niche) climb(c ga.Chromosome) float64 {
	const maxSweeps = 8
	missed, strength := n.score(c)
	for sweep, changed := 0, true; changed && strength > 0 && sweep < maxSweeps; sweep++ {
		changed = false
		for gene, value := range c {
			row := n.row(n.covariance, gene)
			pull, threshold := n.wanted[gene]-strength*n.given[gene], strength*row[gene]/2
			if kernel.Abs(pull) <= threshold || pull*float32(value) > 0 {
				continue
			}
			step := int8(pull / kernel.Abs(pull))
			c[gene], changed = value+step, true
			kernel.AddScaled(n.given, float32(step), row)
		}
		missed, strength = n.rescore(c)
	}
	return missed
}

// found rounds the leanings to multiples of a strength, gene by gene, and lets the later genes make up for each error.
func (n *niche) found(c ga.Chromosome, strength float32, amend bool) {
	rest := n.given
	copy(rest, n.leanings)
	for gene := range c {
		if c[gene] = 0; kernel.Abs(rest[gene]) > strength/2 {
			c[gene] = int8(rest[gene] / kernel.Abs(rest[gene]))
		}
		if row := n.row(n.amends, gene)[gene:]; amend {
			kernel.AddScaled(rest[gene:], (strength*float32(c[gene])-rest[gene])/row[0], row)
		}
	}
}
