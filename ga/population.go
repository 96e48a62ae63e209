package ga

import "math/rand/v2"

// A Population is a number of chromosomes of one length, end to end.
type Population struct {
	Genes  Chromosome `json:"genes"`
	Length int        `json:"length"`
}

// NewPopulation returns size individuals whose genes are all zero.
func NewPopulation(size, length int) Population {
	return Population{Genes: make(Chromosome, size*length), Length: length}
}

// RandomPopulation returns size individuals with random genes, of which the share density is not 0.
func RandomPopulation(size, length int, density float64, rng *rand.Rand) Population {
	p := NewPopulation(size, length)
	p.Genes.Randomize(density, rng)
	return p
}

// Size returns the number of individuals.
func (p Population) Size() int { return len(p.Genes) / p.Length }

// At returns the chromosome of individual i. It shares the population's memory.
func (p Population) At(i int) Chromosome {
	return p.Genes[i*p.Length : (i+1)*p.Length : (i+1)*p.Length]
}

// Diversity returns the share of their genes in which two individuals differ, on average over all pairs.
func (p Population) Diversity() float64 {
	size, sums, nonzero := p.Size(), make([]int32, p.Length), make([]int32, p.Length)
	for i := range size {
		for j, gene := range p.At(i)[:len(sums)] {
			sums[j], nonzero[j] = sums[j]+int32(gene), nonzero[j]+int32(gene&1)
		}
	}
	differing := 0
	for j, sum := range sums {
		plus, minus, zero := int(nonzero[j]+sum)/2, int(nonzero[j]-sum)/2, size-int(nonzero[j])
		differing += plus*minus + (plus+minus)*zero
	}
	return float64(differing) / float64(max(size*(size-1)/2, 1)*p.Length)
}
