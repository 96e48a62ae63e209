package kernel

import "golang.org/x/sys/cpu"

func native() []*Kernel {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	avx2 := Kernel{
		Name: "avx2", Lanes: 8, Bare: "VPMADDUBSW and VPADDW", bare: bareAVX2,
		spread: spreadAVX2, halfWave: halfWaveAVX2, absolute: absoluteAVX2, combine: combineAVX2, measure: measureAVX2,
		multiply: multiplyAVX2, gate: gateAVX2, addRounded: addRoundedAVX2,
		scan: scanAVX2, reaches: reachesAVX2, blend: blendAVX2, truncate: truncateAVX2, greatest: greatestAVX2, fold: foldAVX2,
		blendBytes: blendBytesAVX2, narrow: narrowAVX2,
	}
	if !cpu.X86.HasAVX512VNNI {
		return []*Kernel{&avx2}
	}
	// The other loops wait for memory, so wider vectors would gain nothing.
	vnni := avx2
	vnni.Name, vnni.Lanes, vnni.Bare, vnni.bare = "avx512-vnni", 16, "VPDPBUSD", bareVNNI
	vnni.halfWave, vnni.absolute, vnni.multiplyWide = halfWaveVNNI, absoluteVNNI, multiplyAVX512
	return []*Kernel{&vnni, &avx2}
}
