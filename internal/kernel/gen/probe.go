package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const lessThan = 1 // a predicate of VCMPPS

func half(of reg.Register, i int) Mem { return Mem{Base: of, Disp: i * ymmBytes} }

func zeroed(n int) []reg.VecVirtual {
	registers := vectors(n, YMM)
	for _, r := range registers {
		VXORPS(r, r, r)
	}
	return registers
}

// weighedSquares returns the probe's weighted squared distances to the thing at
// a pointer, which it moves past the thing. Gaps loads one dimension's differences.
func weighedSquares(at reg.Register, bytes U8, gaps func(probe reg.Register) []reg.VecVirtual) []reg.VecVirtual {
	sums, probe, left := zeroed(2), base("probe"), Load(Param("probe").Len(), GP64())
	Label("dimension")
	for i, gap := range gaps(probe) {
		VMULPS(gap, gap, gap)
		VADDPS(gap, sums[i], sums[i])
	}
	ADDQ(bytes, at)
	ADDQ(U8(2*ymmBytes), probe)
	repeat("dimension", left)
	weight := YMM()
	VBROADCASTSS(Mem{Base: at}, weight)
	ADDQ(U8(4), at)
	for _, sum := range sums {
		VMULPS(weight, sum, sum)
	}
	return sums
}

func scanAVX2() {
	TEXT("scanAVX2", NOSPLIT, "func(rows []float32, probe [][16]float32, least, limits *[16]float32, counts *[16]int32)")
	Doc("scanAVX2 is scanPlain.")
	Pragma("noescape")
	rows, end := base("rows"), Load(Param("rows").Len(), GP64())
	LEAQ(Mem{Base: rows, Index: end, Scale: 4}, end)
	leastAt, limits, countsAt := Load(Param("least"), GP64()), Load(Param("limits"), GP64()), Load(Param("counts"), GP64())
	least, counts := vectors(2, YMM), vectors(2, YMM)
	for i := range least {
		VMOVUPS(half(leastAt, i), least[i])
		VMOVDQU(half(countsAt, i), counts[i])
	}
	Label("row")
	sums := weighedSquares(rows, 4, func(probe reg.Register) []reg.VecVirtual {
		value, gaps := YMM(), vectors(2, YMM)
		VBROADCASTSS(Mem{Base: rows}, value)
		for i, gap := range gaps {
			VSUBPS(half(probe, i), value, gap)
		}
		return gaps
	})
	for i, sum := range sums {
		VMINPS(sum, least[i], least[i])
		VCMPPS(U8(lessThan), half(limits, i), sum, sum)
		VPSUBD(sum, counts[i], counts[i])
	}
	CMPQ(rows, end)
	JB(LabelRef("row"))
	for i := range least {
		VMOVUPS(least[i], half(leastAt, i))
		VMOVDQU(counts[i], half(countsAt, i))
	}
	leave()
}

func reachesAVX2() {
	TEXT("reachesAVX2", NOSPLIT, "func(box []float32, probe [][16]float32, limits *[16]float32) bool")
	Doc("reachesAVX2 is reachesPlain.")
	Pragma("noescape")
	box, limits := base("box"), Load(Param("limits"), GP64())
	sums := weighedSquares(box, 8, func(probe reg.Register) []reg.VecVirtual {
		low, high, gaps := YMM(), YMM(), vectors(2, YMM)
		VBROADCASTSS(Mem{Base: box}, low)
		VBROADCASTSS(Mem{Base: box, Disp: 4}, high)
		for i, gap := range gaps {
			VMAXPS(half(probe, i), low, gap)
			VMINPS(high, gap, gap)
			VSUBPS(half(probe, i), gap, gap)
		}
		return gaps
	})
	for i, sum := range sums {
		VCMPPS(U8(lessThan), half(limits, i), sum, sum)
	}
	VORPS(sums[0], sums[1], sums[0])
	reached := GP8()
	VTESTPS(sums[0], sums[0])
	SETNE(reached)
	Store(reached, ReturnIndex(0))
	leave()
}
