package shape

import (
	"math"
	"math/rand/v2"

	"percept-ga/raster"
)

// An act is what a view plays in a rehearsal.
type act int

const (
	genuine act = iota
	// The decoys: its mirror image, a bent likeness, and its outline filled with something else.
	mirrored
	bent
	hollow
	acts
)

// drawClutter returns a heap of shaded boxes, discs and strokes of all sizes.
func drawClutter(rng *rand.Rand) raster.Grid {
	const cols, rows, leaves = 640, 480, 700
	g := raster.NewGrid(cols, rows)
	for leaf := range leaves {
		// Late leaves are small, so that large ones still show.
		size := min(900/math.Pow(float64(leaf)+1, 0.7)*(0.3+rng.Float64()), cols)
		angle, gray, shading := 0.05*rng.NormFloat64()+math.Pi/2*float64(rng.IntN(2)), 20+215*rng.Float64(), 40*rng.NormFloat64()
		if rng.IntN(2) == 0 {
			angle = 2 * math.Pi * rng.Float64()
		}
		thin, round := math.Exp(-2.5*rng.Float64()), rng.IntN(3) == 0
		size /= math.Sqrt(thin)
		pose := Similarity(cols*rng.Float64(), rows*rng.Float64(), size, angle).After(Pose{XX: 1, YY: thin})
		back, width, height := pose.Inverse(), math.Abs(pose.XX)+math.Abs(pose.XY), math.Abs(pose.YX)+math.Abs(pose.YY)
		for y := max(int(pose.Y-height), 0); y < min(int(pose.Y+height)+1, rows); y++ {
			for x := max(int(pose.X-width), 0); x < min(int(pose.X+width)+1, cols); x++ {
				if p := back.Apply(Point{float64(x), float64(y)}); max(p.X*p.X, p.Y*p.Y) < 1 && (!round || p.X*p.X+p.Y*p.Y < 1) {
					g.Values[y*cols+x] = float32(min(max(gray+shading*p.Y*p.Y+shading*p.X/2, 0), 255))
				}
			}
		}
	}
	g.Blur(0.7)
	return g
}

// backdrop returns a part of the clutter, which is often enlarged and dull, as real backgrounds are.
func (r *rehearsal) backdrop(cols, rows int) raster.Grid {
	clutter := r.clutter[0]()
	g, step, contrast := raster.NewGrid(cols, rows), float32(r.between(0.2, 1)), float32(r.between(0.2, 1))
	left, top := float32(r.between(0, float64(clutter.Cols-cols-1))), float32(r.between(0, float64(clutter.Rows-rows-1)))
	base := float32(r.between(0, 255)) * (1 - contrast)
	for y := range rows {
		for x := range cols {
			gray, _ := clutter.Sample(left+step*float32(x), top+step*float32(y))
			g.Values[y*cols+x] = base + contrast*gray
		}
	}
	return g
}

// bend returns a smooth distortion that moves points by about some share of the radius, and bulges as a fit may.
func (r *rehearsal) bend(amount, bulge float64) func(Point) Point {
	var terms [8]float64
	for i := range terms {
		terms[i] = amount * r.NormFloat64()
	}
	terms[0] += bulge * r.NormFloat64()
	terms[5] += bulge / 2 * r.NormFloat64()
	return func(p Point) Point {
		x, y := min(max(p.X, -1), 1), min(max(p.Y, -1), 1)
		move := func(t []float64) float64 {
			return t[0]*(2*x*x-0.5) + t[1]*(2*y*y-0.5) + 2*t[2]*x*y + t[3]*(x+y)*(4*(x*x+y*y)-2)
		}
		return Point{p.X + move(terms[:4]), p.Y + move(terms[4:])}
	}
}

// paint returns a scene with a template in it, and its pose there. The light is changed, and
// the template may be slanted, blurred, partly hidden or cut by the border.
func (r *rehearsal) paint(t *template, radius float64, part act) (raster.Grid, Pose) {
	side := int(2.4*radius) + 6
	cols, slant, distortion, bulge := side, 0.06, 0.01, 0.0
	if r.IntN(6) == 0 {
		cols = side/2 + int(radius*r.between(0.1, 0.8))
	}
	if t.rounded {
		// It will be seen from between its views.
		slant, distortion, bulge = 0.12, 0.065, 0.1
	}
	harshness := r.Float64()
	stretch, skew := harshness*slant*r.between(-1, 1), harshness*slant*r.between(-1, 1)
	pose := Similarity(float64(side)/2+r.Float64(), float64(side)/2+r.Float64(), radius, r.between(0, 2*math.Pi)).After(Pose{0, 0, 1 + stretch, skew, skew, 1 - stretch})
	back, bend := pose.Inverse(), r.bend(harshness*distortion, harshness*bulge)
	switch part {
	case mirrored:
		// About its long axis or across it, where the outline is likeliest to match.
		flip := float64(2*r.IntN(2) - 1)
		back = Pose{XX: flip, YY: -flip}.After(back)
	case bent:
		bend = r.bend(0.07+2*distortion, bulge)
	}
	scene, filling := r.backdrop(cols, side), raster.Grid{}
	if part == hollow {
		filling = r.backdrop(cols, side)
	}
	rung, cover, coverRadius := t.rungFor(radius*r.between(0.9, 1.5)), t.body[r.IntN(len(t.body))], 0.0
	if r.IntN(2) == 0 {
		coverRadius = r.between(0.25, 0.65) * math.Sqrt(t.fullness())
	}
	color, opacity, place := t.color[rung](), t.opacity[rung](), t.onRung(rung)
	gain, bias, shade := float32(r.between(0.5, 1.2)), float32(r.between(-15, 35)), r.between(-0.2, 0.2)
	for i := range scene.Values {
		p := bend(back.Apply(Point{float64(i % cols), float64(i / cols)}))
		if (p.X-cover.X)*(p.X-cover.X)+(p.Y-cover.Y)*(p.Y-cover.Y) < coverRadius*coverRadius {
			continue
		}
		at := place.Apply(p)
		if share, _ := opacity.Sample(float32(at.X), float32(at.Y)); share > 0 {
			gray, _ := color.Sample(float32(at.X), float32(at.Y))
			if part == hollow {
				gray = share * filling.Values[i]
			}
			scene.Values[i] += gray*gain*float32(1+shade*p.X) + share*(bias-scene.Values[i])
		}
	}
	scene.Blur(r.between(-1, 1))
	noise := float32(r.between(0, 6) * math.Sqrt(12))
	for i, gray := range scene.Values {
		scene.Values[i] = min(max(gray+noise*(r.Float32()-0.5), 0), 255)
	}
	return scene, pose
}

// fullness returns the share of the template's circle that its mask fills.
func (t *template) fullness() float64 {
	area := 0.0
	for _, share := range t.opacity[0]().Values {
		area += float64(share)
	}
	return area / (math.Pi * t.place.Scale() * t.place.Scale())
}
