// Package fitness scores the individuals of the classic method. Lower is better.
//
// The slides' score is the mean over the images of [MaskScore] or
// [FixationScore], plus k times [Sparseness].
//
// To spread that work, a [Plan] cuts the images' cells into one run for each
// worker. Each worker loads its tiles into a [Shard], which scores a population
// into a [Tally]. Tallies hold only sums and maxima of integers, so the scores
// are the same however the cells were cut.
package fitness
