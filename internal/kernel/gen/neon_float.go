package main

import (
	"fmt"

	"percept-ga/internal/kernel/layout"
)

var (
	fadd = encoding{"FADD", 0x4e20d400} // 4S
	fmax = encoding{"FMAX", 0x4e20f400} // 4S
)

func four(first int) string {
	return fmt.Sprintf("[V%d.S4, V%d.S4, V%d.S4, V%d.S4]", first, first+1, first+2, first+3)
}

// multiply keeps a block of 6 rows by 4 vectors in V0 to V23.
func (a *arm) multiply() {
	const columns, factor = 24, 28
	// inC points R2 at a row of the matrix at R3, which is laid out as c is.
	inC := func(row int) {
		a.op("MOVW %d(R0), R2", row*offsetsBytes+4)
		a.op("ADD R2<<2, R3, R2")
	}
	a.text("multiplyNEON", 196)
	a.op("MOVD rows_base+120(FP), R0")
	a.op("MOVD rows_len+128(FP), R1")
	a.op("MOVD stepA+176(FP), R14")
	a.op("MOVD stepB+184(FP), R15")
	a.op("LSL $2, R14")
	a.op("LSL $2, R15")
	a.label("block")
	a.op("MOVD bias_base+72(FP), R2")
	for row := range layout.Rows {
		a.op("VLD1 (R2), %s", four(4*row))
	}
	a.op("MOVD addend_len+104(FP), R2")
	a.op("CBZ R2, started")
	a.op("MOVD addend_base+96(FP), R3")
	for row := range layout.Rows {
		inC(row)
		a.op("VLD1 (R2), %s", four(columns))
		for v := range 4 {
			a.word(fadd, 4*row+v, 4*row+v, columns+v)
		}
	}
	a.label("started")
	a.op("MOVD runs_base+144(FP), R4")
	a.op("MOVD runs_len+152(FP), R5")
	a.label("run")
	a.op("MOVD a_base+24(FP), R3")
	a.op("MOVW.P 4(R4), R2")
	a.op("ADD R2<<2, R3")
	for row := range layout.Rows {
		a.op("MOVW %d(R0), R2", row*offsetsBytes)
		a.op("ADD R2<<2, R3, R%d", 8+row)
	}
	a.op("MOVD b_base+48(FP), R6")
	a.op("MOVW.P 4(R4), R2")
	a.op("ADD R2<<2, R6")
	a.op("MOVD terms+168(FP), R7")
	a.label("term")
	a.op("VLD1.P (R6)(R15), %s", four(columns))
	for row := range layout.Rows {
		a.op("VLD1R.P (R%d)(R14), [V%d.S4]", 8+row, factor+row%4)
		for v := range 4 {
			a.op("VFMLA V%d.S4, V%d.S4, V%d.S4", columns+v, factor+row%4, 4*row+v)
		}
	}
	a.repeat("term", "R7", 1)
	a.repeat("run", "R5", 1)
	a.op("MOVW floor+192(FP), R2")
	a.op("VDUP R2, V%d.S4", factor)
	a.op("MOVD c_base+0(FP), R3")
	for row := range layout.Rows {
		for v := range 4 {
			a.word(fmax, 4*row+v, 4*row+v, factor)
		}
		inC(row)
		a.op("VST1 %s, (R2)", four(4*row))
	}
	a.op("ADD $%d, R0", layout.Rows*offsetsBytes)
	a.repeat("block", "R1", layout.Rows)
	a.op("RET")
}
