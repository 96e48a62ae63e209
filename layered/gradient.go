package layered

import (
	"context"

	"percept-ga/internal/convnet"
	"percept-ga/internal/kernel"
)

// gradientLimit bounds each value of a crop's gradient.
const gradientLimit = 8

// tallyGradient adds up the loss's gradient by the parameters of the layers from r.First on.
func (s *Shard) tallyGradient(ctx context.Context, r request, sums []int64) error {
	s.shape.Transpose(s.transposed, s.parameters)
	scale, first := fixedScale(gradientLimit, int(r.Crops)), int(r.First)
	return s.eachCrop(ctx, useGradient, r, sums, func(st *student, c *crop) {
		st.loss += int64(st.compare(c, st.Forward(s.parameters)) / lossUnit)
		gradient := st.scratch(len(s.parameters))
		st.Backward(gradient, s.transposed, first)
		kernel.AddRounded(st.sums, gradient[s.shape[:first].Parameters():], scale, scale*gradientLimit)
	})
}

// compare sets the slope of the mean log loss, and returns the mean squared
// error, which follows it and needs no logarithm.
func (st *student) compare(c *crop, output convnet.Plane) float64 {
	slope, size := st.Slope(), st.Input().Size
	perCell := 1 / float32(size.X/Cell*size.Y/Cell*len(c.scene.truths))
	var squares float32
	for class := range c.scene.truths {
		for row := range size.Y / Cell {
			_, _, y := outputOf(class, 0, row)
			logits, slopes := output.Row(y), slope.Row(y)
			for col, sample := range c.labels(st.samples[:size.X/Cell], class, row) {
				channel, x, _ := outputOf(class, col, row)
				target, known := labelOf(sample)
				miss := sigmoid(logits[x*output.Channels+channel])*known - target
				slopes[x*output.Channels+channel] = miss * perCell
				squares += miss * miss
			}
		}
	}
	return float64(squares * perCell)
}
