package raster

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func gray(width int, pix ...uint8) *Image {
	return &Image{Width: width, Height: len(pix) / width, Channels: 1, Pix: pix}
}

func Example() {
	picture := &Image{Width: 4, Height: 2, Channels: 1, Pix: []uint8{0, 20, 100, 100, 20, 40, 200, 200}}
	fmt.Printf("%d\n", picture.Resize(Fit(picture.Size(), 2)).Pix)
	// Output: [20 150]
}

func TestResizeWorkedByHand(t *testing.T) {
	if got := gray(3, 0, 90, 180).Resize(image.Pt(2, 1)).Pix; !slices.Equal(got, []uint8{30, 150}) {
		t.Errorf("shrinking gives %v", got)
	}
	if got := gray(2, 0, 100).Resize(image.Pt(4, 1)).Pix; !slices.Equal(got, []uint8{0, 25, 75, 100}) {
		t.Errorf("enlarging gives %v", got)
	}
}

func TestResizeKeepsAFlatImageFlat(t *testing.T) {
	side := rapid.IntRange(1, 90)
	rapid.Check(t, func(t *rapid.T) {
		width, value := side.Draw(t, "width"), rapid.Uint8().Draw(t, "value")
		got := gray(width, slices.Repeat([]uint8{value}, width*side.Draw(t, "height"))...).Resize(image.Pt(side.Draw(t, "x"), side.Draw(t, "y")))
		if slices.Min(got.Pix) != value || slices.Max(got.Pix) != value {
			t.Fatalf("got %v", got.Pix)
		}
	})
}

func TestFastConversionsMatchTheSlowOne(t *testing.T) {
	rng, bounds := rand.New(rand.NewPCG(1, 1)), image.Rect(0, 0, 47, 7)
	random := func(planes ...[]uint8) {
		for _, plane := range planes {
			for i := range plane {
				plane[i] = uint8(rng.Uint32())
			}
		}
	}
	luma, straight := image.NewGray(bounds), image.NewNRGBA(bounds)
	random(luma.Pix, straight.Pix)
	part := image.Rect(1, 2, 46, 7)
	sources := []image.Image{luma.SubImage(part), straight.SubImage(part), FromImage(straight).RGBA()}
	for ratio := range image.YCbCrSubsampleRatio410 + 1 {
		photo := image.NewYCbCr(bounds, ratio)
		random(photo.Y, photo.Cb, photo.Cr)
		sources = append(sources, photo, photo.SubImage(part))
	}
	for _, source := range sources {
		if hidden := (struct{ image.Image }{source}); !slices.EqualFunc(FromImage(source).Pix, FromImage(hidden).Pix, func(a, b uint8) bool {
			// The standard library rounds YCbCr its own way.
			_, rounded := source.(*image.YCbCr)
			return a == b || rounded && max(a, b)-min(a, b) == 1
		}) {
			t.Errorf("%T differs", source)
		}
	}
}

func TestGridMapWorkedByHand(t *testing.T) {
	m := Grid{Cols: 2, Rows: 2, Values: []float32{0, 1, 1, 1}, PerPixelX: 0.5, PerPixelY: 1}.Map(image.Pt(4, 2))
	if !slices.Equal(m.Pix, []uint16{0, 16384, 49151, White, White, White, White, White}) {
		t.Errorf("got %v", m.Pix)
	}
}

