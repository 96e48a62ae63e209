package shape

import (
	"cmp"
	"math"
	"slices"
)

// An agreement says how well a scene's edges follow a fit's. Each part is 1 at best, and about 0 by chance.
type agreement struct {
	// all, inside and outline are the mean cosine between the edges, on those parts of the template.
	all, inside, outline float32
	// unhidden is the same on the better part of the template, whichever that is.
	unhidden float32
	// correlation counts the edges' strength too, and so falls where the scene has edges that the template lacks.
	correlation float32
	// likeness is the correlation of the grays themselves.
	likeness float32
	// seen is the share of the template that lies in the scene.
	seen float32
	// edges is the share of its points that lie on edges.
	edges float32
}

// A mean is a weighted one.
type mean struct{ sum, weight float32 }

func (m *mean) add(value, weight float32) { m.sum, m.weight = m.sum+value*weight, m.weight+weight }

// or returns the mean, drawn toward a fallback that has some weight.
func (m mean) or(fallback, weight float32) float32 {
	return (m.sum + fallback*weight) / (m.weight + weight + 1e-9)
}

// pairs adds up what a correlation needs.
type pairs struct{ n, a, b, aa, ab, bb float64 }

func (p *pairs) add(a, b float64) {
	*p = pairs{p.n + 1, p.a + a, p.b + b, p.aa + a*a, p.ab + a*b, p.bb + b*b}
}

func (p *pairs) correlation() float32 {
	return float32((p.n*p.ab - p.a*p.b) / math.Sqrt(max((p.n*p.aa-p.a*p.a)*(p.n*p.bb-p.b*p.b), 1)))
}

func (s *sight) agreement() (a agreement) {
	const noise, sectors, unhiddenSectors = 1.5, 8, 5
	var all, inside, outline, alike mean
	var grays pairs
	var bySector [sectors]mean
	half := 0.6 / s.radius
	for i := range s.points {
		p := &s.points[i]
		left, ok1 := s.sample(p.x-half, p.y)
		right, ok2 := s.sample(p.x+half, p.y)
		up, ok3 := s.sample(p.x, p.y-half)
		down, ok4 := s.sample(p.x, p.y+half)
		expected, wantX, wantY, ok := s.expect(p)
		if !ok || !ok1 || !ok2 || !ok3 || !ok4 {
			continue
		}
		a.seen += 1 / float32(len(s.points))
		grays.add(float64(expected), float64(left+right+up+down)/4)
		gotX, gotY := (right-left)/1.2, (down-up)/1.2
		dot, got, want := gotX*wantX+gotY*wantY, gotX*gotX+gotY*gotY, wantX*wantX+wantY*wantY
		cosine := dot / float32(math.Sqrt(float64((got+noise*noise)*(want+noise*noise))))
		weight, part := min(p.contrast()/8, 1), &inside
		if p.opacity < solid {
			// The background's gray was read from the scene, so on the outline chance alone gets the sign right.
			weight, part, cosine = min(4*hypot(p.opacityX, p.opacityY), 1), &outline, 2*cosine*max(cosine, 0)-0.7
			cosine /= 1.3
		}
		part.add(cosine, weight)
		all.add(cosine, weight)
		bySector[sector(p.x, p.y)].add(cosine, weight)
		alike.add((2*dot+noise*noise)/(got+want+noise*noise), min(max(got, want)/64, 1))
	}
	a.edges = all.weight / float32(len(s.points))
	a.likeness = grays.correlation()
	a.all, a.correlation = all.or(0, 1), alike.or(0, 1)
	a.inside, a.outline = inside.or(a.all, all.weight/20), outline.or(a.all, all.weight/20)
	slices.SortFunc(bySector[:], func(m, n mean) int { return cmp.Compare(n.or(0, 1), m.or(0, 1)) })
	var best mean
	for _, m := range bySector {
		best.add(m.or(0, 0), min(m.weight, all.weight*unhiddenSectors/sectors-best.weight))
	}
	a.unhidden = best.or(0, 1)
	return a
}

// sector numbers the eighths of the circle, in no order.
func sector(x, y float32) (number int) {
	for _, side := range [...]bool{x > 0, y > 0, x*x > y*y} {
		if number *= 2; side {
			number++
		}
	}
	return number
}
