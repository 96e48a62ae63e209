package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"percept-ga/internal/kernel/layout"
)

// offsetsBytes is the size of kernel.Offsets: an offset in A, then one in B or C.
const offsetsBytes = 8

// multiply keeps a block of 6 rows by 2 vectors in registers.
func multiply(name string, allocate func() reg.VecVirtual, bytes int) {
	TEXT(name, NOSPLIT, "func(c, a, b, bias, addend []float32, rows, runs []struct{A, Other int32}, terms, stepA, stepB int, floor float32)")
	Doc(name + " is multiplyPlain for two vectors of columns.")
	Pragma("noescape")
	rows, rowsLeft := base("rows"), AllocLocal(8)
	MOVQ(Load(Param("rows").Len(), GP64()), rowsLeft)
	sums := vectors(2*layout.Rows, allocate)
	// eachInC visits each sum with its place in a matrix that is laid out as c is.
	eachInC := func(param string, visit func(sum reg.VecVirtual, at Mem)) {
		matrix, start := base(param), GP64()
		for i, sum := range sums {
			if i%2 == 0 {
				MOVLQSX(Mem{Base: rows, Disp: i/2*offsetsBytes + 4}, start)
			}
			visit(sum, Mem{Base: matrix, Index: start, Scale: 4, Disp: i % 2 * bytes})
		}
	}

	Label("block")
	bias := base("bias")
	for i, sum := range sums {
		VMOVUPS(Mem{Base: bias, Disp: i % 2 * bytes}, sum)
	}
	CMPQ(Load(Param("addend").Len(), GP64()), U8(0))
	JE(LabelRef("started"))
	eachInC("addend", func(sum reg.VecVirtual, at Mem) { VADDPS(at, sum, sum) })
	Label("started")
	multiplyRuns(sums, rows, allocate, bytes)
	floor := allocate()
	VBROADCASTSS(argument("floor"), floor)
	eachInC("c", func(sum reg.VecVirtual, at Mem) {
		VMAXPS(floor, sum, sum)
		VMOVUPS(sum, at)
	})
	ADDQ(U8(layout.Rows*offsetsBytes), rows)
	SUBQ(U8(layout.Rows), rowsLeft)
	JG(LabelRef("block"))
	leave()
}

func multiplyRuns(sums []reg.VecVirtual, rows reg.Register, allocate func() reg.VecVirtual, bytes int) {
	a := base("a")
	var starts [layout.Rows]reg.GPVirtual
	for i := range starts {
		starts[i] = GP64()
		MOVLQSX(Mem{Base: rows, Disp: i * offsetsBytes}, starts[i])
		LEAQ(Mem{Base: a, Index: starts[i], Scale: 4}, starts[i])
	}
	runs, runsLeft, stepB := base("runs"), Load(Param("runs").Len(), GP64()), Load(Param("stepB"), GP64())
	SHLQ(U8(2), stepB)

	Label("run")
	inA, inB := GP64(), GP64()
	MOVLQSX(Mem{Base: runs}, inA)
	MOVLQSX(Mem{Base: runs, Disp: 4}, inB)
	LEAQ(Mem{Base: base("b"), Index: inB, Scale: 4}, inB)
	terms := Load(Param("terms"), GP64())

	Label("term")
	columns := vectors(2, allocate)
	for i, column := range columns {
		VMOVUPS(Mem{Base: inB, Disp: i * bytes}, column)
	}
	for i, start := range starts {
		factor := allocate()
		VBROADCASTSS(Mem{Base: start, Index: inA, Scale: 4}, factor)
		for j, column := range columns {
			VFMADD231PS(column, factor, sums[2*i+j])
		}
	}
	ADDQ(argument("stepA"), inA)
	ADDQ(stepB, inB)
	repeat("term", terms)
	ADDQ(U8(offsetsBytes), runs)
	repeat("run", runsLeft)
}

// argument addresses a scalar argument where it lies.
func argument(name string) Mem {
	resolved, err := Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return resolved.Addr
}

func gateAVX2() {
	TEXT("gateAVX2", NOSPLIT, "func(gradients, activations, sums []float32)")
	Doc("gateAVX2 is gatePlain.")
	Pragma("noescape")
	gradients, activations, sums := base("gradients"), base("activations"), base("sums")
	length, channels := Load(Param("gradients").Len(), GP64()), Load(Param("sums").Len(), GP64())
	zero, first := YMM(), GP64()
	VXORPS(zero, zero, zero)
	XORQ(first, first)
	Label("channels")
	at, sum, kept := GP64(), YMM(), YMM()
	MOVQ(first, at)
	VMOVUPS(Mem{Base: sums, Index: first, Scale: 4}, sum)
	Label("pixels")
	VCMPPS(U8(lessThan), Mem{Base: activations, Index: at, Scale: 4}, zero, kept)
	VANDPS(Mem{Base: gradients, Index: at, Scale: 4}, kept, kept)
	VMOVUPS(kept, Mem{Base: gradients, Index: at, Scale: 4})
	VADDPS(kept, sum, sum)
	ADDQ(channels, at)
	CMPQ(at, length)
	JL(LabelRef("pixels"))
	VMOVUPS(sum, Mem{Base: sums, Index: first, Scale: 4})
	ADDQ(U8(8), first)
	CMPQ(first, channels)
	JL(LabelRef("channels"))
	leave()
}

func addRoundedAVX2() {
	TEXT("addRoundedAVX2", NOSPLIT, "func(sums []int32, values []float32, scale, limit float32)")
	Doc("addRoundedAVX2 is addRoundedPlain.")
	Pragma("noescape")
	sums, values, left := base("sums"), base("values"), Load(Param("values").Len(), GP64())
	scale, high, low, value := YMM(), YMM(), YMM(), YMM()
	VBROADCASTSS(argument("scale"), scale)
	VBROADCASTSS(argument("limit"), high)
	VXORPS(low, low, low)
	VSUBPS(high, low, low)
	Label("values")
	VMULPS(Mem{Base: values}, scale, value)
	VMAXPS(low, value, value)
	VMINPS(high, value, value)
	VCVTPS2DQ(value, value)
	VPADDD(Mem{Base: sums}, value, value)
	VMOVDQU(value, Mem{Base: sums})
	ADDQ(U8(ymmBytes), values)
	ADDQ(U8(ymmBytes), sums)
	SUBQ(U8(8), left)
	JG(LabelRef("values"))
	leave()
}
