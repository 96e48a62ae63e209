package margin

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"percept-ga/internal/kernel"
)

// leafRows is the most rows that a leaf holds.
const leafRows = 40

var infinity = float32(math.Inf(1))

// A tree is a k-d tree of weighted points, which lets a search pass over those that cannot matter.
type tree struct {
	dims int
	// rows holds each point and then its weight, leaf by leaf.
	rows  []float32
	nodes []node
	// boxes has each node's bounds, as kernel.Probe.Reaches takes them.
	boxes []float32
}

// A node is followed by its lower child. A leaf has no upper one.
type node struct {
	first, count, upper, axis int
	split                     float32
}

// newTree takes points that each end in a weight, and reorders them.
func newTree(points [][]float32) *tree {
	t := &tree{}
	if len(points) > 0 {
		t.dims = len(points[0]) - 1
		t.grow(points, 0)
		t.rows = slices.Concat(points...)
	}
	return t
}

func (t *tree) grow(points [][]float32, first int) {
	box := append(slices.Repeat([]float32{infinity, -infinity}, t.dims), infinity)
	for _, point := range points {
		for i, value := range point[:t.dims] {
			if value < box[2*i] {
				box[2*i] = value
			}
			if value > box[2*i+1] {
				box[2*i+1] = value
			}
		}
		box[2*t.dims] = min(box[2*t.dims], point[t.dims])
	}
	at, axis := len(t.nodes), 0
	t.nodes, t.boxes = append(t.nodes, node{first: first, count: len(points)}), append(t.boxes, box...)
	if len(points) <= leafRows {
		return
	}
	for i := range t.dims {
		if box[2*i+1]-box[2*i] > box[2*axis+1]-box[2*axis] {
			axis = i
		}
	}
	middle, split := halve(points, axis)
	t.grow(points[:middle], first)
	t.nodes[at].upper, t.nodes[at].axis, t.nodes[at].split = len(t.nodes), axis, split
	t.grow(points[middle:], first+middle)
}

// halve moves the points that are low on an axis before the others, and returns where those start.
func halve(points [][]float32, axis int) (middle int, split float32) {
	// The median of a few is near enough, unless many points are equal.
	var few [9]float32
	for i := range few {
		few[i] = points[(2*i+1)*len(points)/(2*len(few))][axis]
	}
	slices.Sort(few[:])
	split = few[len(few)/2]
	for i, point := range points {
		if point[axis] < split {
			points[i], points[middle] = points[middle], point
			middle++
		}
	}
	if min(middle, len(points)-middle) <= len(points)/8 {
		slices.SortFunc(points, func(a, b []float32) int { return cmp.Compare(a[axis], b[axis]) })
		return len(points) / 2, points[len(points)/2][axis]
	}
	return middle, split
}

// size returns the number of points left.
func (t *tree) size() int {
	if len(t.nodes) == 0 {
		return 0
	}
	return t.nodes[0].count
}

// clone returns a tree from which points can be removed, while t keeps them.
func (t *tree) clone() *tree {
	return &tree{dims: t.dims, rows: slices.Clone(t.rows), nodes: slices.Clone(t.nodes), boxes: t.boxes}
}

func (t *tree) row(i int) []float32 { return t.rows[i*(t.dims+1):][:t.dims+1] }

// draw returns one of the points that are left.
func (t *tree) draw(rng *rand.Rand) []float32 {
	at, rank := 0, rng.IntN(t.size())
	for t.nodes[at].upper > 0 {
		if lower := t.nodes[at+1].count; rank < lower {
			at++
		} else {
			at, rank = t.nodes[at].upper, rank-lower
		}
	}
	return t.row(t.nodes[at].first + rank)[:t.dims]
}

// nearest lowers f.Least to the distance of the nearest point.
func (t *tree) nearest(probe kernel.Probe, f *kernel.Finding) { t.search(0, probe, f, &f.Least) }

// count adds the points within f.Limits to f.Counts.
func (t *tree) count(probe kernel.Probe, f *kernel.Finding) { t.search(0, probe, f, &f.Limits) }

func (t *tree) reached(at int, probe kernel.Probe, bounds *kernel.Lanes) bool {
	return at < len(t.nodes) && t.nodes[at].count > 0 && probe.Reaches(t.boxes[at*(2*t.dims+1):], bounds)
}

func (t *tree) search(at int, probe kernel.Probe, f *kernel.Finding, bounds *kernel.Lanes) {
	if !t.reached(at, probe, bounds) {
		return
	}
	n := &t.nodes[at]
	if n.upper == 0 {
		probe.Scan(t.rows[n.first*(t.dims+1):][:n.count*(t.dims+1)], f)
		return
	}
	near, far := at+1, n.upper
	if probe[n.axis][0] >= n.split {
		near, far = far, near
	}
	t.search(near, probe, f, bounds)
	t.search(far, probe, f, bounds)
}

// remove takes out the points below a node that lie in a ball, and returns their
// number. The ball's center is one of the probe's, and only its bound is above 0.
func (t *tree) remove(at int, b Ball, probe kernel.Probe, bounds *kernel.Lanes) (removed int) {
	if !t.reached(at, probe, bounds) {
		return 0
	}
	n := &t.nodes[at]
	if n.upper > 0 {
		removed = t.remove(at+1, b, probe, bounds) + t.remove(n.upper, b, probe, bounds)
	}
	for i := n.count - 1; n.upper == 0 && i >= 0; i-- {
		if row := t.row(n.first + i); b.holds(row) {
			removed++
			copy(row, t.row(n.first+n.count-removed))
		}
	}
	n.count -= removed
	return removed
}
