package raster

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/jpeg" // each of these registers its decoder
	_ "image/png"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/kovidgoyal/imaging/prism/meta/autometa"
	"github.com/rwcarlsen/goexif/exif"
	_ "golang.org/x/image/bmp" // and so do these
	_ "golang.org/x/image/tiff"
	_ "golang.org/x/image/webp"
)

// MaxPixels is the size of the largest image that is read.
const MaxPixels = 400_000_000

const hugeBytes = 100 << 20

// Extensions lists the endings of the image files that are read.
var Extensions = []string{".png", ".jpg", ".jpeg", ".jfif", ".tif", ".tiff", ".bmp", ".webp"}

// IsImageName reports whether a file's name ends in one of Extensions, in any letter case.
func IsImageName(name string) bool {
	return slices.Contains(Extensions, strings.ToLower(filepath.Ext(name)))
}

// Read returns the image in a file, upright.
func Read(path string) (*Image, error) {
	deep := false
	m, err := ReadWith(path, func(decoded image.Image) *Image {
		deep = slices.Contains([]color.Model{color.Gray16Model, color.RGBA64Model, color.NRGBA64Model}, decoded.ColorModel())
		return FromImage(decoded)
	})
	// Cameras store 8 to 12 bits in 16, of which the high 8 are then nearly black.
	if err == nil && deep && slices.Max(m.Pix) < 16 {
		return nil, fmt.Errorf("%s: the image uses at most 12 of its 16 bits; scale all the images to the full range, or to 8 bits", path)
	}
	return m, err
}

// ReadWith is Read with the caller's conversion, for files whose values are not colors.
func ReadWith(path string, convert func(image.Image) *Image) (*Image, error) {
	file, err := open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	decoded, _, err := image.Decode(file.fromStart())
	if err != nil {
		return nil, unreadable(path, err)
	}
	converted := convert(decoded)
	if len(converted.Pix) > hugeBytes {
		// The collector would otherwise let the heap grow to twice both copies.
		debug.FreeOSMemory()
	}
	return file.orientation.apply(converted), nil
}

// ReadAlpha returns the opacity of the image in a file, upright.
func ReadAlpha(path string) (*Image, error) {
	return ReadWith(path, func(decoded image.Image) *Image {
		alpha := image.NewAlpha(decoded.Bounds())
		draw.Draw(alpha, alpha.Rect, decoded, alpha.Rect.Min, draw.Src)
		return &Image{Width: alpha.Rect.Dx(), Height: alpha.Rect.Dy(), Channels: 1, Pix: alpha.Pix}
	})
}

// ReadSize returns the upright size of the image in a file, from its header alone.
func ReadSize(path string) (image.Point, error) {
	file, err := open(path)
	if err != nil {
		return image.Point{}, err
	}
	defer file.Close()
	return file.orientation.size(file.stored), nil
}

// An imageFile is an open file whose header is sound.
type imageFile struct {
	*os.File
	stored      image.Point
	orientation orientation
}

func open(path string) (*imageFile, error) {
	opened, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	file := &imageFile{File: opened}
	if err := file.readHeader(); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

func (f *imageFile) readHeader() error {
	header, _, err := image.DecodeConfig(f.fromStart())
	switch {
	case err != nil:
		return unreadable(f.Name(), err)
	case header.Width < 1 || header.Height < 1:
		return unreadable(f.Name(), errors.New("it has no pixels"))
	case header.Width > MaxPixels/header.Height:
		return fmt.Errorf("%s: %d×%d pixels is past the limit of %d million; cut the image into parts",
			f.Name(), header.Width, header.Height, MaxPixels/1_000_000)
	}
	f.stored, f.orientation = image.Pt(header.Width, header.Height), readOrientation(f.File)
	return nil
}

func (f *imageFile) fromStart() io.Reader {
	return bufio.NewReaderSize(io.NewSectionReader(f, 0, 1<<62), 1<<16)
}

// readOrientation takes an image with no readable EXIF tag as upright, as viewers do.
func readOrientation(file io.Reader) orientation {
	metadata, _, err := autometa.Load(file)
	if err != nil || metadata == nil {
		return upright
	}
	tags, _ := metadata.Exif() // a fault in another tag leaves this one readable
	if tags == nil {
		return upright
	}
	tag, err := tags.Get(exif.Orientation)
	if err != nil || tag.Count == 0 {
		return upright
	}
	value, err := tag.Int(0)
	if err != nil || value < 1 || value > 8 {
		return upright
	}
	return orientation(value)
}

func unreadable(path string, cause error) error {
	return fmt.Errorf("%s: cannot read the image (%w); save it again as PNG or JPEG", path, cause)
}
