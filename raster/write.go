package raster

import (
	"bytes"
	"io"
	"os"

	"percept-ga/internal/whole"
)

// A Mark is a PNG text chunk that tells our outputs from files that must not be overwritten.
type Mark string

// The marks of a picture that is no label, and of the mask that check writes.
const (
	MapMark  Mark = "map"
	MaskMark Mark = "mask"
)

func (m Mark) chunk() []byte {
	if m == "" {
		return nil
	}
	return appendChunk(nil, "tEXt", []byte("Software\x00percept-ga "+m))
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

// Write saves the map's PNG. It makes the file's folder, and replaces the file whole or not at all.
func (m *Map) Write(path string) error { return whole.Write(path, m.PNG()) }

// Write saves the image's PNG in the same way.
func (m *Image) Write(path string) error { return m.WriteMarked(path, "") }

// WriteMarked is Write for a picture that a later call may replace.
func (m *Image) WriteMarked(path string, mark Mark) error { return whole.Write(path, m.PNG(mark)) }
