package saliency_test

import (
	"fmt"
	"slices"

	"percept-ga/ga"
	"percept-ga/raster"
	"percept-ga/saliency"
)

// A filter for "red less green" finds a red square.
func Example() {
	genes := make(ga.Chromosome, saliency.FilterGenes(3))
	genes[0], genes[64] = 1, -1 // the first gene of each channel is its mean
	bank := saliency.NewBank(genes, 3, saliency.HalfWave)

	picture := raster.New(64, 64, 3)
	for y := 16; y < 28; y++ {
		copy(picture.Row(0, y)[40:], slices.Repeat([]uint8{255}, 12))
	}
	cells := bank.Map(picture, 0)
	peak, cols := slices.Index(cells, slices.Max(cells)), saliency.Cells(picture.Size()).X
	fmt.Printf("the brightest cell starts at x=%d, y=%d\n", peak%cols*saliency.Cell, peak/cols*saliency.Cell)
	// Output: the brightest cell starts at x=44, y=20
}
