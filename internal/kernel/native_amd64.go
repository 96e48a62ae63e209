package kernel

import "golang.org/x/sys/cpu"

func native() (kernels []*Kernel) {
	if !cpu.X86.HasAVX2 {
		return nil
	}
	if cpu.X86.HasAVX512VNNI {
		kernels = append(kernels, &Kernel{
			Name: "avx512-vnni", Lanes: 16, Bare: "VPDPBUSD", bare: bareVNNI,
			halfWave: halfWaveVNNI, absolute: absoluteVNNI,
			// These wait for memory, so wider vectors would gain nothing.
			spread: spreadAVX2, combine: combineAVX2, measure: measureAVX2,
		})
	}
	return append(kernels, &Kernel{
		Name: "avx2", Lanes: 8, Bare: "VPMADDUBSW and VPADDW", bare: bareAVX2,
		halfWave: halfWaveAVX2, absolute: absoluteAVX2, spread: spreadAVX2, combine: combineAVX2, measure: measureAVX2,
	})
}
