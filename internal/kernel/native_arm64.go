package kernel

import "golang.org/x/sys/cpu"

func native() (kernels []*Kernel) {
	if cpu.ARM64.HasASIMDDP {
		kernels = append(kernels, &Kernel{
			Name: "neon-dot", Lanes: 4, Bare: "SDOT", bare: bareDot, signed: true,
			halfWave: halfWaveDot, absolute: absoluteDot, spread: spreadPlain, combine: combineNEON, measure: measureNEON,
		})
	}
	return append(kernels, &Kernel{
		Name: "neon", Lanes: 4, Bare: "SMLAL", bare: bareNEON, signed: true,
		halfWave: halfWaveNEON, absolute: absoluteNEON, spread: spreadPlain, combine: combineNEON, measure: measureNEON,
	})
}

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

func bareDot(rounds int) (products int)

func bareNEON(rounds int) (products int)
