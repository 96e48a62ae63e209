package raster

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math/bits"
)

// Levels says which values of a 16-bit image become black and white. It does not
// touch 8-bit images. The zero value is the full range, and refuses an image that is then nearly black.
type Levels struct {
	Black int `json:"black"`
	White int `json:"white"`
}

// OwnLevels takes each image's levels from that image alone.
var OwnLevels = Levels{White: -1}

// Union returns the levels that span both. The zero value spans nothing.
func (l Levels) Union(other Levels) Levels {
	if l.White == 0 || other.White == 0 {
		return Levels{l.Black + other.Black, l.White + other.White}
	}
	return Levels{min(l.Black, other.Black), max(l.White, other.White)}
}

// Roomy returns the levels to read images by, whose values span l. They are those of
// the bits in use, unless the values fill little even of those, as a thermal camera's do.
func (l Levels) Roomy() Levels {
	if l.White == 0 {
		return l
	}
	most, span := 1<<max(bits.Len(uint(l.White)), 8)-1, max(l.White-l.Black, 170)
	if 4*span > most {
		return Levels{0, most}
	}
	return Levels{max(l.Black-span/4, 0), min(l.Black+span+span/4, White)}
}

func isDeep(model color.Model) bool {
	return model == color.Gray16Model || model == color.RGBA64Model || model == color.NRGBA64Model
}

// eachDeepValue visits a 16-bit image's values, with their places in an Image. It returns the number of channels.
func eachDeepValue(decoded image.Image, visit func(at, value int)) (channels int) {
	var pix []byte
	channels, step, pixels := 3, 8, decoded.Bounds().Dx()*decoded.Bounds().Dy()
	switch src := decoded.(type) {
	case *image.Gray16:
		pix, channels, step = src.Pix, 1, 2
	case *image.RGBA64:
		pix = src.Pix
	case *image.NRGBA64:
		pix = src.Pix
	}
	for i := range pixels {
		for c := range channels {
			visit(c*pixels+i, int(pix[i*step+2*c])<<8|int(pix[i*step+2*c+1]))
		}
	}
	return channels
}

// span leaves out the darkest and brightest few values, since a sensor has dead and hot pixels.
func span(decoded image.Image) (l Levels, channels int) {
	counts, total := make([]int, White+1), 0
	channels = eachDeepValue(decoded, func(_, value int) { counts[value], total = counts[value]+1, total+1 })
	few, below := total/5000, 0
	for value, count := range counts {
		if below <= few {
			l.Black = value
		}
		if below < total-few {
			l.White = max(value, 1)
		}
		below += count
	}
	return l, channels
}

// ReadSpan returns the range of nearly all the values of a 16-bit image. For an 8-bit one it reads only the header, and returns the zero value.
func ReadSpan(path string) (l Levels, err error) {
	file, err := open(path)
	if err != nil {
		return l, err
	}
	defer file.Close()
	if !file.deep {
		return l, nil
	}
	decoded, err := file.decode()
	if err == nil {
		l, _ = span(decoded)
	}
	return l, err
}

// Read returns the image in a file, upright.
func (l Levels) Read(path string) (*Image, error) {
	var misfit error
	m, err := ReadWith(path, func(decoded image.Image) (m *Image) {
		if !isDeep(decoded.ColorModel()) {
			return FromImage(decoded)
		}
		m, misfit = l.convert(decoded)
		return m
	})
	if misfit != nil {
		return nil, fmt.Errorf("%s: %w", path, misfit)
	}
	return m, err
}

func (l Levels) convert(decoded image.Image) (m *Image, misfit error) {
	own, channels := span(decoded)
	switch {
	case l == OwnLevels:
		l = own.Roomy()
	case l.White == 0 && own.White > 1 && own.White < 1<<12:
		misfit = errors.New("the image uses at most 12 of its 16 bits, and no training image was like it; train on such images, or scale it to 8 bits")
		fallthrough
	case l.White == 0:
		l.White = White
	}
	m, clipped := New(decoded.Bounds().Dx(), decoded.Bounds().Dy(), channels), 0
	eachDeepValue(decoded, func(at, value int) {
		if m.Pix[at] = uint8(min(max((value-l.Black)*256/(l.White-l.Black+1), 0), 255)); value > l.White || value < l.Black {
			clipped++
		}
	})
	if 2*clipped > len(m.Pix) {
		misfit = fmt.Errorf("its values run from %d to %d, and those of the training images from %d to %d; scale it alike", own.Black, own.White, l.Black, l.White)
	}
	return m, misfit
}
