// Package saliency turns an image into a saliency map: with a bank of Haar-coded
// filters, or with a hand-wired model ([IttiKoch], [SpectralResidual], [Center]).
// [ScanPath] turns any map into a sequence of fixations.
//
// The 2004 slides by Romain Bosa leave a bank's map open. Here it is made so:
//
//  1. Make a [Pyramid] of 3 levels. Borders reflect.
//  2. At every pixel of every level, correlate each 8×8 filter with the image
//     less its mean, summing the channels.
//  3. Rectify each response with a [Rectifier].
//  4. Average into cells of 4×4 pixels of level 0, add the levels, and round down.
//  5. Add the filters.
//
// All of it is in integers. [Bank.Map] does every step. Training, which shares
// filters between many banks, calls a [Convolver] for steps 2 to 4.
package saliency
