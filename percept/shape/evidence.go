package shape

import "math"

// The features that the discriminator sees. Those before seen are as in an agreement.
const (
	unhidden = iota
	inside
	outline
	correlation
	roughUnhidden
	likeness
	seen
	// deformation is how far the fit is from a similarity, and detail the logarithm of its radius where it was judged.
	deformation
	detail
	featureCount
)

// evidence is a candidate's features.
type evidence [featureCount]float64

func (e evidence) strength() float64 { return e[unhidden] + e[correlation] }

// faded returns the evidence with its agreements multiplied by a share.
func (e evidence) faded(share float64) evidence {
	for i := range seen {
		e[i] *= share
	}
	return e
}

// evidence takes the agreements on the first rung and on the last.
func (c *candidate) evidence(rough, fine agreement) evidence {
	stretch, skew := c.pose.shear()
	bulge := hypot(hypot(c.bulge[0], c.bulge[1]), hypot(c.bulge[2], c.bulge[3]))
	// What lies outside the picture bears nothing out.
	return evidence{
		unhidden: float64(fine.unhidden), inside: float64(fine.inside), outline: float64(fine.outline), correlation: float64(fine.correlation),
		roughUnhidden: float64(rough.unhidden), likeness: float64(rough.likeness), seen: float64(fine.seen),
		deformation: math.Hypot(stretch, skew) + float64(bulge)/2, detail: math.Log(c.pose.Scale() / spacing(c.rung)),
	}.faded(math.Pow(float64(fine.seen), 0.25))
}
