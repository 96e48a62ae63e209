package raster

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/jpeg" // each of these registers its decoder
	_ "image/png"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	_ "golang.org/x/image/bmp" // and so do these
	_ "golang.org/x/image/tiff"
	_ "golang.org/x/image/webp"

	"percept-ga/internal/text"
)

// MaxPixels is the size of the largest image that is read.
const MaxPixels = 400_000_000

const hugeBytes = 100 << 20

// Extensions lists the endings of the image files that are read.
var Extensions = []string{".png", ".jpg", ".jpeg", ".jfif", ".tif", ".tiff", ".bmp", ".webp", ".pnm", ".ppm", ".pgm", ".pbm"}

// IsImageName reports whether a file's name ends in one of Extensions, in any letter case.
func IsImageName(name string) bool {
	return slices.Contains(Extensions, strings.ToLower(filepath.Ext(name)))
}

// Read returns the image in a file, upright, with the full range of any 16-bit values.
func Read(path string) (*Image, error) { return Levels{}.Read(path) }

// ReadWith is Read with the caller's conversion, for files whose values are not colors.
func ReadWith(path string, convert func(image.Image) *Image) (*Image, error) {
	file, err := open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	decoded, err := file.decode()
	if err != nil {
		return nil, err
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

// A Header is what is known of an image without decoding it.
type Header struct {
	// Size is that of the upright image.
	Size image.Point
	// Deep says that it has 16 bits a channel.
	Deep bool
}

// ReadHeader returns the header of the image in a file.
func ReadHeader(path string) (Header, error) {
	file, err := open(path)
	if err != nil {
		return Header{}, err
	}
	defer file.Close()
	return Header{file.orientation.size(file.stored), file.deep}, nil
}

// ReadSize returns the size in a file's Header.
func ReadSize(path string) (image.Point, error) {
	header, err := ReadHeader(path)
	return header.Size, err
}

// An imageFile is an open file whose header is sound.
type imageFile struct {
	*os.File
	// content is the file, or the image that a labelme file holds.
	content     io.ReaderAt
	tiff        tiffTags
	stored      image.Point
	deep        bool
	orientation orientation
}

func open(path string) (*imageFile, error) {
	opened, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	file := &imageFile{File: opened, content: opened}
	if strings.EqualFold(filepath.Ext(path), ".json") {
		file.content, err = embedded(path)
	}
	if err == nil {
		err = file.readHeader()
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

func embedded(path string) (io.ReaderAt, error) {
	const maxMegabytes = 512
	var labelme struct{ ImageData []byte }
	content, err := text.Read(path, maxMegabytes)
	if err == nil && (json.Unmarshal(content, &labelme) != nil || len(labelme.ImageData) == 0) {
		err = fmt.Errorf("%s holds no sound imageData; give the image itself", path)
	}
	return bytes.NewReader(labelme.ImageData), err
}

func (f *imageFile) readHeader() (err error) {
	if f.tiff, err = readTIFFTags(f.content); err != nil {
		return f.unreadable(err)
	}
	header, format, err := image.DecodeConfig(f.fromStart())
	switch {
	case err != nil:
		return f.unreadable(err)
	case header.Width < 1 || header.Height < 1:
		return f.unreadable(errors.New("it has no pixels"))
	case header.Width > MaxPixels/header.Height:
		return fmt.Errorf("%s: %d×%d pixels is past the limit of %d million; cut the image into parts",
			f.Name(), header.Width, header.Height, MaxPixels/1_000_000)
	}
	f.stored, f.orientation = image.Pt(header.Width, header.Height), upright
	f.deep = isDeep(header.ColorModel)
	if tag := f.tiff[tagOrientation]; tag >= 1 && tag <= 8 {
		f.orientation = orientation(tag)
	} else if extract := extractors[format]; extract != nil {
		f.orientation = readOrientation(extract(f.fromStart()))
	}
	return nil
}

func (f *imageFile) fromStart() io.Reader {
	return bufio.NewReaderSize(io.NewSectionReader(f.content, 0, 1<<62), 1<<16)
}

func (f *imageFile) decode() (image.Image, error) {
	decoded, format, err := image.Decode(f.fromStart())
	if err != nil {
		return nil, f.unreadable(err)
	}
	switch src := decoded.(type) {
	case *image.Gray:
		f.tiff.rightFax(src)
	case *image.NYCbCrA:
		toFullRange(&src.YCbCr)
	case *image.YCbCr:
		if format == "webp" {
			toFullRange(src)
		}
	}
	return decoded, nil
}

func (f *imageFile) unreadable(cause error) error {
	remedy := "save it again as PNG or JPEG"
	if f.tiff != nil {
		remedy = f.tiff.remedy(f.Name())
	}
	return fmt.Errorf("%s: cannot read the image (%w); %s", f.Name(), cause, remedy)
}
