package dataset

import (
	"image/color"
	"slices"
)

// A Reading says which rule found a mask's targets, where that is not simply all that is not black.
type Reading int

const (
	plain Reading = iota
	// soft has a threshold.
	soft
	// void has class numbers, and 255 for "ignore". white has 255 as its only value, and as the target.
	void
	white
)

// A levelCensus counts a mask's pixels of each level, and those of them that lie in flat areas.
type levelCensus struct{ all, flat [256]int }

// labels takes any level but 0 as the target, with two exceptions that the levels in use give away.
func (c *levelCensus) labels(lossy bool) (labels [256]Label, reading Reading) {
	var levels []int
	areas := 0
	for level := 1; level < len(labels); level++ {
		if labels[level] = Target; c.all[level] > 0 {
			levels = append(levels, level)
		}
		if 2*c.flat[level] > c.all[level] {
			areas++
		}
	}
	const few, faint = 8, 32
	switch top := len(levels) - 1; {
	case top < 0:
	case top == 0 && levels[0] == 255:
		reading = white
	case lossy, top > few && levels[0] < faint && !numbered(levels) && 4*areas < 3*len(levels):
		// Objects' numbers fill areas. Soft edges, and the ringing of a JPEG, only form borders.
		clear(labels[:c.threshold(levels[top])])
		reading = soft
	case levels[top] == 255 && top <= few && levels[top-1] < faint:
		labels[255], reading = Ignored, void
	}
	return labels, reading
}

// threshold is half of the faintest level that fills much, or if none does, of the brightest.
func (c *levelCensus) threshold(brightest int) int {
	const ringing = 24
	most := slices.Max(c.flat[ringing:])
	if i := slices.IndexFunc(c.flat[ringing:], func(count int) bool { return 10*count > most }); i >= 0 && most >= 16 {
		brightest = ringing + i
	}
	return max((brightest+1)/2, ringing/2)
}

// numbered reports whether the levels count objects from 1 up, and stop short of white.
func numbered(levels []int) bool { return levels[len(levels)-1] == len(levels) && len(levels) < 255 }

// vocVoid is the color that Pascal VOC's palette gives to index 255, its "ignore".
var vocVoid = color.RGBA{224, 224, 192, 255}

func isWhite(shade color.Color) bool {
	r, g, b, _ := shade.RGBA()
	return min(r, g, b) > 230<<8
}

// paletteLabels takes black and transparent as the background, wherever a paint program
// has put them, or else white. A palette with no such contrast goes by its indices.
func paletteLabels(palette color.Palette) (labels [256]Label) {
	isBlack := func(shade color.Color) bool { r, g, b, _ := shade.RGBA(); return r|g|b == 0 }
	for _, isBackground := range []func(color.Color) bool{isBlack, isWhite, nil} {
		for i := range labels {
			if labels[i] = Target; isBackground == nil && i == 0 || isBackground != nil && i < len(palette) && isBackground(palette[i]) {
				labels[i] = Background
			}
		}
		if inUse := labels[:len(palette)]; slices.Contains(inUse, Target) && slices.Contains(inUse, Background) {
			break
		}
	}
	if len(palette) == len(labels) && color.RGBAModel.Convert(palette[255]) == vocVoid {
		labels[255] = Ignored
	}
	return labels
}
