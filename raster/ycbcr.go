package raster

import (
	"encoding/binary"
	"image"

	"percept-ga/internal/kernel"
)

// FromYCbCr converts by BT.601. Video, unlike JPEG, keeps its values from 16 to about 235.
func FromYCbCr(src *image.YCbCr, videoRange bool) *Image {
	black, luma, chroma := float32(0), float32(1), float32(1)
	if videoRange {
		black, luma, chroma = 16, 255.0/219, 255.0/224
	}
	m, corner := New(src.Rect.Dx(), src.Rect.Dy(), 3), src.Rect.Min
	y, cb, cr := kernel.Tap{Weight: luma}, int32(m.Width), int32(2*m.Width)
	mixes := [3][]kernel.Tap{
		{y, {Start: cr, Weight: 1.402 * chroma}},
		{y, {Start: cb, Weight: -0.344136 * chroma}, {Start: cr, Weight: -0.714136 * chroma}},
		{y, {Start: cb, Weight: 1.772 * chroma}},
	}
	// The three planes' rows lie end to end, with a value for each pixel.
	planes, mixed, held := make([]uint8, 3*m.Width), make([]float32, m.Width), -1
	for row := range m.Height {
		copy(planes[:m.Width], src.Y[src.YOffset(corner.X, corner.Y+row):])
		if at := src.COffset(corner.X, corner.Y+row); at != held {
			held = at
			widenChroma(planes[cb:cr], src.Cb[at:], src)
			widenChroma(planes[cr:], src.Cr[at:], src)
		}
		for c, taps := range mixes {
			offset := 0.5 - black*luma
			for _, tap := range taps[1:] {
				offset -= 128 * tap.Weight
			}
			kernel.BlendBytes(mixed, planes, taps)
			kernel.Narrow(m.Row(c, row), mixed, offset)
		}
	}
	return m
}

// widenChroma repeats each value of a row for the pixels that share it.
func widenChroma(dst, row []uint8, of *image.YCbCr) {
	const perWord = 4
	share, left, x := perWord/(of.COffset(perWord, 0)-of.COffset(0, 0)), of.Rect.Min.X, 0
	if share == 1 {
		x = copy(dst, row)
	}
	for ; share == 2 && left%2 == 0 && x+2*perWord <= len(dst); x += 2 * perWord {
		word := uint64(binary.LittleEndian.Uint32(row[x/2:]))
		word = (word | word<<16) & 0x0000ffff0000ffff
		binary.LittleEndian.PutUint64(dst[x:], (word|word<<8)&0x00ff00ff00ff00ff*0x101)
	}
	for ; x < len(dst); x++ {
		dst[x] = row[(left+x)/share-left/share]
	}
}

// toFullRange takes lossy WebP's video range, which its decoder leaves, to the full one of JPEG.
func toFullRange(m *image.YCbCr) {
	for i, luma := range m.Y {
		m.Y[i] = uint8(min(max(((int(luma)-16)*255+109)/219, 0), 255))
	}
	for _, plane := range [][]uint8{m.Cb, m.Cr} {
		for i, chroma := range plane {
			plane[i] = uint8(min(max((int(chroma)-128)*255/224+128, 0), 255))
		}
	}
}
