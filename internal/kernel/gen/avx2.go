package main

import (
	"sync"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"percept-ga/internal/kernel/layout"
)

const ymmBytes = 32

// positionTable holds each position's offset in bytes and its shift, 32 bits each.
var positionTable = sync.OnceValue(func() Mem {
	table := GLOBL("positions", RODATA|NOPTR)
	for i, position := range layout.Positions {
		DATA(8*i, U32(position.Vector*ymmBytes))
		DATA(8*i+4, U32(position.Shift))
	}
	return table
})

var wordOnes = sync.OnceValue(func() Mem { return ConstData("wordOnes", U32(0x00010001)) })

// poolAVX2 keeps 3 positions by 3 filters in registers as 16-bit sums, and
// widens them onto the stack every NarrowTaps taps.
func poolAVX2(p pool, absolute bool) {
	const block = 3
	const count = block * layout.Group
	stack := GP64()
	LEAQ(AllocLocal((count+layout.Group+1)*ymmBytes).Offset(ymmBytes-1), stack)
	ANDQ(I8(-ymmBytes), stack)
	wide := func(i int) Mem { return Mem{Base: stack, Disp: i * ymmBytes} }
	pooled := func(filter int) Mem { return wide(count + filter) }

	scratch := YMM()
	VPXOR(scratch, scratch, scratch)
	for f := range layout.Group {
		VMOVDQA(scratch, pooled(f))
	}
	table, blocks, weights := GP64(), GP64(), GP64()
	LEAQ(positionTable(), table)
	MOVQ(U32(len(layout.Positions)/block), blocks)

	Label("block")
	for f := range layout.Group {
		VBROADCASTSS(p.bias(f), scratch)
		for i := range block {
			VMOVDQA(scratch, wide(i*layout.Group+f))
		}
	}
	panel := base("panel")
	var pixels [block]reg.GPVirtual
	for i := range pixels {
		pixels[i] = GP64()
		MOVLQSX(Mem{Base: table, Disp: 8 * i}, pixels[i])
		ADDQ(panel, pixels[i])
	}
	channels := Load(Param("channels"), GP64())
	MOVQ(p.weights, weights)

	Label("channel")
	for first := 0; first < layout.Taps; first += layout.NarrowTaps {
		sums, ones := narrowSums(pixels[:], weights, first), YMM()
		VBROADCASTSS(wordOnes(), ones)
		for i, sum := range sums {
			VPMADDWD(ones, sum, sum)
			VPADDD(wide(i), sum, sum)
			VMOVDQA(sum, wide(i))
		}
	}
	for _, pointer := range pixels {
		ADDQ(U32(layout.ChannelVectors*ymmBytes), pointer)
	}
	ADDQ(U32(layout.Taps*layout.Group*layout.Quad), weights)
	repeat("channel", channels)

	zero, shifts := YMM(), vectors(block, YMM)
	VPXOR(zero, zero, zero)
	for i, shift := range shifts {
		VBROADCASTSS(Mem{Base: table, Disp: 8*i + 4}, shift)
	}
	for f := range layout.Group {
		total := YMM()
		VMOVDQA(pooled(f), total)
		for i, shift := range shifts {
			if absolute {
				VPABSD(wide(i*layout.Group+f), scratch)
			} else {
				VPMAXSD(wide(i*layout.Group+f), zero, scratch)
			}
			VPSLLVD(shift, scratch, scratch)
			VPADDD(scratch, total, total)
		}
		VMOVDQA(total, pooled(f))
	}
	ADDQ(U8(8*block), table)
	repeat("block", blocks)

	for f := range layout.Group {
		VMOVDQA(pooled(f), scratch)
		VPSRLD(U8(layout.MeanShift), scratch, scratch)
		VMOVDQU(scratch, p.destination(f))
	}
	p.end(weights)
}

// narrowSums adds NarrowTaps taps in 16 bits, by position and filter.
func narrowSums(pixels []reg.GPVirtual, weights reg.Register, first int) []reg.VecVirtual {
	sums := vectors(len(pixels)*layout.Group, YMM)
	for tap := first; tap < first+layout.NarrowTaps; tap++ {
		loaded := vectors(len(pixels), YMM)
		for i, pointer := range pixels {
			VMOVDQU(Mem{Base: pointer, Disp: tap * ymmBytes}, loaded[i])
		}
		for f := range layout.Group {
			quad := YMM()
			VBROADCASTSS(weightAt(weights, tap, f), quad)
			// Multiplications in a row, and then additions, keep the additions off the multipliers' ports.
			products := vectors(len(pixels), YMM)
			for i := range products {
				if tap == first {
					products[i] = sums[i*layout.Group+f]
				}
				VPMADDUBSW(quad, loaded[i], products[i])
			}
			for i := 0; tap > first && i < len(products); i++ {
				VPADDW(products[i], sums[i*layout.Group+f], sums[i*layout.Group+f])
			}
		}
	}
	return sums
}

func bareAVX2() {
	bare("bareAVX2", YMM, ymmBytes, func(a, b, sum reg.VecVirtual) {
		product := YMM()
		VPMADDUBSW(a, b, product)
		VPADDW(product, sum, sum)
	})
}
