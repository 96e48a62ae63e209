package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"

	"percept-ga/internal/kernel/layout"
)

func spreadAVX2() {
	const step = 4
	shuffles := GLOBL("shuffles", RODATA|NOPTR)
	for span := range layout.Cell + 1 {
		for cell := range step {
			DATA((span*step+cell)*layout.Quad, U32(0x03020100+0x01010101*cell*span))
		}
	}
	TEXT("spreadAVX2", NOSPLIT, "func(panel, pixels []byte, vectorBytes, stride, rows, span, cells int)")
	Doc("spreadAVX2 is spreadPlain for a multiple of 4 cells.")
	Pragma("noescape")
	panel, pixels, cells := base("panel"), base("pixels"), Load(Param("cells"), GP64())
	vectorBytes, stride, span := Load(Param("vectorBytes"), GP64()), Load(Param("stride"), GP64()), Load(Param("span"), GP64())
	table, shuffle := GP64(), XMM()
	LEAQ(shuffles, table)
	SHLQ(U8(2), span)
	VMOVDQU(Mem{Base: table, Index: span, Scale: layout.Quad}, shuffle)
	Label("cells")
	from, to, rows := GP64(), GP64(), Load(Param("rows"), GP64())
	MOVQ(pixels, from)
	MOVQ(panel, to)
	Label("rows")
	for half := range 2 {
		quads := XMM()
		VMOVDQU(Mem{Base: from, Disp: half * layout.Quad}, quads)
		VPSHUFB(shuffle, quads, quads)
		VMOVDQU(quads, Mem{Base: to})
		ADDQ(vectorBytes, to)
	}
	ADDQ(stride, from)
	repeat("rows", rows)
	ADDQ(span, pixels)
	ADDQ(U8(step*layout.Quad), panel)
	SUBQ(U8(step), cells)
	JG(LabelRef("cells"))
	RET()
}
