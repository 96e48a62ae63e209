package raster

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/google/renameio/v2"
)

// pngHeaderBytes is the length of a PNG's signature and its first chunk.
const pngHeaderBytes = 33

// A Mark is a PNG text chunk that tells our outputs from files that must not be overwritten.
type Mark string

// The marks of a picture that is no label, and of the mask that check writes.
const (
	MapMark  Mark = "map"
	MaskMark Mark = "mask"
)

func (m Mark) chunk() []byte {
	text := "Software\x00percept-ga " + string(m)
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(text))), "tEXt"+text...)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

// Write saves the map as a 16-bit gray PNG.
func (m *Map) Write(path string) error {
	gray := image.NewGray16(image.Rectangle{Max: m.Size()})
	for i, value := range m.Pix {
		binary.BigEndian.PutUint16(gray.Pix[2*i:], value)
	}
	return writePNG(path, gray, MapMark.chunk())
}

// IsOn reports whether a file has the mark.
func (m Mark) IsOn(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start := make([]byte, pngHeaderBytes+len(m.chunk()))
	_, err = io.ReadFull(file, start)
	return err == nil && bytes.HasSuffix(start, m.chunk())
}

// Write saves the image as a PNG.
func (m *Image) Write(path string) error { return m.write(path, nil) }

// WriteMarked is Write for a picture that a later call may replace.
func (m *Image) WriteMarked(path string, mark Mark) error { return m.write(path, mark.chunk()) }

func (m *Image) write(path string, chunk []byte) error {
	if m.Channels == 1 {
		return writePNG(path, &image.Gray{Pix: m.Pix, Stride: m.Width, Rect: image.Rectangle{Max: m.Size()}}, chunk)
	}
	return writePNG(path, m.RGBA(), chunk)
}

// PNGBuffers lets encoders reuse their compressors, which cost more to make than a small picture does to encode.
var PNGBuffers png.EncoderBufferPool = &bufferPool{}

type bufferPool struct{ pool sync.Pool }

func (p *bufferPool) Get() *png.EncoderBuffer {
	buffer, _ := p.pool.Get().(*png.EncoderBuffer)
	return buffer
}

func (p *bufferPool) Put(buffer *png.EncoderBuffer) { p.pool.Put(buffer) }

// writePNG makes the file's folder, and replaces the file whole or not at all.
func writePNG(path string, picture image.Image, chunk []byte) error {
	var encoded bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: PNGBuffers}).Encode(&encoded, picture); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return renameio.WriteFile(path, slices.Insert(encoded.Bytes(), pngHeaderBytes, chunk...), 0o666)
}
