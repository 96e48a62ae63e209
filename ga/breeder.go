package ga

import "math/rand/v2"

// A Breeder makes one generation from the one before.
type Breeder struct {
	Selection Selection
	// Entrants is the size of a Tournament.
	Entrants  int
	Crossover Crossover
	// CrossoverRate is the probability that a pair of mates exchange genes.
	CrossoverRate float64
	// Mutations is the mean number of genes that change in a child.
	Mutations float64
	// Elite is how many of the fittest pass on unchanged, ahead of the children.
	Elite int
}

// Breed fills children from parents, which have the given scores.
// The two populations have one shape and share no memory.
func (b Breeder) Breed(children, parents Population, scores []float64, rng *rand.Rand) {
	size := parents.Size()
	sources := append(Fittest(scores, b.Elite), make([]int, size-b.Elite)...)
	b.Selection.Select(sources[b.Elite:], scores, b.Entrants, rng)
	for i, source := range sources {
		copy(children.At(i), parents.At(source))
	}
	for i := b.Elite; i+1 < size; i += 2 {
		if rng.Float64() < b.CrossoverRate {
			b.Crossover.Cross(children.At(i), children.At(i+1), rng)
		}
	}
	children.Genes[b.Elite*children.Length:].Mutate(b.Mutations/float64(children.Length), rng)
}
