// Package ga is a genetic algorithm on chromosomes of -1, 0 and 1. It knows
// nothing of what they mean.
//
// One turn of the cycle is: score every individual of a [Population], lower
// being better; then let a [Breeder] select mates, cross them over and mutate
// the children. Every function that needs chance takes its random source, so
// a seed repeats a run.
package ga
