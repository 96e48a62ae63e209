// Package percept turns images into percepts: which targets are there, where,
// how large, how turned and how far away. It follows "Primitive attempt to turn
// images into percepts".
//
// A [Segmenter] maps classes by Artificial Color or by Fourier texture.
package percept
