package kernel

import "percept-ga/internal/kernel/layout"

// plain is the twin of every SIMD kernel: they do just what it does.
var plain = &Kernel{
	Name:     "plain",
	Lanes:    1,
	spread:   spreadPlain,
	halfWave: poolPlain(0),
	absolute: poolPlain(-1),
	combine:  combinePlain,
	measure:  measurePlain,

	multiply:   multiplyPlain,
	gate:       gatePlain,
	addRounded: addRoundedPlain,
	scan:       scanPlain,
	reaches:    reachesPlain,
	blend:      blendPlain[float32],
	blendBytes: blendPlain[uint8],
	narrow:     narrowPlain,
	greatest:   greatestPlain,
	fold:       foldPlain,
	truncate:   truncatePlain,
}

// poolPlain returns the loop whose rectifier multiplies negative responses by slope.
func poolPlain(slope int32) poolFunc {
	return func(dst []int32, panel []byte, weights []int8, outputs []output, channels int) {
		const channelBytes = layout.Taps * layout.Quad
		for filter, out := range outputs {
			group, member := filter/layout.Group, filter%layout.Group
			own := weights[group*layout.Group*channels*channelBytes+member*layout.Quad:]
			var pooled int32
			for _, position := range layout.Positions {
				response := out.bias
				for channel := range channels {
					pixels := (*[channelBytes]byte)(panel[(channel*layout.ChannelVectors+position.Vector)*layout.Quad:])
					taps := own[channel*layout.Group*channelBytes:]
					for i := 0; i <= channelBytes-layout.Quad; i += layout.Quad {
						w := (*[layout.Quad]int8)(taps[i*layout.Group:])
						response += int32(pixels[i])*int32(w[0]) + int32(pixels[i+1])*int32(w[1]) +
							int32(pixels[i+2])*int32(w[2]) + int32(pixels[i+3])*int32(w[3])
					}
				}
				pooled += max(response, slope*response) << position.Shift
			}
			dst[out.start] = pooled >> layout.MeanShift
		}
	}
}

func combinePlain(dst, maps []int32, starts []int32) {
	clear(dst)
	for _, start := range starts {
		for i, value := range maps[start:][:len(dst)] {
			dst[i] += value
		}
	}
}

func measurePlain(values, mask []int32) (peak int32, total int64) {
	for i, value := range values {
		peak = max(peak, value&mask[i])
		total += int64(value & mask[i])
	}
	return peak, total
}

func spreadPlain(panel, pixels []byte, vectorBytes, stride, rows, span, cells int) {
	const quad = layout.Quad
	for y := range rows {
		for cell := range cells {
			row, lane := (*[layout.Side]byte)(pixels[y*stride+cell*span:]), panel[2*y*vectorBytes+cell*quad:]
			*(*[quad]byte)(lane), *(*[quad]byte)(lane[vectorBytes:]) = [quad]byte(row[:]), [quad]byte(row[quad:])
		}
	}
}
