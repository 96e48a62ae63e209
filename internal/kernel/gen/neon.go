package main

import (
	"fmt"
	"slices"

	"percept-ga/internal/kernel/layout"
)

// Vector registers of the pooling loops. The 32-bit sums start at V0.
const (
	narrowRegisters = 9  // to V26, for cores with no dot product
	pooledRegisters = 29 // to V31
)

// pool writes a pooling loop that takes block positions at once. Its taps add
// one channel to the sums, from pixels at R6 and weights at R7, and advance R7.
func (a *arm) pool(name string, absolute bool, block int, taps func([]layout.Position)) {
	const scratch = pooledRegisters - 1
	a.text(name, 104)
	a.op("MOVD dst_base+0(FP), R0")
	a.op("MOVD weights_base+48(FP), R1")
	a.op("MOVD outputs_base+72(FP), R2")
	a.op("MOVD outputs_len+80(FP), R3")
	a.label("group")
	for f := range layout.Group {
		a.zero(pooledRegisters + f)
	}
	for positions := range slices.Chunk(layout.Positions, block) {
		for f := range layout.Group {
			a.op("MOVW %d(R2), R4", f*outputBytes)
			for i := range positions {
				a.op("VDUP R4, V%d.S4", i*layout.Group+f)
			}
		}
		a.op("MOVD channels+96(FP), R5")
		a.op("MOVD panel_base+24(FP), R6")
		a.op("MOVD R1, R7")
		label := fmt.Sprint("channel", positions[0].Vector)
		a.label(label)
		taps(positions)
		a.op("ADD $%d, R6", layout.ChannelVectors*neonBytes)
		a.repeat(label, "R5", 1)
		a.zero(scratch)
		for sum := range block * layout.Group {
			if absolute {
				a.word(abs, sum, sum)
			} else {
				a.word(smax, sum, sum, scratch)
			}
			if shift := positions[sum/layout.Group].Shift; shift > 0 {
				a.op("VSHL $%d, V%d.S4, V%[2]d.S4", shift, sum)
			}
			a.op("VADD V%d.S4, V%d.S4, V%[2]d.S4", sum, pooledRegisters+sum%layout.Group)
		}
	}
	for f := range layout.Group {
		a.op("VUSHR $%d, V%d.S4, V%[2]d.S4", layout.MeanShift, pooledRegisters+f)
		a.op("MOVW %d(R2), R4", f*outputBytes+4)
		a.op("ADD R4<<2, R0, R4")
		a.op("VST1 [V%d.S4], (R4)", pooledRegisters+f)
	}
	a.op("MOVD R7, R1")
	a.op("ADD $%d, R2", layout.Group*outputBytes)
	a.repeat("group", "R3", layout.Group)
	a.op("RET")
}

func (a *arm) loadPixels(v int, position layout.Position, tap int) {
	a.op("FMOVQ %d(R6), F%d", (position.Vector+tap)*neonBytes, v)
}

func (a *arm) dotTaps(positions []layout.Position) {
	const quads, pixels = 21, 24
	for tap := range layout.Taps {
		a.op("VLD3R.P 12(R7), [V%d.S4, V%d.S4, V%d.S4]", quads, quads+1, quads+2)
		for i, position := range positions {
			a.loadPixels(pixels+i%4, position, tap)
			for f := range layout.Group {
				a.word(sdot, i*layout.Group+f, pixels+i%4, quads+f)
			}
		}
	}
}

// wideningTaps multiplies into pairs of 16-bit sums, and widens them every
// NarrowTaps taps. It takes one filter at a time, to stay within the registers.
func (a *arm) wideningTaps(positions []layout.Position) {
	const quad, pixels = 27, 28
	for tap := range layout.Taps {
		low, high := smlal, smlal2
		if tap%layout.NarrowTaps == 0 {
			low, high = smull, smull2
		}
		for f := range layout.Group {
			a.op("VLD1R.P 4(R7), [V%d.S4]", quad)
			for i, position := range positions {
				narrow := narrowRegisters + 2*(i*layout.Group+f)
				a.loadPixels(pixels, position, tap)
				a.word(low, narrow, pixels, quad)
				a.word(high, narrow+1, pixels, quad)
			}
		}
		if (tap+1)%layout.NarrowTaps == 0 {
			for sum := range len(positions) * layout.Group {
				narrow := narrowRegisters + 2*sum
				a.op("VADDP V%d.H8, V%d.H8, V%[2]d.H8", narrow+1, narrow)
				a.word(sadalp, sum, narrow)
			}
		}
	}
}
