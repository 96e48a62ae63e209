package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

func combineAVX2() {
	TEXT("combineAVX2", NOSPLIT, "func(dst, maps []int32, starts []int32)")
	Doc("combineAVX2 is combinePlain.")
	Pragma("noescape")
	dst, maps, starts := base("dst"), base("maps"), base("starts")
	left := Load(Param("dst").Len(), GP64())
	Label("cells")
	sums := vectors(2, YMM)
	for _, sum := range sums {
		VPXOR(sum, sum, sum)
	}
	remaining, start := Load(Param("starts").Len(), GP64()), GP64()
	Label("maps")
	MOVLQSX(Mem{Base: starts, Index: remaining, Scale: 4, Disp: -4}, start)
	for i, sum := range sums {
		VPADDD(Mem{Base: maps, Index: start, Scale: 4, Disp: i * ymmBytes}, sum, sum)
	}
	repeat("maps", remaining)
	for i, sum := range sums {
		VMOVDQU(sum, Mem{Base: dst, Disp: i * ymmBytes})
	}
	ADDQ(U8(2*ymmBytes), dst)
	ADDQ(U8(2*ymmBytes), maps)
	SUBQ(U8(16), left)
	JG(LabelRef("cells"))
	leave()
}

func measureAVX2() {
	TEXT("measureAVX2", NOSPLIT, "func(values, mask []int32) (peak int32, total int64)")
	Doc("measureAVX2 is measurePlain.")
	Pragma("noescape")
	values, mask, left := base("values"), base("mask"), Load(Param("values").Len(), GP64())
	zero, peak, total := YMM(), YMM(), YMM()
	VPXOR(zero, zero, zero)
	VPXOR(peak, peak, peak)
	VPXOR(total, total, total)
	Label("cells")
	kept, low := YMM(), YMM()
	VMOVDQU(Mem{Base: values}, kept)
	VPAND(Mem{Base: mask}, kept, kept)
	VPMAXSD(kept, peak, peak)
	VPUNPCKLDQ(zero, kept, low)
	VPUNPCKHDQ(zero, kept, kept)
	VPADDQ(low, kept, kept)
	VPADDQ(kept, total, total)
	ADDQ(U8(ymmBytes), values)
	ADDQ(U8(ymmBytes), mask)
	SUBQ(U8(8), left)
	JG(LabelRef("cells"))

	other, result := XMM(), GP64()
	VEXTRACTI128(U8(1), peak, other)
	VPMAXSD(other, peak.AsX(), peak.AsX())
	for _, bytes := range []U8{8, 4} {
		VPSRLDQ(bytes, peak.AsX(), other)
		VPMAXSD(other, peak.AsX(), peak.AsX())
	}
	VMOVQ(peak.AsX(), result)
	Store(result.As32(), Return("peak"))
	VEXTRACTI128(U8(1), total, other)
	VPADDQ(other, total.AsX(), total.AsX())
	VPSRLDQ(U8(8), total.AsX(), other)
	VPADDQ(other, total.AsX(), total.AsX())
	VMOVQ(total.AsX(), result)
	Store(result, Return("total"))
	leave()
}
