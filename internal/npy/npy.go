// Package npy writes NumPy's array files.
package npy

import (
	"encoding/binary"
	"fmt"
)

// Mark starts every file. Its header is longer than NumPy's own for such arrays, which tells our outputs from users' files.
const Mark = "\x93NUMPY\x01\x00\xf6\x00"

const headerBytes = 256

// Encode returns the file of an array in row order.
func Encode[T float32 | int8](values []T, shape ...int) []byte {
	kind, sides := "<f4", ""
	if _, small := any(values).([]int8); small {
		kind = "|i1"
	}
	for _, side := range shape {
		sides += fmt.Sprint(side, ", ")
	}
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s), }", kind, sides)
	file, _ := binary.Append(fmt.Appendf([]byte(Mark), "%-*s\n", headerBytes-len(Mark)-1, header), binary.LittleEndian, values) // numbers always encode
	return file
}
