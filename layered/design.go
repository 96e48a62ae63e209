package layered

import (
	"percept-ga/internal/convnet"
	"percept-ga/internal/kernel"
)

const (
	// Stride is the width, in working pixels, of the square that the last layer's filters see as one.
	Stride = 4
	// Cell is the width of one value of a map. The read-out gives several for each square.
	Cell = 2
	// perSquare is the number of a square's cells.
	perSquare = (Stride / Cell) * (Stride / Cell)
)

// design returns the layers of a new network, ending with the read-out. Two
// layers of 4×4 filters each halve the image. Six of 2×2 filters follow, whose
// taps lie ever farther apart, so that the last sees a wide surround at little cost.
func design(channels, classes int) convnet.Shape {
	const maps = 32
	shape := convnet.Shape{
		{Side: 4, Spacing: 1, Lead: 1, Stride: 2, Inputs: channels, Outputs: maps / 2},
		{Side: 4, Spacing: 1, Lead: 1, Stride: 2, Inputs: maps / 2, Outputs: maps},
	}
	for i, spacing := range []int{1, 1, 2, 4, 8, 2} {
		// Adjacent taps cannot be centered, so the first two layers lean opposite ways.
		lead := (spacing + i%2) / 2
		shape = append(shape, convnet.Layer{Side: 2, Spacing: spacing, Lead: lead, Stride: 1, Inputs: maps, Outputs: maps, Residual: true})
	}
	return append(shape, readOutLayer(maps, classes))
}

func readOutLayer(inputs, classes int) convnet.Layer {
	return convnet.Layer{Side: 1, Spacing: 1, Stride: 1, Inputs: inputs, Outputs: kernel.Padded(classes * perSquare)}
}

// outputOf returns the read-out's channel for a class at a cell, and the cell's square.
func outputOf(class, col, row int) (channel, x, y int) {
	const across = Stride / Cell
	return class*perSquare + row%across*across + col%across, col / across, row / across
}
