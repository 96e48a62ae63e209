// Package shape finds taught shapes in a picture, at any place, size and angle.
//
// It sweeps each view over a ladder of sizes, correlating at all angles at once
// through the Fourier transform of rings. It aligns the best peaks to a part of a
// pixel, and has Margin Setting accept or reject each. [Teach] fits that
// discriminator on scenes that it makes up from the views.
package shape
