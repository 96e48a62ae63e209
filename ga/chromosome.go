package ga

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A Chromosome is a sequence of genes, each -1, 0 or 1.
// As text it is a string of '-', '0' and '+'.
type Chromosome []int8

const alleles = "-0+"

// Even is the density at which a gene's three values are equally likely.
const Even = 2.0 / 3

// Randomize makes each gene -1 or 1 with probability density, and otherwise 0.
func (c Chromosome) Randomize(density float64, rng *rand.Rand) {
	for i := range c {
		if c[i] = 0; rng.Float64() < density {
			c[i] = int8(2*rng.IntN(2) - 1)
		}
	}
}

// MarshalText implements encoding.TextMarshaler.
func (c Chromosome) MarshalText() ([]byte, error) {
	text := make([]byte, len(c))
	for i, gene := range c {
		if gene < -1 || gene > 1 {
			return nil, fmt.Errorf("gene %d is %d; want -1, 0 or 1", i+1, gene)
		}
		text[i] = alleles[gene+1]
	}
	return text, nil
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (c *Chromosome) UnmarshalText(text []byte) error {
	genes := make(Chromosome, len(text))
	for i, letter := range text {
		allele := strings.IndexByte(alleles, letter)
		if allele < 0 {
			return fmt.Errorf("gene %d is %q; want '-', '0' or '+'", i+1, letter)
		}
		genes[i] = int8(allele - 1)
	}
	*c = genes
	return nil
}
