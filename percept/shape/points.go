package shape

import (
	"math"

	"percept-ga/raster"
)

// A point is a pixel of a rung of a view.
type point struct {
	x, y float32
	// color and opacity are as in the template. Their slopes are by pixel.
	color, colorX, colorY       float32
	opacity, opacityX, opacityY float32
	// outX and outY are the nearest place where the background shows alone.
	outX, outY float32
}

// solid is the opacity from which the background does not count.
const solid = 0.98

// pickPoints spreads points over a rung, most densely on its edges.
func (t *template) pickPoints(rung int) (points []point) {
	color, opacity, back := t.color[rung](), t.opacity[rung](), t.onRung(rung).Inverse()
	var all []point
	var strengths []float32
	var total float32
	slopes := func(g *raster.Grid, at int) (value, x, y float32) {
		return g.Values[at], (g.Values[at+1] - g.Values[at-1]) / 2, (g.Values[at+g.Cols] - g.Values[at-g.Cols]) / 2
	}
	for y := 1; y < color.Rows-2; y++ {
		for x := 1; x < color.Cols-2; x++ {
			var p point
			p.opacity, p.opacityX, p.opacityY = slopes(opacity, y*color.Cols+x)
			rim := hypot(p.opacityX, p.opacityY)
			if p.opacity < 0.15 || p.opacity < solid && rim < 0.02 {
				continue
			}
			p.color, p.colorX, p.colorY = slopes(color, y*color.Cols+x)
			at := back.Apply(Point{float64(x), float64(y)})
			p.x, p.y = float32(at.X), float32(at.Y)
			if p.opacity < solid {
				step := (1 + 1.5*p.opacity) * float32(back.XX) / rim
				p.outX, p.outY = p.x-step*p.opacityX, p.y-step*p.opacityY
			}
			all, strengths = append(all, p), append(strengths, min(p.contrast()+outlineContrast*rim, 30))
			total += strengths[len(all)-1]
		}
	}
	// Flat parts get some points too, to show that they are flat.
	flat := total/float32(len(all))/4 + 0.01
	// The coarsest rung, on which most candidates fail, gets about a hundred.
	wanted := float32(min(110*math.Pow(back.Scale()*2*reach, -1.3), 1500))
	due := float32(0.5)
	for i, p := range all {
		if due += min((strengths[i]+flat)*wanted/(total+flat*float32(len(all))), 1); due >= 1 {
			points, due = append(points, p), due-1
		}
	}
	return points
}

// outlineContrast is how many gray levels a shape is taken to differ from its background.
const outlineContrast = 60

// contrast returns the slope of the gray itself, apart from that of the opacity.
func (p *point) contrast() float32 {
	gray := p.color / p.opacity
	return hypot(p.colorX-gray*p.opacityX, p.colorY-gray*p.opacityY)
}

func hypot(x, y float32) float32 { return float32(math.Sqrt(float64(x*x + y*y))) }
