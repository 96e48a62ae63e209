package ga

import "math/rand/v2"

// Source returns the random source for one use of a seed, such as one
// generation. Work that draws from a source of its own can be done in any
// order, on any rank, and resumed with no state to store.
func Source(seed int64, use ...int) *rand.Rand {
	// Neighboring states of one generator give related numbers, so each part only picks the next state.
	source := rand.NewPCG(uint64(seed), 0)
	for _, part := range use {
		source.Seed(source.Uint64(), source.Uint64()^uint64(part)*0x9e3779b97f4a7c15)
	}
	return rand.New(source)
}
