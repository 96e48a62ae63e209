package raster

import (
	"image"
	"image/color"

	"percept-ga/internal/kernel"
)

// An Image is 8-bit pixels: one gray plane, or a red, a green and a blue plane, each in row order.
type Image struct {
	Width, Height, Channels int
	Pix                     []uint8
}

// New returns a black image.
func New(width, height, channels int) *Image {
	return &Image{Width: width, Height: height, Channels: channels, Pix: make([]uint8, width*height*channels)}
}

// Size returns the width and height.
func (m *Image) Size() image.Point { return image.Pt(m.Width, m.Height) }

// Plane returns one channel. It shares the image's memory.
func (m *Image) Plane(channel int) []uint8 {
	n := m.Width * m.Height
	return m.Pix[channel*n : (channel+1)*n : (channel+1)*n]
}

// Row returns one row of one channel. It shares the image's memory.
func (m *Image) Row(channel, y int) []uint8 {
	return m.Pix[(channel*m.Height+y)*m.Width:][:m.Width]
}

// WithChannels returns the image as gray (1) or as RGB (3). It returns m itself if that is what m is.
func (m *Image) WithChannels(channels int) *Image {
	if channels == m.Channels {
		return m
	}
	out := New(m.Width, m.Height, channels)
	if m.Channels == 1 {
		for c := range channels {
			copy(out.Plane(c), m.Pix)
		}
		return out
	}
	n, gray := int32(len(out.Pix)), make([]float32, m.Width)
	luma := []kernel.Tap{{Weight: 19595. / 65536}, {Start: n, Weight: 38470. / 65536}, {Start: 2 * n, Weight: 7471. / 65536}}
	for y := range m.Height {
		kernel.BlendBytes(gray, m.Pix[y*m.Width:], luma)
		kernel.Narrow(out.Row(0, y), gray, 0.5)
	}
	return out
}

// RGBA returns a copy in the standard library's layout.
func (m *Image) RGBA() *image.RGBA {
	out := image.NewRGBA(image.Rectangle{Max: m.Size()})
	rgb := m.WithChannels(3)
	red, green, blue := rgb.Plane(0), rgb.Plane(1), rgb.Plane(2)
	for i := range red {
		*(*[4]uint8)(out.Pix[4*i:]) = [4]uint8{red[i], green[i], blue[i], 255}
	}
	return out
}

// FromImage copies an image of the standard library's. Transparency is dropped.
func FromImage(src image.Image) *Image {
	if src, ok := src.(*image.YCbCr); ok {
		return FromYCbCr(src, false)
	}
	bounds := src.Bounds()
	channels := 3
	if model := src.ColorModel(); model == color.GrayModel || model == color.Gray16Model {
		channels = 1
	}
	m := New(bounds.Dx(), bounds.Dy(), channels)
	for y := range m.Height {
		copyRow(m.Row(0, y), m.Row(channels/2, y), m.Row(channels-1, y), src, bounds.Min.X, bounds.Min.Y+y)
	}
	return m
}

// copyRow splits the row of src that starts at (x0, y). For gray, the three rows are one.
func copyRow(red, green, blue []uint8, src image.Image, x0, y int) {
	switch src := src.(type) {
	case *image.Gray:
		copy(red, src.Pix[src.PixOffset(x0, y):])
	case *image.NRGBA:
		deinterleave(red, green, blue, src.Pix[src.PixOffset(x0, y):])
	case *image.RGBA:
		deinterleave(red, green, blue, src.Pix[src.PixOffset(x0, y):])
	default:
		for x := range red {
			c := color.NRGBAModel.Convert(src.At(x0+x, y)).(color.NRGBA)
			red[x], green[x], blue[x] = c.R, c.G, c.B
		}
	}
}

func deinterleave(red, green, blue, rgba []uint8) {
	for x := range red {
		pixel := rgba[4*x:][:3]
		red[x], green[x], blue[x] = pixel[0], pixel[1], pixel[2]
	}
}

// Floats returns the first channel in a grid of the given size, from a margin on. Beyond its borders the image reflects.
func (m *Image) Floats(margin, cols, rows int) Grid {
	grid, values := NewGrid(cols, rows), make([]float32, m.Width)
	for y := range rows {
		kernel.BlendBytes(values, m.Row(0, Reflect(y-margin, m.Height)), []kernel.Tap{{Weight: 1}})
		Pad(grid.Row(y), values, margin)
	}
	return grid
}

// Crop returns a copy of a part of the image.
func (m *Image) Crop(part image.Rectangle) *Image {
	out := New(part.Dx(), part.Dy(), m.Channels)
	for c := range m.Channels {
		for y := range out.Height {
			copy(out.Row(c, y), m.Row(c, part.Min.Y+y)[part.Min.X:])
		}
	}
	return out
}
