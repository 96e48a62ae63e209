package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"percept-ga/internal/kernel/layout"
)

// pool holds the registers that walk through a pooling loop's arguments.
type pool struct{ dst, weights, outputs, left reg.Register }

// beginPool declares a pooling loop, and opens its loop over groups of filters.
func beginPool(name, slope string) pool {
	TEXT(name, 0, "func(dst []int32, panel []byte, weights []int8, outputs []struct{bias, start int32}, channels int)")
	Doc(name + " is poolPlain(" + slope + ") for a vector of cells.")
	Pragma("noescape")
	p := pool{dst: base("dst"), weights: base("weights"), outputs: base("outputs"), left: Load(Param("outputs").Len(), GP64())}
	Label("group")
	Comment("The maps are far apart and seldom in the cache.")
	for f := range layout.Group {
		PREFETCHT0(p.destination(f))
	}
	return p
}

func (p pool) bias(filter int) Mem { return Mem{Base: p.outputs, Disp: filter * outputBytes} }

func (p pool) destination(filter int) Mem {
	start := GP64()
	MOVLQSX(p.bias(filter).Offset(4), start)
	return Mem{Base: p.dst, Index: start, Scale: 4}
}

// end closes the loop over groups. The next group's weights are at next.
func (p pool) end(next reg.Register) {
	MOVQ(next, p.weights)
	ADDQ(U8(layout.Group*outputBytes), p.outputs)
	SUBQ(U8(layout.Group), p.left)
	JG(LabelRef("group"))
	leave()
}

// weightAt addresses the 4 weights of one filter of a group at one tap.
func weightAt(weights reg.Register, tap, filter int) Mem {
	return Mem{Base: weights, Disp: (tap*layout.Group + filter) * layout.Quad}
}

func base(param string) reg.Register { return Load(Param(param).Base(), GP64()) }

func vectors(n int, allocate func() reg.VecVirtual) []reg.VecVirtual {
	registers := make([]reg.VecVirtual, n)
	for i := range registers {
		registers[i] = allocate()
	}
	return registers
}

// repeat closes a loop that counts down to zero.
func repeat(label string, counter reg.Register) {
	DECQ(counter)
	JNZ(LabelRef(label))
}

func leave() {
	VZEROUPPER()
	RET()
}

// bare writes a loop of independent multiply-adds on vectors of the given bytes.
func bare(name string, allocate func() reg.VecVirtual, bytes int, multiplyAdd func(a, b, sum reg.VecVirtual)) {
	const sums = 12
	TEXT(name, NOSPLIT, "func(rounds int) (products int)")
	Doc(name + " does nothing but multiply and add, and returns how many products it made.")
	rounds, products := Load(Param("rounds"), GP64()), GP64()
	IMUL3Q(U32(sums*bytes), rounds, products)
	registers := vectors(sums+2, allocate)
	for _, r := range registers {
		VXORPS(r, r, r)
	}
	Label("round")
	for _, sum := range registers[2:] {
		multiplyAdd(registers[0], registers[1], sum)
	}
	repeat("round", rounds)
	Store(products, Return("products"))
	leave()
}
