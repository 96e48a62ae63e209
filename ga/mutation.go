package ga

import (
	"math"
	"math/rand/v2"
)

// Mutate changes each gene, with probability rate, into one of its two other values.
func (c Chromosome) Mutate(rate float64, rng *rand.Rand) {
	if rate <= 0 {
		return
	}
	// The gaps between mutations are geometric, so the cost follows the
	// mutations and not the genes.
	perGene := -math.Log1p(-min(rate, 1))
	for i := 0; ; i++ {
		gap := rng.ExpFloat64() / perGene
		if gap >= float64(len(c)-i) {
			return
		}
		i += int(gap)
		c[i] = (c[i]+2+int8(rng.IntN(2)))%3 - 1
	}
}
