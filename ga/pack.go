package ga

import (
	"encoding/binary"
	"unsafe"
)

// Genes are packed 32 to a word, 2 bits each: the low bits of four words of genes, interleaved.
const (
	packedGenes = 32
	lowBits     = 0x0303030303030303
)

// Pack returns the genes in a quarter of the bytes, for sending to workers.
func (c Chromosome) Pack() []byte {
	genes := c.bytes()
	packed := make([]byte, 0, (len(c)+packedGenes-1)/packedGenes*8)
	for len(genes) > 0 {
		if len(genes) < packedGenes {
			genes = append(genes[:len(genes):len(genes)], make([]byte, packedGenes-len(genes))...)
		}
		var word uint64
		for i := range 4 {
			word |= binary.LittleEndian.Uint64(genes[8*i:]) & lowBits << (2 * i)
		}
		packed, genes = binary.LittleEndian.AppendUint64(packed, word), genes[packedGenes:]
	}
	return packed
}

// Unpack sets the genes from what Pack returned for a chromosome of the same length.
func (c Chromosome) Unpack(packed []byte) {
	var block [packedGenes]byte
	for genes := c.bytes(); len(genes) > 0; packed = packed[8:] {
		word := binary.LittleEndian.Uint64(packed)
		for i := range 4 {
			low := word >> (2 * i) & lowBits
			negative := low >> 1 & (lowBits / 3)
			binary.LittleEndian.PutUint64(block[8*i:], low|negative*0xff)
		}
		genes = genes[copy(genes, block[:]):]
	}
}

func (c Chromosome) bytes() []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(c))), len(c))
}
