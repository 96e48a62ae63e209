package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// blendStep is kernel.blendStep, and tapBytes the size of kernel.Tap.
const blendStep, tapBytes = 32, 8

func blendAVX2(name string, fromBytes bool) {
	kind, size := "float32", uint8(4)
	if fromBytes {
		kind, size = "uint8", 1
	}
	TEXT(name, NOSPLIT, "func(dst []float32, values []"+kind+", taps []struct{Start int32; Weight float32})")
	Doc(name + " is blendPlain.")
	Pragma("noescape")
	dst, values, last, at := base("dst"), base("values"), Load(Param("dst").Len(), GP64()), GP64()
	SUBQ(U8(blendStep), last)
	XORQ(at, at)
	Label("step")
	sums, taps, left, from := zeroed(blendStep/8), base("taps"), Load(Param("taps").Len(), GP64()), GP64()
	LEAQ(Mem{Base: values, Index: at, Scale: size}, from)
	Label("tap")
	start, weight := GP64(), YMM()
	MOVLQSX(Mem{Base: taps}, start)
	VBROADCASTSS(Mem{Base: taps, Disp: 4}, weight)
	for i, sum := range sums {
		term, run := YMM(), Op(Mem{Base: from, Index: start, Scale: size, Disp: i * 8 * int(size)})
		if fromBytes {
			VPMOVZXBD(run, term)
			VCVTDQ2PS(term, term)
			run = term
		}
		VMULPS(run, weight, term)
		VADDPS(term, sum, sum)
	}
	ADDQ(U8(tapBytes), taps)
	repeat("tap", left)
	for i, sum := range sums {
		VMOVUPS(sum, Mem{Base: dst, Index: at, Scale: 4, Disp: i * ymmBytes})
	}
	CMPQ(at, last)
	JE(LabelRef("done"))
	ADDQ(U8(blendStep), at)
	CMPQ(at, last)
	CMOVQGT(last, at)
	JMP(LabelRef("step"))
	Label("done")
	leave()
}

// inOrder undoes what packing does, which works within each half of a vector.
const inOrder = 0b11_01_10_00

func truncateAVX2() {
	TEXT("truncateAVX2", NOSPLIT, "func(dst []uint16, values []float32)")
	Doc("truncateAVX2 is truncatePlain.")
	Pragma("noescape")
	dst, values, left, whole := base("dst"), base("values"), Load(Param("dst").Len(), GP64()), vectors(2, YMM)
	Label("values")
	for i, r := range whole {
		VCVTTPS2DQ(half(values, i), r)
	}
	VPACKUSDW(whole[1], whole[0], whole[0])
	VPERMQ(U8(inOrder), whole[0], whole[0])
	VMOVDQU(whole[0], Mem{Base: dst})
	ADDQ(U8(2*ymmBytes), values)
	ADDQ(U8(ymmBytes), dst)
	SUBQ(U8(16), left)
	JG(LabelRef("values"))
	leave()
}

func narrowAVX2() {
	TEXT("narrowAVX2", NOSPLIT, "func(dst []uint8, values []float32, offset float32)")
	Doc("narrowAVX2 is narrowPlain.")
	Pragma("noescape")
	dst, values, left, whole, offset := base("dst"), base("values"), Load(Param("dst").Len(), GP64()), vectors(2, YMM), YMM()
	VBROADCASTSS(Load(Param("offset"), XMM()), offset)
	Label("values")
	for i, r := range whole {
		VADDPS(half(values, i), offset, r)
		VCVTTPS2DQ(r, r)
	}
	VPACKSSDW(whole[1], whole[0], whole[0])
	VPERMQ(U8(inOrder), whole[0], whole[0])
	VEXTRACTI128(U8(1), whole[0], whole[1].AsX())
	VPACKUSWB(whole[1].AsX(), whole[0].AsX(), whole[0].AsX())
	VMOVDQU(whole[0].AsX(), Mem{Base: dst})
	ADDQ(U8(2*ymmBytes), values)
	ADDQ(U8(16), dst)
	SUBQ(U8(16), left)
	JG(LabelRef("values"))
	leave()
}

func greatestAVX2() {
	TEXT("greatestAVX2", NOSPLIT, "func(dst, matrix []float32)")
	Doc("greatestAVX2 is greatestPlain.")
	Pragma("noescape")
	dst, matrix, first := base("dst"), base("matrix"), GP64()
	columns, length := Load(Param("dst").Len(), GP64()), Load(Param("matrix").Len(), GP64())
	XORQ(first, first)
	Label("columns")
	at, most := GP64(), vectors(2, YMM)
	MOVQ(first, at)
	for i, r := range most {
		VMOVUPS(Mem{Base: matrix, Index: at, Scale: 4, Disp: i * ymmBytes}, r)
	}
	Label("rows")
	for i, r := range most {
		VMAXPS(Mem{Base: matrix, Index: at, Scale: 4, Disp: i * ymmBytes}, r, r)
	}
	ADDQ(columns, at)
	CMPQ(at, length)
	JL(LabelRef("rows"))
	for i, r := range most {
		VMOVUPS(r, Mem{Base: dst, Index: first, Scale: 4, Disp: i * ymmBytes})
	}
	ADDQ(U8(16), first)
	CMPQ(first, columns)
	JL(LabelRef("columns"))
	leave()
}

func foldAVX2() {
	TEXT("foldAVX2", NOSPLIT, "func(sums, differences, values []float32, pairs []struct{A, Other int32}, width int)")
	Doc("foldAVX2 is foldPlain.")
	Pragma("noescape")
	sums, differences, pairs, pairsLeft := base("sums"), base("differences"), base("pairs"), Load(Param("pairs").Len(), GP64())
	Label("pair")
	first, second, values, left := GP64(), GP64(), base("values"), Load(Param("width"), GP64())
	MOVLQSX(Mem{Base: pairs}, first)
	MOVLQSX(Mem{Base: pairs, Disp: 4}, second)
	Label("values")
	for i := range 2 {
		a, b, sum := YMM(), YMM(), YMM()
		VMOVUPS(Mem{Base: values, Index: first, Scale: 4, Disp: i * ymmBytes}, a)
		VMOVUPS(Mem{Base: values, Index: second, Scale: 4, Disp: i * ymmBytes}, b)
		VADDPS(b, a, sum)
		VSUBPS(b, a, a)
		VMOVUPS(sum, half(sums, i))
		VMOVUPS(a, half(differences, i))
	}
	for _, pointer := range []reg.Register{sums, differences, values} {
		ADDQ(U8(2*ymmBytes), pointer)
	}
	SUBQ(U8(16), left)
	JG(LabelRef("values"))
	ADDQ(U8(offsetsBytes), pairs)
	repeat("pair", pairsLeft)
	leave()
}
