package shape

import (
	"cmp"
	"math"
	"slices"
)

// suppress keeps, of candidates that claim the same pixels, the one that explains them best.
func suppress(candidates []candidate) (kept []candidate) {
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.merit, a.merit) })
	for _, c := range candidates {
		if !slices.ContainsFunc(kept, func(k candidate) bool {
			return c.yieldsTo(&k)
		}) {
			kept = append(kept, c)
		}
	}
	return kept
}

// yieldsTo reports whether one of two candidates lies mostly on the other. A sure one may still lie on, or under, one of quite another size.
func (c *candidate) yieldsTo(better *candidate) bool {
	const mostly = 0.55
	if c.borrowsOutline(better) {
		return true
	}
	if c.promising() {
		return c.shareOn(better) > mostly && 2*c.pose.Scale() > better.pose.Scale()
	}
	return c.shareOn(better) > mostly || better.shareOn(c) > mostly
}

// borrowsOutline reports whether the candidate's outline is mostly another's, as that of a disc in a washer's hole is.
func (c *candidate) borrowsOutline(other *candidate) bool {
	if math.Hypot(c.pose.X-other.pose.X, c.pose.Y-other.pose.Y) > other.pose.Scale() {
		return false
	}
	into, rim, shared := other.pose.Inverse().After(c.pose), 0, 0
	near := 2 / other.pose.Scale()
	for _, p := range c.plies[c.rungFor(24)]() {
		if p.opacity < 0.7 {
			at := into.Apply(Point{float64(p.x), float64(p.y)})
			if rim++; other.covers(Point{at.X - near, at.Y}) != other.covers(Point{at.X + near, at.Y}) || other.covers(Point{at.X, at.Y - near}) != other.covers(Point{at.X, at.Y + near}) {
				shared++
			}
		}
	}
	return rim > 0 && 2*shared > rim
}

// shareOn returns how much of the candidate lies on another.
func (c *candidate) shareOn(other *candidate) (share float64) {
	if math.Hypot(c.pose.X-other.pose.X, c.pose.Y-other.pose.Y) > c.pose.Scale()+other.pose.Scale() {
		return 0
	}
	for _, p := range other.pose.Inverse().After(c.pose).ApplyAll(c.body) {
		if other.covers(p) {
			share += 1 / float64(len(c.body))
		}
	}
	return share
}
