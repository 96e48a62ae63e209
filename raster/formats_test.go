package raster

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"strings"
	"testing"
)

var pnmFiles = map[string]string{
	"P1 # a comment\n3 1\n010":               "[255 0 255]",
	"P2\n2 1\n15\n0 15":                      "[0 255]",
	"P3 1 1 255 1 2 3\n":                     "[1 2 3]",
	"P4\n9 1\n\x40\x80":                      "[255 0 255 255 255 255 255 255 0]",
	"P5 2 1 255\n\n ":                        "[10 32]", // pixels that look like white space
	"P5 2 1 4095\n\x08\x00\x0f\xff":          "[128 255]",
	"P6 1 1 65535\n\x00\x00\x80\x00\xff\xff": "[0 128 255]",
	"P5 2 1 255\n\n":                         "cannot read",
	"P5 2 1 0\n..":                           "greatest value",
	"P5 100000 100000 255\n":                 "past the limit",
}

// tiffWith returns the header of a TIFF with some short tags.
func tiffWith(tags ...uint16) string {
	content := binary.LittleEndian.AppendUint16([]byte("II*\x00\x08\x00\x00\x00"), uint16(len(tags)/2))
	for i := 0; i < len(tags); i += 2 {
		content, _ = binary.Append(content, binary.LittleEndian, []uint16{tags[i], 3, 1, 0, tags[i+1], 0})
	}
	return string(content)
}

var tiffFiles = map[string]string{
	"II+\x00":                                 "BigTIFF); convert it with: gdal_translate -co",
	tiffWith(tagBands, 3, tagPlanar, 2):       "planar",
	tiffWith(tagBands, 1, tagSampleFormat, 3): "gdal_translate -b 1 -ot Byte -scale",
	tiffWith(tagBands, 4, tagPhotometric, 2):  "gdal_translate -b 1 -b 2 -b 3",
}

func TestPNMIsReadAndOddTIFFIsRefused(t *testing.T) {
	for _, files := range []map[string]string{pnmFiles, tiffFiles} {
		for content, want := range files {
			m, err := OwnLevels.Read(save(t, []byte(content)))
			got := fmt.Sprint(err)
			if err == nil {
				got = fmt.Sprintf("%d", m.Pix)
			}
			if !strings.Contains(got, want) {
				t.Errorf("%q: got %s, want %s", content, got, want)
			}
		}
	}
}

func TestLevelsKeepContrast(t *testing.T) {
	for span, want := range map[Levels]Levels{{}: {}, {40, 1900}: {0, 2047}, {0, 2048}: {0, 4095}, {0, 9}: {0, 255}, {5, 60000}: {0, White}, {29000, 31000}: {28500, 31500}} {
		if got := span.Roomy(); got != want {
			t.Errorf("%v gives %v, want %v", span, got, want)
		}
	}
	if _, err := (Levels{0, 2047}).Read(save(t, []byte("P2 1 1 65535 30000"))); err == nil {
		t.Error("an image far brighter than the levels was clipped without a word")
	}
}

func FuzzHeaders(f *testing.F) {
	for _, files := range []map[string]string{pnmFiles, tiffFiles} {
		for content := range files {
			f.Add([]byte(content))
		}
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		_, _ = readTIFFTags(bytes.NewReader(content))
		header, err := decodePNMConfig(bytes.NewReader(content))
		if err != nil || header.Width < 1 || header.Height < 1 {
			return
		}
		if decoded, err := decodePNM(bytes.NewReader(content)); err == nil && FromImage(decoded).Size() != image.Pt(header.Width, header.Height) {
			t.Errorf("%q is decoded to another size than its header's", content)
		}
	})
}
