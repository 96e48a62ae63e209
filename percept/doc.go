// Package percept turns images into percepts: which targets are there, where,
// how large, how turned and how far away. It follows "Primitive attempt to turn
// images into percepts".
//
// A [Segmenter] maps classes by Artificial Color or by Fourier texture, and a
// [Cut] turns any map into targets. Package shape recognizes taught shapes, and a
// [Hint] fuses a map with that search. A [Tracker] follows targets through a
// video. A [Percept] is written as JSON, a cartoon, an overlay, CSV or COCO.
package percept
