package kernel

import "slices"

// A Tap is one term of a Blend: where its values start, and their weight.
type Tap = struct {
	Start  int32
	Weight float32
}

// Blend sets dst to the weighted sum of some runs of values. It adds them in
// order, and rounds each product and sum apart. There is at least one tap.
func Blend(dst, values []float32, taps []Tap) {
	if len(dst) == 0 {
		return
	}
	for _, tap := range taps {
		_, _ = values[tap.Start], values[int(tap.Start)+len(dst)-1]
	}
	if len(dst) < blendStep {
		blendPlain(dst, values, taps)
		return
	}
	Active().blend(dst, values, taps)
}

// blendStep is how many values a SIMD blend takes at once. Its last step overlaps the one before, so dst must not overlap the values.
const blendStep = 32

func blendPlain(dst, values []float32, taps []Tap) {
	clear(dst)
	for _, tap := range taps {
		for i, value := range values[tap.Start:][:len(dst)] {
			dst[i] += float32(value * tap.Weight)
		}
	}
}

// Truncate drops the fractions of values from 0 to below 65536.
func Truncate(dst []uint16, values []float32) {
	whole := len(dst) / Columns * Columns
	if whole > 0 {
		Active().truncate(dst[:whole], values[:whole])
	}
	truncatePlain(dst[whole:], values[whole:])
}

func truncatePlain(dst []uint16, values []float32) {
	for i, value := range values[:len(dst)] {
		dst[i] = uint16(value)
	}
}

// Greatest sets dst to the greatest of the rows of a matrix, by column. Its length is a positive multiple of Columns.
func Greatest(dst, matrix []float32) {
	checkRun(len(dst))
	Active().greatest(dst, matrix[:max(len(matrix)/len(dst), 1)*len(dst)])
}

func greatestPlain(dst, matrix []float32) {
	copy(dst, matrix)
	for row := range slices.Chunk(matrix, len(dst)) {
		for i, value := range row {
			if value > dst[i] {
				dst[i] = value
			}
		}
	}
}

// A Fold sets, for each pair of runs of values, a row of sums to their sum and a row of
// differences to the first less the second. Rows have a width that is a positive multiple of Columns.
type Fold struct {
	pairs        []Offsets
	width, reach int
}

// NewFold takes where each run of one or more pairs starts.
func NewFold(pairs []Offsets, width int) *Fold {
	checkRun(width)
	first, second := farthest(pairs)
	return &Fold{pairs: slices.Clone(pairs), width: width, reach: max(first, second) + width}
}

// Apply does the fold.
func (f *Fold) Apply(sums, differences, values []float32) {
	_, length := values[f.reach-1], len(f.pairs)*f.width
	_, _ = sums[length-1], differences[length-1]
	Active().fold(sums, differences, values, f.pairs, f.width)
}

func foldPlain(sums, differences, values []float32, pairs []Offsets, width int) {
	for row, pair := range pairs {
		for i, first := range values[pair.A:][:width] {
			second := values[int(pair.Other)+i]
			sums[row*width+i], differences[row*width+i] = first+second, first-second
		}
	}
}
