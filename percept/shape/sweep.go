package shape

import (
	"cmp"
	"math"
	"slices"

	"percept-ga/internal/kernel"
)

// A peak is a place and size at which a view correlates better than nearby, at its best angle.
type peak struct {
	view  int
	score float32
	*stage
	col, row int
	// shift is from the cell's center to the top, in cells.
	shift Point
}

// A stage is the search on one rung of a scene.
type stage struct {
	rung int
	// views lists those whose sizes fall on the rung.
	views       []int
	correlators []*correlator
	// wide transforms blocks, and narrow the few places round a peak.
	wide, narrow *transformer
}

// bandRows is how many rows of cells are swept as one job.
const bandRows = 48

func (s *stage) lay(scene *ladder) {
	f := newField(scene[s.rung](), nil)
	s.wide, s.narrow = newTransformer(f, block), newTransformer(f, kernel.Columns)
}

// sweep returns the peaks in a band of rows.
func (s *stage) sweep(band int, space *spectrum) (peaks []peak) {
	const quiet, leastScore = 8, 0.15
	f := s.wide.field
	top, bottom := max(band*bandRows-1, 0), min((band+1)*bandRows+1, f.rows)
	length := ((bottom-top)*f.stride + block - 1) / block * block
	scores, weights := make([]float32, len(s.views)*length), make([]float32, length)
	// Busy places correlate with anything, so scores are relative to the strength of the field.
	kernel.Blend(weights, f.values[energyPlane*f.plane()+top*f.stride:], s.wide.disc)
	for i, energy := range weights {
		weights[i] = float32(1 / math.Sqrt(float64(energy+quiet)))
	}
	for place := 0; place < length; place += block {
		s.wide.transform(space, top*f.stride+place)
		for i, c := range s.correlators {
			c.correlate(space, func(view int) { kernel.Greatest(scores[(i*viewsAtOnce+view)*length+place:][:block], space.byAngle[:]) })
		}
	}
	for i, view := range s.views {
		own := scores[i*length:][:length]
		for at, weight := range weights {
			own[at] *= weight
		}
		score := func(col, row int) float32 {
			return own[(min(max(row, top), bottom-1)-top)*f.stride+min(max(col, 0), f.cols-1)]
		}
		for row := band * bandRows; row < min((band+1)*bandRows, f.rows); row++ {
			for col, here := range own[(row-top)*f.stride:][:f.cols] {
				if here < leastScore {
					continue
				}
				left, right, up, down := score(col-1, row), score(col+1, row), score(col, row-1), score(col, row+1)
				if here >= max(left, right, up, down) {
					peaks = append(peaks, peak{view, here, s, col, row, Point{summit(left, here, right), summit(up, here, down)}})
				}
			}
		}
	}
	return peaks
}

// summit returns where the parabola through three values has its top, from the middle one.
func summit(before, here, after float32) float64 {
	return float64((after - before) / max(2*(2*here-before-after), 1e-9))
}

// poses returns where a peak puts its view: at its best angle, and at any others that are nearly as good.
func (p peak) poses(t *template, space *spectrum) (poses []Pose) {
	p.narrow.transform(space, p.row*p.narrow.stride+p.col)
	t.correlator.correlate(space, func(int) {})
	at := func(angle int) float32 { return space.byAngle[(angle+angles)%angles*kernel.Columns] }
	const nearly = 0.85
	var tops []int
	for angle := range angles {
		if at(angle) >= max(at(angle-1), at(angle+1)) {
			tops = append(tops, angle)
		}
	}
	slices.SortStableFunc(tops, func(a, b int) int { return cmp.Compare(at(b), at(a)) })
	for _, top := range tops[:min(len(tops), 3)] {
		if at(top) >= nearly*at(tops[0]) {
			angle := (float64(top) + summit(at(top-1), at(top), at(top+1))) * 2 * math.Pi / angles
			poses = append(poses, p.pose(angle))
		}
	}
	return poses
}

func (p peak) pose(angle float64) Pose {
	return onto(p.rung).Inverse().After(Similarity(2*(float64(p.col)+p.shift.X)+0.5, 2*(float64(p.row)+p.shift.Y)+0.5, 2*reach, angle))
}
