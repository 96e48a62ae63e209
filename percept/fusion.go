package percept

import (
	"image"
	"math"

	"percept-ga/raster"
)

// A Hint is one class's map from a color, texture or saliency model, and the level of its outlines.
type Hint struct {
	Map   raster.Grid
	Level float64
}

// Support says from 0 to 1 how well a hint bears out a shape on some points
// of an image. It is 1 if the map's mean there reaches its level.
func (h Hint) Support(body []Point, size image.Point) float64 {
	sum, seen := 0.0, 0
	for _, p := range body {
		if pixel := image.Pt(int(math.Round(p.X)), int(math.Round(p.Y))); pixel.In(image.Rectangle{Max: size}) {
			sum, seen = sum+float64(h.Map.At(pixel)), seen+1
		}
	}
	return min(sum/float64(max(seen, 1))/h.Level, 1)
}
