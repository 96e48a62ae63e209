package kernel

import "slices"

// A Tap is one term of a Blend: where its values start, and their weight.
type Tap = struct {
	Start  int32
	Weight float32
}

// Blend sets dst to the weighted sum of some runs of values. It adds them in
// order, and rounds each product and sum apart. There is at least one tap.
func Blend(dst, values []float32, taps []Tap) { blend(dst, values, taps, Active().blend) }

// BlendBytes is Blend for runs of pixels.
func BlendBytes(dst []float32, values []uint8, taps []Tap) {
	blend(dst, values, taps, Active().blendBytes)
}

func blend[T float32 | uint8](dst []float32, values []T, taps []Tap, wide func([]float32, []T, []Tap)) {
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
	wide(dst, values, taps)
}

// blendStep is how many values a SIMD blend takes at once. Its last step overlaps the one before, so dst must not overlap the values.
const blendStep = 32

func blendPlain[T float32 | uint8](dst []float32, values []T, taps []Tap) {
	clear(dst)
	for _, tap := range taps {
		for i, value := range values[tap.Start:][:len(dst)] {
			dst[i] += float32(float32(value) * tap.Weight)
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

// Narrow turns values within ±2³⁰ into pixels: it adds the offset, drops the fraction, and keeps within 0 and 255.
func Narrow(dst []uint8, values []float32, offset float32) {
	whole := len(dst) / Columns * Columns
	if whole > 0 {
		Active().narrow(dst[:whole], values[:whole], offset)
	}
	narrowPlain(dst[whole:], values[whole:], offset)
}

func narrowPlain(dst []uint8, values []float32, offset float32) {
	for i, value := range values[:len(dst)] {
		dst[i] = uint8(min(max(int32(value+offset), 0), 255))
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
