package margin

import (
	"math"

	"percept-ga/internal/kernel"
)

// A Ball is a region of scaled feature space that belongs to one class. It is
// open, and reaches as far as the nearest training row of another class.
type Ball struct {
	Center []float32 `json:"center"`
	// Radius is before any margin.
	Radius float32 `json:"radius"`
	// Count is the figure of merit: the training rows that it covered (by default, distinct ones), and no earlier ball did.
	Count int `json:"count"`
}

// leastRadius is where floats can no longer tell rows apart.
const leastRadius = 1e-12

func (b Ball) holds(point []float32) bool { return kernel.Squared(b.Center, point) < b.Radius*b.Radius }

// A field is what one class's balls are laid on: its rows that no ball covers yet, and the foreign ones.
type field struct {
	uncovered *tree
	foreign   []*tree

	probe   kernel.Probe
	finding kernel.Finding
}

func newField(classes []*tree, class int) *field {
	f := &field{uncovered: classes[class].clone(), probe: make(kernel.Probe, classes[class].dims)}
	for other, t := range classes {
		if other != class && t.size() > 0 {
			f.foreign = append(f.foreign, t)
		}
	}
	return f
}

// aim puts some points in a probe. The last one fills any lanes that are left.
func aim(probe kernel.Probe, points [][]float32) {
	for lane := range kernel.Columns {
		for i, value := range points[min(lane, len(points)-1)][:len(probe)] {
			probe[i][lane] = value
		}
	}
}

// blow appends the largest ball round each center, of which there are at most kernel.Columns.
func (f *field) blow(balls []Ball, centers ...[]float32) []Ball {
	aim(f.probe, centers)
	found := &f.finding
	for lane := range found.Least {
		found.Least[lane] = infinity
	}
	for i, t := range f.foreign {
		before := found.Least[0]
		// The nearest class goes first next time, and spares the search of the others.
		if t.nearest(f.probe, found); found.Least[0] < before {
			f.foreign[0], f.foreign[i] = t, f.foreign[0]
		}
	}
	var radii kernel.Lanes
	for lane, least := range found.Least {
		const short = 1 - 1e-5 // so that no rounding, here or in a reader's own arithmetic, lets the foreign row in
		if radius := float32(math.Sqrt(float64(least)) * short); radius >= leastRadius {
			radii[lane] = radius
		}
		found.Limits[lane], found.Counts[lane] = radii[lane]*radii[lane], 0
	}
	f.uncovered.count(f.probe, found)
	for lane, center := range centers {
		balls = append(balls, Ball{Center: center, Radius: radii[lane], Count: int(found.Counts[lane])})
	}
	return balls
}

// cover takes the rows in a ball out of those that are uncovered.
func (f *field) cover(b Ball) {
	aim(f.probe, [][]float32{b.Center})
	f.finding.Limits = kernel.Lanes{b.Radius * b.Radius}
	f.uncovered.remove(0, b, f.probe, &f.finding.Limits)
}
