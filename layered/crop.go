package layered

import (
	"math"
	"math/rand/v2"

	"percept-ga/internal/convnet"
)

const cropSide = 64

// The most by which a crop is changed. Factors are logarithms.
const (
	mostZoom, mostStretch = 0.3, 0.1
	// mostTilt, in radians, is for images in which up matters. Others turn freely.
	mostTilt                               = 0.15
	mostExposure, mostSaturation, mostTint = 0.3, 0.2, 0.05
	// mostVeil is added to every pixel value.
	mostVeil = 20
)

// cropReach bounds how far from its site, in working pixels, a crop or a window reads.
const cropReach = 200

// A crop is a piece of a scene, moved, turned, scaled and relit at random, so
// that a dozen images stand for the many that might have been taken.
type crop struct {
	*site
	warp   warp
	colors mix
}

func newCrop(s *site, colors Colors, upright bool, stray float64, rng *rand.Rand) crop {
	spread := func(most float64) float64 { return most * (2*rng.Float64() - 1) }
	zoom, stretch, angle := math.Exp(spread(mostZoom)), math.Exp(spread(mostStretch)), spread(math.Pi)
	if upright {
		angle *= mostTilt / math.Pi
	}
	mirror := float64(2*rng.IntN(2) - 1)
	sin, cos := math.Sincos(angle)
	size, cells := s.scene.picture.size, s.scene.truths[0].size
	inShares := func(x, y float64) [2]float64 { return [2]float64{x / float64(size.X), y / float64(size.Y)} }
	c := crop{site: s, colors: colors.mix()}
	c.warp.across, c.warp.down = inShares(mirror*cos*zoom*stretch, mirror*sin*zoom*stretch), inShares(-sin*zoom/stretch, cos*zoom/stretch)
	c.warp.center = [2]float64{
		(float64(s.corner.X) + siteCells/2 + spread(siteCells/2+stray/Cell)) / float64(cells.X),
		(float64(s.corner.Y) + siteCells/2 + spread(siteCells/2+stray/Cell)) / float64(cells.Y),
	}

	exposure, veil := math.Exp(spread(mostExposure)), float32(spread(mostVeil))
	for axis := range colors.Mean {
		c.colors[axis][3] += veil * (c.colors[axis][0] + c.colors[axis][1] + c.colors[axis][2])
	}
	saturation := float32(math.Exp(spread(mostSaturation)))
	for channel := range colors.Mean {
		gain := float32(exposure * math.Exp(spread(mostTint)))
		for axis := range colors.Mean {
			if c.colors[axis][channel] *= gain; axis > 0 {
				c.colors[axis][channel] *= saturation
			}
		}
	}
	return c
}

// fill draws the crop as a network's input. Samples is a row's worth of scratch.
func (c *crop) fill(input convnet.Plane, samples []uint64) {
	n := input.Channels
	for y := range input.Size.Y {
		c.scene.picture.sampleRow(samples[:input.Size.X], c.warp, y, 1)
		row := input.Row(y)
		for x, sample := range samples[:input.Size.X] {
			red, green, blue := channelsOf(sample)
			c.colors.apply(row[x*n:][:n], red, green, blue)
		}
	}
}

// labels samples one row of a class's cells, for labelOf.
func (c *crop) labels(samples []uint64, class, row int) []uint64 {
	c.scene.truths[class].sampleRow(samples, c.warp, row, Cell)
	return samples
}

// labelOf returns the shares of a cell that are target, and that are not ignored.
func labelOf(sample uint64) (target, known float32) {
	target, known, _ = channelsOf(sample)
	return target * (1. / 255), known * (1. / 255)
}
