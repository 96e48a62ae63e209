package kernel

import "golang.org/x/sys/cpu"

func native() []*Kernel {
	neon := *plain
	neon.Name, neon.Lanes, neon.Bare, neon.bare, neon.signed = "neon", 4, "SMLAL", bareNEON, true
	neon.halfWave, neon.absolute, neon.combine, neon.measure = halfWaveNEON, absoluteNEON, combineNEON, measureNEON
	neon.multiply, neon.blend, neon.blendBytes, neon.narrow = multiplyNEON, blendNEON, blendBytesNEON, narrowNEON
	if !cpu.ARM64.HasASIMDDP {
		return []*Kernel{&neon}
	}
	dot := neon
	dot.Name, dot.Bare, dot.bare, dot.halfWave, dot.absolute = "neon-dot", "SDOT", bareDot, halfWaveDot, absoluteDot
	return []*Kernel{&dot, &neon}
}

//go:noescape
func multiplyNEON(c, a, b, bias, addend []float32, rows, runs []Offsets, terms, stepA, stepB int, floor float32)

//go:noescape
func halfWaveDot(dst []int32, panel []byte, weights []int8, outputs []output, channels int)

//go:noescape
func absoluteDot(dst []int32, panel []byte, weights []int8, outputs []output, channels int)

//go:noescape
func halfWaveNEON(dst []int32, panel []byte, weights []int8, outputs []output, channels int)

//go:noescape
func absoluteNEON(dst []int32, panel []byte, weights []int8, outputs []output, channels int)

//go:noescape
func combineNEON(dst, maps []int32, starts []int32)

//go:noescape
func measureNEON(values, mask []int32) (peak int32, total int64)

//go:noescape
func blendNEON(dst, values []float32, taps []Tap)

//go:noescape
func blendBytesNEON(dst []float32, values []uint8, taps []Tap)

//go:noescape
func narrowNEON(dst []uint8, values []float32, offset float32)

func bareDot(rounds int) (products int)

func bareNEON(rounds int) (products int)
