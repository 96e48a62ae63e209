package layered

import (
	"context"
	"image"
	"math"
	"slices"

	"percept-ga/internal/convnet"
)

// What a crop says is rounded to integers before it is added to what the
// others say, so that the sum does not depend on who added which. A tally
// holds two such 32-bit sums in each of its values, and then the loss.

// lossUnit is the step to which a crop's loss is rounded.
const lossUnit = 1.0 / (1 << 32)

// fixedScale is what values within ±limit are multiplied by before they are rounded.
func fixedScale(limit float32, crops int) float32 {
	return 0.99 * math.MaxInt32 / limit / float32(crops)
}

// A student is one thread's workspace for learning from crops.
type student struct {
	*convnet.Learner
	samples         []uint64
	values, patches []float32
	// sums and loss add up the thread's crops.
	sums []int32
	loss int64
}

func (st *student) scratch(n int) []float32 {
	st.values = slices.Grow(st.values[:0], n)[:n]
	return st.values
}

// eachCrop draws the shard's part of a request's crops, studies each as a network's input, and fills the tally.
func (s *Shard) eachCrop(ctx context.Context, use int, r request, sums []int64, study func(*student, *crop)) error {
	pairs, step, colors := sums[:len(sums)-1], int(r.Step), r.colors(s.plan.Channels)
	err := s.eachDrawn(ctx, int(r.Crops), s.plan.random(use, step, -1).Uint32(), func(thread, index int, at *site) {
		if s.students[thread] == nil {
			s.students[thread] = &student{Learner: convnet.NewLearner(s.shape, image.Pt(cropSide, cropSide)), samples: make([]uint64, cropSide)}
		}
		st, c := s.students[thread], newCrop(at, colors, s.plan.Fixations, cropSide/4, s.plan.random(use, step, index))
		if len(st.sums) == 0 {
			st.sums = append(st.sums, make([]int32, 2*len(pairs))...)
		}
		c.fill(st.Input(), st.samples)
		study(st, &c)
	})
	for _, st := range s.students {
		if st == nil || len(st.sums) == 0 {
			continue
		}
		for i := range pairs {
			pairs[i] += int64(st.sums[2*i]) + int64(st.sums[2*i+1])<<32
		}
		sums[len(pairs)] += st.loss
		st.sums, st.loss = st.sums[:0], 0
	}
	return err
}

// askMeans sets means to the mean of what a request's crops say, and returns their mean loss.
func (m *Master) askMeans(ctx context.Context, r request, limit float32, means []float32) (loss float64, err error) {
	r.Step, m.sums = int64(m.Step), slices.Grow(m.sums[:0], len(means)/2+1)[:len(means)/2+1]
	if err := m.ask(ctx, r, m.parameters, m.sums); err != nil {
		return 0, err
	}
	unit := 1 / (fixedScale(limit, int(r.Crops)) * float32(r.Crops))
	for i, pair := range m.sums[:len(means)/2] {
		low := int32(pair)
		means[2*i], means[2*i+1] = float32(low)*unit, float32(int32((pair-int64(low))>>32))*unit
	}
	return float64(m.sums[len(means)/2]) * lossUnit / float64(r.Crops), nil
}
