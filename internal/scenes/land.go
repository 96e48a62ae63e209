package scenes

import (
	"fmt"
	"math/rand/v2"

	"percept-ga/raster"
)

var fieldColors = []color{{95, 110, 70}, {125, 115, 85}, {80, 100, 65}, {115, 120, 90}}

// drawLand draws fields, roads and a few settlements, and the fixations of 4
// simulated viewers, who look mostly at the settlements.
func drawLand(name string, rng *rand.Rand) (picture *raster.Image, fixations []byte) {
	c := newCanvas(rng, fieldColors[0])
	box := func(s shape, paint color) {
		s.box = true
		c.paint(s, flat(paint))
	}
	for range 40 {
		box(c.scattered(c.between(25, 60), c.between(15, 35), 0), c.varied(fieldColors[c.IntN(len(fieldColors))], 0.12))
	}
	for range 3 {
		box(c.scattered(Width, 1.2, 20), color{150, 148, 140})
	}
	var settlements []shape
	for range 2 + c.IntN(3) {
		center := c.scattered(1, 1, 25)
		settlements = append(settlements, center)
		for range 9 {
			house := shape{x: center.x + 6*c.NormFloat64(), y: center.y + 6*c.NormFloat64(), along: c.between(2, 5), across: c.between(1.5, 3), angle: center.angle}
			shadow := house
			shadow.x, shadow.y = house.x+1.5, house.y+1.5
			box(shadow, color{35, 35, 40})
			box(house, c.varied(color{205, 195, 185}, 0.15))
		}
	}
	for subject := 1; subject <= 4; subject++ {
		for range 10 {
			at := c.scattered(1, 1, 20)
			if c.Float64() < 0.8 {
				at = settlements[c.IntN(len(settlements))]
			}
			fixations = fmt.Appendf(fixations, "%s,%d,%.1f,%.1f\n", name, subject, at.x+c.between(-9, 9), at.y+c.between(-9, 9))
		}
	}
	return c.picture, fixations
}
