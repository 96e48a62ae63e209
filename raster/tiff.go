package raster

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"strings"
)

// tiffTags has the first value of each short tag of a TIFF's first image. It is nil for any other file.
type tiffTags map[uint16]int

const (
	tagCompression  = 259
	tagPhotometric  = 262
	tagOrientation  = 274
	tagBands        = 277
	tagPlanar       = 284
	tagExtraSamples = 338
	tagSampleFormat = 339
)

// readTIFFTags also returns why the decoder would misread the file, if it would.
func readTIFFTags(file io.ReaderAt) (tiffTags, error) {
	read := func(at int64, length int) []byte {
		content := make([]byte, length)
		_, _ = file.ReadAt(content, at) // the decoder refuses a file that stops short
		return content
	}
	start := read(0, 8)
	order := map[string]binary.ByteOrder{"II": binary.LittleEndian, "MM": binary.BigEndian}[string(start[:2])]
	if order == nil {
		return nil, nil
	}
	tags, first := tiffTags{}, int64(order.Uint32(start[4:]))
	if order.Uint16(start[2:]) == 43 {
		return tags, errors.New("it is a BigTIFF")
	}
	for entries := read(first+2, 12*int(order.Uint16(read(first, 2)))); len(entries) > 0; entries = entries[12:] {
		const short = 3
		if value := entries[8:]; order.Uint16(entries[2:]) == short {
			if order.Uint32(entries[4:]) > 2 {
				value = read(int64(order.Uint32(value)), 2)
			}
			tags[order.Uint16(entries)] = int(order.Uint16(value))
		}
	}
	const rgb = 2
	switch bands := tags[tagBands]; {
	case tags[tagSampleFormat] > 1:
		return tags, errors.New("its values are floats, or signed")
	case bands > 1 && tags[tagPlanar] == 2:
		return tags, errors.New("it is planar: its bands are stored apart")
	case bands > 4, bands == 4 && tags[tagExtraSamples] == 0, bands > 1 && tags[tagPhotometric] < rgb:
		return tags, fmt.Errorf("its %d bands are not gray, or red, green and blue with or without alpha", bands)
	}
	return tags, nil
}

// rightFax inverts a fax whose zero is black, which the decoder takes as white.
func (t tiffTags) rightFax(m *image.Gray) {
	const group3, group4, blackIsZero = 3, 4, 1
	if (t[tagCompression] == group3 || t[tagCompression] == group4) && t[tagPhotometric] == blackIsZero {
		for i := range m.Pix {
			m.Pix[i] = ^m.Pix[i]
		}
	}
}

// remedy returns a command that converts the file.
func (t tiffTags) remedy(path string) string {
	flags, aside := "-b 1", ""
	if t[tagBands] >= 3 {
		flags = "-b 1 -b 2 -b 3 -co PHOTOMETRIC=RGB"
	}
	if t[tagSampleFormat] > 1 {
		flags, aside = flags+" -ot Byte -scale", " (for a mask, without -scale)"
	}
	if len(t) == 0 {
		flags = ""
	}
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	return fmt.Sprintf("convert it with: gdal_translate %s '%s' converted.tif%s",
		strings.TrimSpace(flags+" -co INTERLEAVE=PIXEL -co COMPRESS=DEFLATE -co BIGTIFF=NO"), strings.ReplaceAll(path, "'", `'\''`), aside)
}
