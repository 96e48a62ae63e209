package figure

import (
	"image"
	"image/color"
	"slices"
	"sync"

	"gonum.org/v1/plot/palette/moreland"

	"percept-ga/dataset"
	"percept-ga/model"
	"percept-ga/raster"
)

// heat runs from black through red and yellow to white.
var heat = sync.OnceValue(func() (ramp *[256]color.NRGBA) {
	ramp = new([256]color.NRGBA)
	for i, shade := range moreland.BlackBody().Palette(len(ramp)).Colors() {
		ramp[i] = color.NRGBAModel.Convert(shade).(color.NRGBA)
	}
	return ramp
})

// Response draws a grid with a pixel for each cell, and white for its peak.
func Response(g raster.Grid) *raster.Image {
	picture, scale, ramp := raster.New(g.Cols, g.Rows, 3), 255/max(slices.Max(g.Values), 1e-30), heat()
	for i, value := range g.Values {
		shade := ramp[uint8(value*scale)]
		picture.Plane(0)[i], picture.Plane(1)[i], picture.Plane(2)[i] = shade.R, shade.G, shade.B
	}
	return picture
}

// Overlay lays the map of an image of some size, from 0 to 1, on a copy of any size, whose own colors it dims.
func Overlay(picture *raster.Image, g raster.Grid, size image.Point) *raster.Image {
	g.PerPixelX, g.PerPixelY = g.PerPixelX*float64(size.X)/float64(picture.Width), g.PerPixelY*float64(size.Y)/float64(picture.Height)
	out, gray, ramp := raster.New(picture.Width, picture.Height, 3), picture.WithChannels(1), heat()
	for y, values := range g.Interpolate(picture.Size(), 1, 0) {
		under, red, green, blue := gray.Row(0, y), out.Row(0, y), out.Row(1, y), out.Row(2, y)
		for x, value := range values {
			value = min(max(value, 0), 1)
			shade, cover := ramp[int(40+195*value)], min(2*value*value, 0.8)
			dimmed := (1 - cover) * 0.7 * float32(under[x])
			red[x], green[x], blue[x] = uint8(dimmed+cover*float32(shade.R)), uint8(dimmed+cover*float32(shade.G)), uint8(dimmed+cover*float32(shade.B))
		}
	}
	return out
}

// ForViewing returns the greatest of a model's maps. Unless they are probabilities, it spans the whole range from 0 to 1.
func ForViewing(m *model.Model, grids []raster.Grid) raster.Grid {
	g := raster.Greatest(grids)
	if m.Task == dataset.Fixations || m.Method == model.MethodClassic {
		least := slices.Min(g.Values)
		for i := range g.Values {
			g.Values[i] -= least
		}
		g.Stretch()
	}
	return g
}

// Outlined returns a copy of a picture with a cyan line round the targets of some masks of its size.
func Outlined(picture *raster.Image, masks []dataset.Mask) *raster.Image {
	out := picture.Crop(image.Rectangle{Max: picture.Size()}).WithChannels(3)
	for _, mask := range masks {
		for i, label := range mask.Pix {
			if label == dataset.Target && mask.TouchesBackground(i) {
				// A line of one pixel would lose its color in a JPEG.
				for _, at := range []int{i, i + min(1, mask.Width-1-i%mask.Width), min(i+mask.Width, len(mask.Pix)-mask.Width+i%mask.Width)} {
					out.Plane(0)[at], out.Plane(1)[at], out.Plane(2)[at] = 0, 240, 255
				}
			}
		}
	}
	return out
}
