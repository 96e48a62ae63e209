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

// Randomize gives every gene one of its three values, each as likely as the others.
func (c Chromosome) Randomize(rng *rand.Rand) {
	for i := range c {
		c[i] = int8(rng.IntN(3) - 1)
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
