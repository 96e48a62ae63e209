package ga

import "math/rand/v2"

// A Crossover is a way for two chromosomes to exchange genes.
type Crossover string

const (
	// OnePoint exchanges everything after a random cut.
	OnePoint Crossover = "one-point"
	// TwoPoint exchanges everything between two random cuts.
	TwoPoint Crossover = "two-point"
	// Uniform exchanges each gene with probability one half.
	Uniform Crossover = "uniform"
)

// Cross exchanges genes between a and b, which have one length, in place.
func (c Crossover) Cross(a, b Chromosome, rng *rand.Rand) {
	if len(a) < 2 {
		return
	}
	cut := func() int { return 1 + rng.IntN(len(a)-1) }
	switch c {
	case OnePoint:
		from := cut()
		exchange(a[from:], b[from:])
	case TwoPoint:
		first, second := cut(), cut()
		from, to := min(first, second), max(first, second)
		exchange(a[from:to], b[from:to])
	case Uniform:
		var coins uint64
		for i := range a {
			if i%64 == 0 {
				coins = rng.Uint64()
			}
			difference := (a[i] ^ b[i]) & -int8(coins>>(i%64)&1)
			a[i] ^= difference
			b[i] ^= difference
		}
	default:
		panic("ga: unknown crossover " + string(c))
	}
}

// exchange swaps through a buffer, as copying is many times faster than a loop over genes.
func exchange(a, b Chromosome) {
	var buffer [256]int8
	for len(a) > 0 {
		n := copy(buffer[:], a)
		copy(a, b[:n])
		copy(b, buffer[:n])
		a, b = a[n:], b[n:]
	}
}
