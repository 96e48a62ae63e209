package ga

import (
	"cmp"
	"math"
	"slices"
)

// Nearest returns the chromosome that, times the gain, comes closest to some values.
func Nearest(values []float32) (c Chromosome, gain float32) {
	order := make([]int, len(values))
	for i := range order {
		order[i] = i
	}
	size := func(i int) float64 { return math.Abs(float64(values[i])) }
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(size(b), size(a)) })
	// The genes that are not 0 are those of the greatest values, and only their number is open.
	sum, explained, kept := 0.0, 0.0, 0
	for n, i := range order {
		if sum += size(i); sum*sum/float64(n+1) > explained {
			explained, kept, gain = sum*sum/float64(n+1), n+1, float32(sum/float64(n+1))
		}
	}
	c = make(Chromosome, len(values))
	for _, i := range order[:kept] {
		c[i] = int8(cmp.Compare(values[i], 0))
	}
	return c, gain
}
