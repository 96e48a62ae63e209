package raster

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// Writing maps is most of a prediction's time with the standard encoder, which tries five filters on
// every row. This one always subtracts the row above, which suits smooth maps, and has a quicker compressor.

const (
	pngSignature = "\x89PNG\r\n\x1a\n"
	// pngHeaderBytes is the length of the signature and the first chunk.
	pngHeaderBytes = 33
)

func appendChunk(file []byte, kind string, data []byte) []byte {
	start := len(file) + 4
	file = append(append(binary.BigEndian.AppendUint32(file, uint32(len(data))), kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}

var compressors = sync.Pool{New: func() any {
	compressor, _ := zlib.NewWriterLevel(nil, zlib.BestSpeed) // the level is valid
	return compressor
}}

// encodePNG has fill write each row's bytes.
func encodePNG(size image.Point, channels, bits int, mark Mark, fill func(y int, row []byte)) []byte {
	const up, highBits = 2, 0x8080808080808080
	length := size.X * channels * bits / 8
	words := (length + 7) / 8 * 8
	row, above, filtered := make([]byte, words), make([]byte, words), append([]byte{up}, make([]byte, words)...)
	var data bytes.Buffer
	compressor := compressors.Get().(*zlib.Writer)
	defer compressors.Put(compressor)
	compressor.Reset(&data)
	for y := range size.Y {
		fill(y, row[:length])
		for i := 0; i < words; i += 8 {
			// Eight bytes are subtracted at once, with no borrow between them.
			a, b := binary.LittleEndian.Uint64(row[i:]), binary.LittleEndian.Uint64(above[i:])
			binary.LittleEndian.PutUint64(filtered[1+i:], ((a|highBits)-(b&^highBits))^((a^^b)&highBits))
		}
		_, _ = compressor.Write(filtered[:1+length]) // a buffer takes all
		row, above = above, row
	}
	_ = compressor.Close()
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(size.X)), uint32(size.Y))
	file := appendChunk([]byte(pngSignature), "IHDR", append(header, byte(bits), byte(channels-1), 0, 0, 0))
	return appendChunk(appendChunk(append(file, mark.chunk()...), "IDAT", data.Bytes()), "IEND", nil)
}

// PNG returns the map as a 16-bit gray file, with MapMark.
func (m *Map) PNG() []byte {
	return encodePNG(m.Size(), 1, 16, MapMark, func(y int, row []byte) {
		for x, value := range m.Pix[y*m.Width:][:m.Width] {
			binary.BigEndian.PutUint16(row[2*x:2*x+2], value)
		}
	})
}

// PNG returns the image as a file. The mark may be empty.
func (m *Image) PNG(mark Mark) []byte {
	return encodePNG(m.Size(), m.Channels, 8, mark, func(y int, row []byte) {
		if m.Channels == 1 {
			copy(row, m.Row(0, y))
			return
		}
		green, blue := m.Row(1, y), m.Row(2, y)
		for x, red := range m.Row(0, y) {
			*(*[3]byte)(row[3*x:]) = [3]byte{red, green[x], blue[x]}
		}
	})
}
