package layered

import (
	"image"
	"math"

	"percept-ga/raster"
)

// A band is some rows of an image, with up to 3 channels packed in each pixel.
type band struct {
	size image.Point // of the whole image
	top  int
	pix  []uint32
}

func newBand(m *raster.Image, top, bottom int) band {
	top, bottom = max(top, 0), min(bottom, m.Height)
	b := band{size: m.Size(), top: top, pix: make([]uint32, (bottom-top)*m.Width)}
	for c := range m.Channels {
		for i, value := range m.Plane(c)[top*m.Width : bottom*m.Width] {
			b.pix[i] |= uint32(value) << (8 * c)
		}
	}
	return b
}

// A scene is the part of an image, and of its truths, that a worker's crops can reach.
type scene struct {
	picture band
	truths  []band
}

// A warp maps a crop onto its image. It measures in shares of the image's
// width and height, and so serves the picture and the truths alike.
type warp struct {
	center, across, down [2]float64
}

// at returns the place of a point that lies some crop pixels from the crop's center.
func (w warp) at(u, v float64) (x, y float64) {
	return w.center[0] + u*w.across[0] + v*w.down[0], w.center[1] + u*w.across[1] + v*w.down[1]
}

// sampleRow interpolates one row of a crop of len(dst) points that lie step
// crop pixels apart. Channels 0 to 2 go to bits 0, 32 and 16 of each result, 16 bits each. Borders reflect.
func (b *band) sampleRow(dst []uint64, w warp, row int, step float64) {
	const one = 1 << 24
	half, width, height := float64(len(dst)-1)/2, float64(b.size.X), float64(b.size.Y)
	startX, startY := w.at(-half*step, (float64(row)-half)*step)
	x, y := int(math.Round((startX*width-0.5)*one)), int(math.Round((startY*height-0.5)*one))
	dx, dy := int(math.Round(w.across[0]*step*width*one)), int(math.Round(w.across[1]*step*height*one))
	for i := range dst {
		left, top := x>>24, y>>24
		right, bottom := left+1, top+1
		if uint(left) >= uint(b.size.X-1) || uint(top) >= uint(b.size.Y-1) {
			left, right = raster.Reflect(left, b.size.X), raster.Reflect(right, b.size.X)
			top, bottom = raster.Reflect(top, b.size.Y), raster.Reflect(bottom, b.size.Y)
		}
		top, bottom = (top-b.top)*b.size.X, (bottom-b.top)*b.size.X
		fx, fy := uint64(x>>20&15), uint64(y>>20&15)
		dst[i] = (widen(b.pix[top+left])*(16-fx)+widen(b.pix[top+right])*fx)*(16-fy) +
			(widen(b.pix[bottom+left])*(16-fx)+widen(b.pix[bottom+right])*fx)*fy
		x, y = x+dx, y+dy
	}
}

// widen gives each channel 16 bits, so that one multiplication weighs them all.
func widen(pixel uint32) uint64 { return (uint64(pixel) | uint64(pixel)<<24) & 0xff00ff00ff }

// channelsOf splits a result of sampleRow into values from 0 to 255.
func channelsOf(sample uint64) (first, second, third float32) {
	return float32(uint16(sample)) / 256, float32(uint16(sample>>32)) / 256, float32(uint16(sample>>16)) / 256
}
