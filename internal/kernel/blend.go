package kernel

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
