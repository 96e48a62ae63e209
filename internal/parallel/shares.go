package parallel

import "math/bits"

// Cuts divides a length among workers in proportion to their shares. Worker i gets from cuts[i] up to cuts[i+1].
func Cuts(length int64, shares []int) []int64 {
	var whole, part uint64
	for _, share := range shares {
		whole += uint64(share)
	}
	cuts := make([]int64, 1, len(shares)+1)
	for _, share := range shares {
		part += uint64(share)
		cuts = append(cuts, Portion(length, part, whole))
	}
	return cuts
}

// Portion returns part/whole of a length, rounded down, with no overflow on the way.
func Portion(length int64, part, whole uint64) int64 {
	high, low := bits.Mul64(uint64(length), part)
	quotient, _ := bits.Div64(high, low, whole)
	return int64(quotient)
}
