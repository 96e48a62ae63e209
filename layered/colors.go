package layered

import "math"

// opponent has the axes that filters see: brightness, red less green, and blue less yellow.
var opponent = [3][3]int{{1, 1, 1}, {1, -1, 0}, {-1, -1, 2}}

// Colors centers and scales each axis that the first layer sees: the gray
// value alone, or R+G+B, R−G and 2B−R−G.
type Colors struct {
	Mean   []float32 `json:"mean"`
	Spread []float32 `json:"spread"`
}

// A mix turns a pixel's values into the first layer's input: a matrix, with an offset in its last column.
type mix [3][4]float32

func (c Colors) mix() (m mix) {
	for axis, spread := range c.Spread {
		for i, weight := range opponent[axis][:len(c.Spread)] {
			m[axis][i] = float32(weight) / spread
		}
		m[axis][3] = -c.Mean[axis] / spread
	}
	return m
}

// apply writes one input pixel of 1 or 3 channels. A gray value comes as red.
func (m *mix) apply(dst []float32, red, green, blue float32) {
	for axis := range dst {
		row := &m[axis]
		dst[axis] = row[0]*red + row[1]*green + row[2]*blue + row[3]
	}
}

// colorSums is the length of a tally of colors: a count, and each axis's sum and sum of squares.
const colorSums = 7

func tallyColor(sums []int64, pixel uint32) {
	sums[0]++
	for axis, weights := range opponent {
		value := int64(weights[0]*int(pixel&255) + weights[1]*int(pixel>>8&255) + weights[2]*int(pixel>>16&255))
		sums[1+2*axis] += value
		sums[2+2*axis] += value * value
	}
}

// unseenSpread keeps color from the filters, where gray images have taught nothing of it.
const unseenSpread = 1e9

func colorsFrom(sums []int64, channels int) (c Colors) {
	// An axis that hardly varies in training must not be magnified, or noise would swamp the others.
	least := 4.0
	for axis := range channels {
		mean := float64(sums[1+2*axis]) / float64(sums[0])
		spread := max(math.Sqrt(max(float64(sums[2+2*axis])/float64(sums[0])-mean*mean, 0)), least)
		if axis == 0 {
			least = max(least, spread*0.15)
		}
		if axis > 0 && sums[2+2*axis] == 0 {
			spread = unseenSpread
		}
		c.Mean, c.Spread = append(c.Mean, float32(mean)), append(c.Spread, float32(spread))
	}
	return c
}
