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
