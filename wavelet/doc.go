// Package wavelet is the Haar transform between genes and filters.
//
// A filter is a square block of weights, and its genes are its coefficients
// in the pyramid (non-standard) Haar basis. The basis is orthonormal times the
// block's side, so integer genes give integer weights, and the dot product of
// two filters is side² times that of their genes.
//
// Genes run from coarse to fine. Gene 0 is the block's mean. Then, for each
// scale, each square in row order has three genes: left less right, top less
// bottom, and the main diagonal less the other.
package wavelet