func save(t *testing.T, content []byte) string {
	path := filepath.Join(t.TempDir(), "picture")
	if err := os.WriteFile(path, content, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEveryOrientationReadsUpright(t *testing.T) {
	// How the upright blocks 1 2 3 / 4 5 6 are stored under each tag.
	stored := map[byte]*Image{
		1: gray(3, 1, 2, 3, 4, 5, 6), 2: gray(3, 3, 2, 1, 6, 5, 4), 3: gray(3, 6, 5, 4, 3, 2, 1), 4: gray(3, 4, 5, 6, 1, 2, 3),
		5: gray(2, 1, 4, 2, 5, 3, 6), 6: gray(2, 3, 6, 2, 5, 1, 4), 7: gray(2, 6, 3, 5, 2, 4, 1), 8: gray(2, 4, 1, 5, 2, 6, 3),
	}
	for tag, blocks := range stored {
		picture := image.NewGray(image.Rectangle{Max: blocks.Size().Mul(8)})
		for i := range picture.Pix {
			picture.Pix[i] = 40 * blocks.Row(0, i/picture.Stride/8)[i%picture.Stride/8]
		}
		var encoded bytes.Buffer
		if err := jpeg.Encode(&encoded, picture, &jpeg.Options{Quality: 100}); err != nil {
			t.Fatal(err)
		}
		segment := fmt.Sprintf("\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00%c\x00\x00\x00\x00\x00\x00", tag)
		path := save(t, slices.Insert(encoded.Bytes(), 2, []byte(segment)...))
		got, err := Read(path)
		if err != nil {
			t.Fatal(err)
		}
		size, _ := ReadSize(path)
		if pix := got.Resize(image.Pt(3, 2)).Pix; size != image.Pt(24, 16) || !slices.Equal(pix, []uint8{40, 80, 120, 160, 200, 240}) {
			t.Errorf("orientation %d gives %v at %v", tag, pix, size)
		}
	}
}

func TestBadFilesAreRefused(t *testing.T) {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, image.NewGray(image.Rect(0, 0, 50, 50))); err != nil {
		t.Fatal(err)
	}
	huge := slices.Clone(encoded.Bytes())
	binary.BigEndian.PutUint64(huge[16:], 100_000<<32|100_000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	var dim bytes.Buffer
	if err := png.Encode(&dim, &image.Gray16{Pix: []uint8{15, 255}, Stride: 2, Rect: image.Rect(0, 0, 1, 1)}); err != nil {
		t.Fatal(err)
	}
	for want, content := range map[string][]byte{"12 of its 16 bits": dim.Bytes(), "unknown format": nil, "cannot read": encoded.Bytes()[:50], "past the limit": huge} {
		path := save(t, content)
		if _, err := Read(path); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want the path and %q", err, want)
		}
	}
}

func TestAMapKeepsItsSixteenBitsAndItsMark(t *testing.T) {
	path, other := filepath.Join(t.TempDir(), "a", "map.png"), filepath.Join(t.TempDir(), "mask.png")
	if err := (&Map{Width: 2, Height: 1, Pix: []uint16{258, White}}).Write(path); err != nil {
		t.Fatal(err)
	}
	if err := gray(1, 0).Write(other); err != nil {
		t.Fatal(err)
	}
	content, _ := os.ReadFile(path)
	decoded, err := png.Decode(bytes.NewReader(content))
	if err != nil || decoded.At(0, 0) != (color.Gray16{Y: 258}) || !MapMark.IsOn(path) || MapMark.IsOn(other) {
		t.Errorf("got %v, %v; marks %v, %v", decoded, err, MapMark.IsOn(path), MapMark.IsOn(other))
	}
}

func TestAWrittenPNGDecodesToTheSameValues(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := New(rapid.IntRange(1, 20).Draw(t, "width"), rapid.IntRange(1, 5).Draw(t, "height"), rapid.SampledFrom([]int{1, 3}).Draw(t, "channels"))
		m.Pix = rapid.SliceOfN(rapid.Uint8(), len(m.Pix), len(m.Pix)).Draw(t, "pixels")
		if decoded, err := png.Decode(bytes.NewReader(m.PNG(MaskMark))); err != nil || !slices.Equal(FromImage(decoded).Pix, m.Pix) {
			t.Fatalf("got %v, %v", decoded, err)
		}
		deep := &Map{Width: m.Width, Height: m.Height, Pix: rapid.SliceOfN(rapid.Uint16(), m.Width*m.Height, m.Width*m.Height).Draw(t, "values")}
		decoded, err := png.Decode(bytes.NewReader(deep.PNG()))
		for i, value := range deep.Pix {
			if err != nil || decoded.(*image.Gray16).Gray16At(i%m.Width, i/m.Width).Y != value {
				t.Fatalf("got %v, %v", decoded, err)
			}
		}
	})
}

func TestStretchMakesThePeakWhite(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		peak := rapid.Uint16Min(1).Draw(t, "peak")
		m := Map{Width: 3, Height: 1, Pix: []uint16{0, peak / 3, peak}}
		if m.Stretch(); m.Pix[0] != 0 || m.Pix[2] != White || math.Abs(float64(m.Pix[1])-White*float64(peak/3)/float64(peak)) > 0.51 {
			t.Fatalf("got %v", m.Pix)
		}
	})
}
