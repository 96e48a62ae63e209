package dataset

import (
	"image/color"
	"slices"
)

// levelLabels takes any level but 0 as the target, with two exceptions that the levels in use give away.
func levelLabels(used [256]bool) (labels [256]Label) {
	var levels []int
	for level := 1; level < len(used); level++ {
		if labels[level] = Target; used[level] {
			levels = append(levels, level)
		}
	}
	const few, faint = 8, 32
	switch top := len(levels) - 1; {
	case top < 1:
	case levels[top] == 255 && top <= few && levels[top-1] < faint:
		// Class numbers, and 255 for "ignore".
		labels[255] = Ignored
	case top > few && levels[top] >= 128 && levels[0] < faint && !numbered(levels):
		// Soft edges, or the ringing of a mask that was once a JPEG.
		clear(labels[:(levels[top]+1)/2])
	}
	return labels
}

// numbered reports whether the levels count objects from 1 up, and stop short of white.
func numbered(levels []int) bool { return levels[len(levels)-1] == len(levels) && len(levels) < 255 }

// vocVoid is the color that Pascal VOC's palette gives to index 255, its "ignore".
var vocVoid = color.RGBA{224, 224, 192, 255}

// paletteLabels takes black and transparent as the background, wherever a paint
// program has put them. A palette with no such contrast goes by its indices.
func paletteLabels(palette color.Palette) (labels [256]Label) {
	for i, entry := range palette {
		if r, g, b, _ := entry.RGBA(); r|g|b != 0 {
			labels[i] = Target
		}
	}
	if inUse := labels[:len(palette)]; !slices.Contains(inUse, Target) || !slices.Contains(inUse, Background) {
		for i := range labels {
			labels[i] = Label(min(i, 1))
		}
	}
	if len(palette) == len(labels) && color.RGBAModel.Convert(palette[255]) == vocVoid {
		labels[255] = Ignored
	}
	return labels
}
