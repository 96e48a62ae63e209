package dataset

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"math/bits"

	"percept-ga/raster"
)

// A Label says what one pixel is, for one class.
type Label = uint8

// The three labels. Ignored pixels count for nothing, in training and in scores.
const (
	Background Label = iota
	Target
	Ignored
)

// A Mask is an image whose one channel holds a Label for each pixel.
type Mask struct {
	*raster.Image
	// Values has the few values or colors of its file that were taken as targets.
	Values  []string
	Reading Reading
}

// Count returns the number of pixels with a label.
func (m Mask) Count(label Label) int { return bytes.Count(m.Pix, []byte{label}) }

// Edges returns the length of the targets' outlines: the number of pairs of
// neighbors of which just one is target.
func (m Mask) Edges() (count int) {
	between := func(a, b []Label) {
		// Of the labels, only Target has the low bit.
		const lowBits = 0x0101010101010101
		for ; len(b) >= 8; a, b = a[8:], b[8:] {
			count += bits.OnesCount64((binary.LittleEndian.Uint64(a) ^ binary.LittleEndian.Uint64(b)) & lowBits)
		}
		for i, label := range b {
			count += int((a[i] ^ label) & Target)
		}
	}
	for y := range m.Height {
		between(m.Row(0, y), m.Row(0, y)[1:])
	}
	between(m.Pix, m.Pix[m.Width:])
	return count
}

// ReadMask returns the mask of one class, for an image of the given size.
func (s Sample) ReadMask(class int, size image.Point) (mask Mask, err error) {
	if layer := s.Masks[class]; layer.File != "" {
		mask, err = s.readLayer(layer, size)
	} else if s.Declared != (image.Point{}) && s.Declared != size {
		err = fmt.Errorf("%s is for an image of %d×%d, but %s is %d×%d when upright; label the image as it is, or turn and scale it as it was",
			s.Source, s.Declared.X, s.Declared.Y, s.Image, size.X, size.Y)
	} else {
		mask = draw(s.Shapes, layer.Class, size)
	}
	if err != nil || s.Part == "" {
		return mask, err
	}
	part, err := s.readLayer(Layer{File: s.Part}, size)
	if err == nil {
		mask.keep(part)
	}
	return mask, err
}

// ReadMasks returns the mask of each class. Fixations have none.
func (s Sample) ReadMasks(size image.Point) (masks []Mask, err error) {
	masks = make([]Mask, len(s.Masks))
	for class := 0; err == nil && class < len(masks); class++ {
		masks[class], err = s.ReadMask(class, size)
	}
	return masks, err
}

// AtCells returns the label at the center of each cell of a grid that lies on the mask.
func (m Mask) AtCells(g raster.Grid) Mask {
	out, columns := raster.New(g.Cols, g.Rows, 1), make([]int, g.Cols)
	center := func(cell int, perPixel float64, pixels int) int {
		return min(int((float64(cell)+0.5)/perPixel+1e-9), pixels-1)
	}
	for x := range columns {
		columns[x] = center(x, g.PerPixelX, m.Width)
	}
	for y := range g.Rows {
		from, to := m.Row(0, center(y, g.PerPixelY, m.Height)), out.Row(0, y)
		for x, column := range columns {
			to[x] = from[column]
		}
	}
	return Mask{Image: out}
}

// Sampled returns the mask at another size, with the nearest label for each pixel.
func (m Mask) Sampled(size image.Point) Mask {
	return m.AtCells(raster.Grid{Cols: size.X, Rows: size.Y}.Covering(m.Size()))
}

// TouchesBackground reports whether a pixel shares a side with one of the background.
func (m Mask) TouchesBackground(i int) bool {
	x := i % m.Width
	return x > 0 && m.Pix[i-1] == Background || x+1 < m.Width && m.Pix[i+1] == Background ||
		i >= m.Width && m.Pix[i-m.Width] == Background || i+m.Width < len(m.Pix) && m.Pix[i+m.Width] == Background
}

// keep ignores all that is not a target in another mask.
func (m Mask) keep(part Mask) {
	for i, label := range part.Pix {
		if label != Target {
			m.Pix[i] = Ignored
		}
	}
}

func (s Sample) readLayer(layer Layer, size image.Point) (mask Mask, err error) {
	if raster.MapMark.IsOn(layer.File) {
		return mask, fmt.Errorf("%s is a map that predict wrote, and not a label; threshold it into black and white, or remove it", layer.File)
	}
	mask.Image, err = raster.ReadWith(layer.File, func(decoded image.Image) *raster.Image {
		coded := encode(decoded)
		_, coded.lossy = decoded.(*image.YCbCr)
		coded.lossy = coded.lossy || file{below: layer.File}.is(".jpg", ".jpeg", ".jfif")
		labels := coded.labels(layer)
		if raster.MaskMark.IsOn(layer.File) {
			labels[IgnoredGray] = Ignored
		} else if mask.Reading = coded.reading; mask.Reading != soft {
			mask.Values = coded.values(labels)
		}
		return coded.apply(labels)
	})
	if err == nil && mask.Size() != size {
		err = fmt.Errorf("%s is %d×%d, but %s is %d×%d when upright; save the mask at the image's size",
			layer.File, mask.Width, mask.Height, s.Image, size.X, size.Y)
	}
	return mask, err
}

// IgnoredGray stands for ignored pixels in the masks that Write saves.
const IgnoredGray = 128

// Write saves the mask with white targets on black.
func (m Mask) Write(path string) error {
	gray := raster.New(m.Width, m.Height, 1)
	for i, label := range m.Pix {
		gray.Pix[i] = [3]uint8{Target: 255, Ignored: IgnoredGray}[label]
	}
	return gray.WriteMarked(path, raster.MaskMark)
}

// FixationMask returns a mask whose targets are discs round the fixations. The radius is a share of the long side.
func (s Sample) FixationMask(size image.Point, radius float64) Mask {
	mask, reach := raster.New(size.X, size.Y, 1), int(radius*float64(max(size.X, size.Y)))
	for _, fixation := range s.FixationsOn(size) {
		at := image.Pt(int(fixation.X+0.5), int(fixation.Y+0.5))
		for y := max(at.Y-reach, 0); y < min(at.Y+reach+1, size.Y); y++ {
			for x := max(at.X-reach, 0); x < min(at.X+reach+1, size.X); x++ {
				if (x-at.X)*(x-at.X)+(y-at.Y)*(y-at.Y) <= reach*reach {
					mask.Row(0, y)[x] = Target
				}
			}
		}
	}
	return Mask{Image: mask}
}
