// Package sparse learns a basis for image patches with the objective of Olshausen and Field (1996),
// from which the slides derive theirs:
//
//	E = ½ |patch − Σ aᵢ·functionᵢ|² + k · Σ |aᵢ|
//
// [Whiten] an image, draw [Patches] from it, have [Coder.Measure] sum up their codes in a [Tally],
// and [Basis.Improve] the basis by it. Package train does that from a folder, on threads or over MPI.
//
// It departs from the paper in its optimizers, which need no tuning: coordinate descent finds
// the coefficients, and functions keep unit length and move as in Mairal and others (2009).
package sparse
