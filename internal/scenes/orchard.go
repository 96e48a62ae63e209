package scenes

import (
	"math"
	"math/rand/v2"

	"percept-ga/raster"
)

var (
	leafColors  = []color{{60, 110, 40}, {90, 140, 50}, {40, 80, 35}, {130, 160, 70}, {150, 150, 60}}
	fruitColors = []color{{240, 135, 25}, {205, 35, 40}, {220, 70, 45}}
)

// drawOrchard draws fruit among sky, branches and leaves, some of which hide part of it.
func drawOrchard(rng *rand.Rand) (picture, mask *raster.Image) {
	c := newCanvas(rng, color{25, 45, 25})
	light := c.between(0.75, 1.15)
	leaves := func(count int) {
		for range count {
			leaf := c.varied(leafColors[c.IntN(len(leafColors))], 0.3).times(light)
			c.paint(c.scattered(c.between(6, 14), c.between(3, 6), 0), func(_, v float64) color { return leaf.times(1 + 0.2*v) })
		}
	}
	for range 4 {
		c.paint(c.scattered(c.between(30, 70), c.between(20, 40), 0), flat(c.varied(color{175, 205, 240}, 0.1)))
	}
	leaves(450)
	for range 5 {
		branch, bark := c.scattered(c.between(60, 160), c.between(1.5, 5), 0), c.varied(color{115, 90, 65}, 0.25).times(light)
		branch.box = true
		c.paint(branch, func(_, v float64) color { return bark.times(1 + 0.3*v) })
	}
	leaves(150)
	for range 1 + c.IntN(3) {
		radius, skin := c.between(10, 19), c.varied(fruitColors[c.IntN(len(fruitColors))], 0.1).times(light)
		fruit := c.scattered(radius, 0.95*radius, radius)
		fruit.angle, fruit.target = 0, true
		c.paint(fruit, func(u, v float64) color { return skin.times(1.1 - 0.35*math.Hypot(u+0.35, v+0.35)) })
	}
	leaves(40)
	return c.picture, c.mask
}
