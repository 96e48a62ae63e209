package sparse

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A Tally adds up what some patches' codes say about a basis. It is in integers, so tallies add the same in any order.
type Tally []int64

// A tally starts with these, and then has for each function its coefficients' products with the patches, and with each other's.
const (
	sumBlank = iota
	sumObjective
	totals
)

// unit is the value of 1 in a Tally.
const unit = 1 << 16

// NewTally returns an empty one.
func (b Basis) NewTally() Tally {
	return make(Tally, totals+len(b.Functions)*(b.length()+len(b.Functions)))
}

// Score returns E as a share of what it is with every coefficient at 0, or NaN if the patches are blank. Lower is better.
func (t Tally) Score() float64 { return float64(t[sumObjective]) / float64(t[sumBlank]) }

// Measure codes some patches with the sparseness weight k, and returns their tally.
func (c *Coder) Measure(patches []float32, k float64) Tally {
	tally, length := c.basis.NewTally(), c.basis.length()
	sums, code := make([]float64, len(tally)), make([]float64, len(c.basis.Functions))
	c.each(patches, func(patch, products []float64) {
		energy := floats.Dot(patch, patch)
		left := energy - c.descend(code, products, k)
		sums[sumBlank], sums[sumObjective] = sums[sumBlank]+energy/2, sums[sumObjective]+left/2+k*floats.Norm(code, 1)
		for i, coefficient := range code {
			if own := sums[totals+i*(length+len(code)):]; coefficient != 0 {
				floats.AddScaled(own[:length], coefficient, patch)
				floats.AddScaled(own[length:][:len(code)], coefficient, code)
			}
		}
	})
	for i, sum := range sums {
		tally[i] = int64(math.Round(sum * unit))
	}
	return tally
}

// Improve moves each function in turn toward the one that best explains what the others leave.
// Steps count from 1, and later ones are shorter, so that the noise of the samples averages out.
func (b Basis) Improve(t Tally, step int) Basis {
	const fastest, longSteps = 1.8, 40
	rate := fastest * min(1, longSteps/float64(step))
	functions, count := b.rows(slices.Concat(b.Functions...)), len(b.Functions)
	push := make([]float64, b.length())
	for i := range count {
		own := t[totals+i*(len(push)+count):]
		together := own[len(push):][:count]
		if together[i] == 0 {
			continue
		}
		for j := range push {
			push[j] = float64(own[j])
		}
		for j, product := range together {
			floats.AddScaled(push, -float64(product), functions.RawRowView(j))
		}
		floats.AddScaled(functions.RawRowView(i), rate/float64(together[i]), push)
		normalize(functions.RawRowView(i))
	}
	return fromRows(functions)
}
