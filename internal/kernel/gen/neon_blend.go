package main

var (
	fmul    = encoding{"FMUL", 0x6e20dc00}    // 4S
	ucvtf   = encoding{"UCVTF", 0x6e21d800}   // 4S
	fcvtzs  = encoding{"FCVTZS", 0x4ea1b800}  // 4S
	sqxtn   = encoding{"SQXTN", 0x0e614800}   // low 4H = 4S, saturated
	sqxtn2  = encoding{"SQXTN2", 0x4e614800}  // high 4H
	sqxtun  = encoding{"SQXTUN", 0x2e212800}  // low 8B = 8H, saturated to unsigned
	sqxtun2 = encoding{"SQXTUN2", 0x6e212800} // high 8B
)

// blend keeps blendStep sums in V0 to V7, and a tap's values in V8 to V15.
func (a *arm) blend(name string, fromBytes bool) {
	const vectors, weight, scratch = blendStep / 4, 16, 20
	shift := 2
	if fromBytes {
		shift = 0
	}
	a.text(name, 72)
	a.op("MOVD dst_len+8(FP), R1")
	a.op("SUB $%d, R1", blendStep)
	a.op("MOVD ZR, R2")
	a.label("step")
	for v := range vectors {
		a.zero(v)
	}
	a.op("MOVD values_base+24(FP), R3")
	a.op("ADD R2<<%d, R3", shift)
	a.op("MOVD taps_base+48(FP), R4")
	a.op("MOVD taps_len+56(FP), R5")
	a.label("tap")
	a.op("MOVW.P 4(R4), R6")
	a.op("VLD1R.P 4(R4), [V%d.S4]", weight)
	a.op("ADD R6<<%d, R3, R6", shift)
	if fromBytes {
		a.op("VLD1 (R6), [V%d.B16, V%d.B16]", scratch, scratch+1)
		for i := range 2 {
			a.op("VUXTL V%d.B8, V%d.H8", scratch+i, scratch+2+2*i)
			a.op("VUXTL2 V%d.B16, V%d.H8", scratch+i, scratch+3+2*i)
		}
		for i := range 4 {
			a.op("VUXTL V%d.H4, V%d.S4", scratch+2+i, vectors+2*i)
			a.op("VUXTL2 V%d.H8, V%d.S4", scratch+2+i, vectors+2*i+1)
		}
		for v := range vectors {
			a.word(ucvtf, vectors+v, vectors+v)
		}
	} else {
		a.op("VLD1.P 64(R6), %s", four(vectors))
		a.op("VLD1 (R6), %s", four(vectors+4))
	}
	for v := range vectors {
		a.word(fmul, vectors+v, vectors+v, weight)
		a.word(fadd, v, v, vectors+v)
	}
	a.repeat("tap", "R5", 1)
	a.op("MOVD dst_base+0(FP), R0")
	a.op("ADD R2<<2, R0")
	a.op("VST1.P %s, 64(R0)", four(0))
	a.op("VST1 %s, (R0)", four(4))
	a.op("CMP R1, R2")
	a.op("BEQ done")
	a.op("ADD $%d, R2", blendStep)
	a.op("CMP R1, R2")
	a.op("CSEL GT, R1, R2, R2")
	a.op("B step")
	a.label("done")
	a.op("RET")
}

func (a *arm) narrow() {
	const offset, halves, bytes = 4, 5, 7
	a.text("narrowNEON", 52)
	a.op("MOVD dst_base+0(FP), R0")
	a.op("MOVD dst_len+8(FP), R1")
	a.op("MOVD values_base+24(FP), R2")
	a.op("MOVW offset+48(FP), R3")
	a.op("VDUP R3, V%d.S4", offset)
	a.label("values")
	a.op("VLD1.P 64(R2), %s", four(0))
	for v := range 4 {
		a.word(fadd, v, v, offset)
		a.word(fcvtzs, v, v)
		a.word([]encoding{sqxtn, sqxtn2}[v%2], halves+v/2, v)
	}
	a.word(sqxtun, bytes, halves)
	a.word(sqxtun2, bytes, halves+1)
	a.op("VST1.P [V%d.B16], 16(R0)", bytes)
	a.repeat("values", "R1", 16)
	a.op("RET")
}
