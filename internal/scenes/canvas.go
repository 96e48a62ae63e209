package scenes

import (
	"math"
	"math/rand/v2"

	"percept-ga/raster"
)

type color [3]float64

func (c color) times(gain float64) color { return color{c[0] * gain, c[1] * gain, c[2] * gain} }

// A canvas is a picture, and a mask of what shows of its targets.
type canvas struct {
	*rand.Rand
	picture, mask *raster.Image
}

// A shape is an ellipse or a box, by its center, half sizes and angle.
type shape struct {
	x, y, along, across, angle float64
	box, target                bool
}

func newCanvas(rng *rand.Rand, ground color) canvas {
	c := canvas{rng, raster.New(Width, Height, 3), raster.New(Width, Height, 1)}
	c.paint(shape{along: 2 * Width, across: 2 * Width, box: true}, flat(ground))
	return c
}

func (c canvas) between(low, high float64) float64 { return low + (high-low)*c.Float64() }

// scattered returns a shape at a random place and angle, at least margin from the edges.
func (c canvas) scattered(along, across, margin float64) shape {
	return shape{x: c.between(margin, Width-margin), y: c.between(margin, Height-margin), along: along, across: across, angle: c.between(0, math.Pi)}
}

// varied returns a color with its channels and its brightness changed a little.
func (c canvas) varied(base color, light float64) color {
	for i := range base {
		base[i] += c.between(-12, 12)
	}
	return base.times(c.between(1-light, 1+light))
}

func flat(c color) func(u, v float64) color { return func(_, _ float64) color { return c } }

// paint fills a shape, with soft edges and a little noise. Shade gets places from -1 to 1 along its axes.
func (c canvas) paint(s shape, shade func(u, v float64) color) {
	sin, cos := math.Sincos(s.angle)
	reach := math.Hypot(s.along, s.across) + 1
	for y := max(int(s.y-reach), 0); y < min(int(s.y+reach)+1, Height); y++ {
		for x := max(int(s.x-reach), 0); x < min(int(s.x+reach)+1, Width); x++ {
			dx, dy := float64(x)-s.x, float64(y)-s.y
			u, v := (dx*cos+dy*sin)/s.along, (dy*cos-dx*sin)/s.across
			depth := (1 - math.Sqrt(u*u+v*v)) * s.across
			if s.box {
				depth = min((1-math.Abs(u))*s.along, (1-math.Abs(v))*s.across)
			}
			if cover := min(depth+0.5, 1); cover > 0 {
				c.blend(x, y, shade(u, v), cover, s.target)
			}
		}
	}
}

func (c canvas) blend(x, y int, paint color, cover float64, target bool) {
	noise := c.between(-5, 5)
	for channel, value := range paint {
		pixel := &c.picture.Row(channel, y)[x]
		*pixel = uint8(cover*min(max(value+noise, 0), 255) + (1-cover)*float64(*pixel))
	}
	if cover >= 0.5 {
		c.mask.Row(0, y)[x] = 0
		if target {
			c.mask.Row(0, y)[x] = 255
		}
	}
}
