package main

import (
	"fmt"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"percept-ga/internal/kernel/layout"
)

// poolVNNI keeps 7 positions by 3 filters in registers: 10 loads feed 21 dot products.
func poolVNNI(p pool, absolute bool) {
	const vector, block, unrolled = 64, 7, 4
	zero, pooled := ZMM(), vectors(layout.Group, ZMM)
	for _, r := range append(pooled, zero) {
		VPXORD(r, r, r)
	}
	weights := GP64()
	for positions := range slices.Chunk(layout.Positions, block) {
		sums := vectors(block*layout.Group, ZMM)
		for i, sum := range sums {
			if i < layout.Group {
				VPBROADCASTD(p.bias(i), sum)
			} else {
				VMOVDQA32(sums[i%layout.Group], sum)
			}
		}
		pixels, channels, steps := base("panel"), Load(Param("channels"), GP64()), GP64()
		MOVQ(p.weights, weights)
		channelLabel, stepLabel := fmt.Sprint("channel", positions[0].Vector), fmt.Sprint("step", positions[0].Vector)
		Label(channelLabel)
		MOVQ(U32(layout.Taps/unrolled), steps)
		Label(stepLabel)
		for tap := range unrolled {
			quads := vectors(layout.Group, ZMM)
			for f, quad := range quads {
				VPBROADCASTD(weightAt(weights, tap, f), quad)
			}
			for i, position := range positions {
				loaded := ZMM()
				VMOVDQU32(Mem{Base: pixels, Disp: (position.Vector + tap) * vector}, loaded)
				for f, quad := range quads {
					VPDPBUSD(quad, loaded, sums[i*layout.Group+f])
				}
			}
		}
		ADDQ(U32(unrolled*vector), pixels)
		ADDQ(U8(unrolled*layout.Group*layout.Quad), weights)
		repeat(stepLabel, steps)
		ADDQ(U32((layout.ChannelVectors-layout.Taps)*vector), pixels)
		repeat(channelLabel, channels)
		for i, sum := range sums {
			if absolute {
				VPABSD(sum, sum)
			} else {
				VPMAXSD(zero, sum, sum)
			}
			if shift := positions[i/layout.Group].Shift; shift > 0 {
				VPSLLD(U8(shift), sum, sum)
			}
			VPADDD(sum, pooled[i%layout.Group], pooled[i%layout.Group])
		}
	}
	for f, total := range pooled {
		VPSRLD(U8(layout.MeanShift), total, total)
		VMOVDQU32(total, p.destination(f))
	}
	p.end(weights)
}

func bareVNNI() {
	bare("bareVNNI", ZMM, 64, func(a, b, sum reg.VecVirtual) { VPDPBUSD(a, b, sum) })
}
