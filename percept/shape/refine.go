package shape

import (
	"cmp"
	"math"
	"slices"
)

// A candidate is a fit that has been refined, and what the discriminator sees of it.
type candidate struct {
	fit
	view     int
	rung     int
	features evidence
	// confidence is the discriminator's. merit, which is alike for all labels, ranks rivals: it is a little higher for one that explains more.
	confidence, merit float64
}

// refinePeaks goes down one view's peaks until many in a row have led nowhere, so there is no limit to the targets that it finds.
func (s *search) refinePeaks(peaks []peak, space *spectrum) (found []candidate) {
	slices.SortFunc(peaks, func(a, b peak) int { return cmp.Compare(b.score, a.score) })
	var a aligner
	failures := 0
	for _, p := range peaks {
		if failures >= s.patience {
			break
		}
		t := s.templates[p.view]
		// A peak on a target that is already found costs little, and says nothing of those to come.
		if at := p.pose(0); slices.ContainsFunc(found, func(c candidate) bool { return c.promising() && c.surrounds(at) }) {
			continue
		}
		poses := p.poses(t, space)
		if s.plausible != nil {
			poses = slices.DeleteFunc(poses, func(pose Pose) bool { return !s.plausible(t, pose) })
		}
		failures += min(len(poses), 1)
		for _, pose := range poses {
			c := candidate{fit: fit{template: t, pose: pose, gain: 1}, view: p.view, rung: p.rung}
			if !c.repeats(found, 0.25) && s.refine(&c, &a, found) {
				if found = append(found, c); c.features[unhidden] > 0.7 {
					failures = 0
				}
			}
		}
	}
	return found
}

// promising reports whether a candidate is so good that the search need not look there again.
func (c *candidate) promising() bool { return c.features[unhidden] > 0.85 }

// surrounds reports whether a pose has nearly the candidate's place and size.
func (c *candidate) surrounds(pose Pose) bool {
	gap := c.pose.Inverse().After(pose)
	return math.Hypot(gap.X, gap.Y) < 0.2 && math.Abs(gap.Scale()-1) < 0.3
}

// repeats reports whether a candidate is within a share of its radius of an earlier one.
func (c *candidate) repeats(earlier []candidate, share float64) bool {
	back := c.pose.Inverse()
	return slices.ContainsFunc(earlier, func(other candidate) bool {
		gap := back.After(other.pose)
		return math.Hypot(gap.X, gap.Y)+math.Hypot(gap.XX+gap.YY-2, gap.YX-gap.XY)/2 < share
	})
}

// refine aligns a candidate on ever finer rungs, and gives up as soon as the scene disagrees with it.
func (s *search) refine(c *candidate, a *aligner, earlier []candidate) bool {
	// Finer than this, two real pictures of one thing differ too much to be compared.
	const judgedRadius = 24
	var rough, fine agreement
	for steps, gate := 5, float32(0.5); ; steps, gate = 3, 0.4 {
		if !a.align(&c.fit, s.scene, c.rung, steps, c.give()) || c.repeats(earlier, 0.1) {
			return false
		}
		sight := c.on(s.scene, c.rung)
		if fine = sight.agreement(); fine.unhidden < gate {
			return false
		}
		if rough.seen == 0 {
			rough = fine
		}
		if c.rung == 0 || c.pose.Scale()/spacing(c.rung) >= judgedRadius {
			break
		}
		c.rung = finer(c.rung)
	}
	c.features = c.evidence(rough, fine)
	c.merit = (c.features.strength() + c.features[likeness]) * math.Pow(float64(fine.edges)*c.pose.Scale(), 0.1)
	return s.allows(c)
}

// give returns how much shear is usual.
func (t *template) give() float64 {
	if t.rounded {
		return 0.12
	}
	return 0.03
}

// finer returns a rung that is about an octave below, and that the others are made from anyway.
func finer(rung int) int { return max(rung-3, 0) / rungsAnOctave * rungsAnOctave }

// polish aligns a fit on the finest rungs, for a pose to a small part of a pixel.
// It takes the shape to face the camera as it was taught, unless a slant fits clearly better.
func (s *search) polish(c *candidate) {
	const rigid, slight, clearly = 1e-5, 0.01, 0.95
	facing := s.polished(c, rigid)
	if stretch, skew := c.pose.shear(); math.Hypot(stretch, skew) > slight {
		if c.fit = s.polished(c, c.give()); c.spread < clearly*facing.spread {
			return
		}
	}
	c.fit = facing
}

func (s *search) polished(c *candidate, give float64) fit {
	const enoughRadius, steps = 100, 8
	var a aligner
	best := c.fit
	for rung := c.rung; ; rung = finer(rung) {
		if next := best; a.align(&next, s.scene, rung, steps, give) {
			best = next
		}
		if rung == 0 || best.pose.Scale()/spacing(rung) >= enoughRadius {
			return best
		}
	}
}
