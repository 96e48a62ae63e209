package raster

import (
	"image"

	"percept-ga/internal/kernel"
)

// Fit returns size scaled so that its long side is longSide.
func Fit(size image.Point, longSide int) image.Point {
	long := max(size.X, size.Y)
	scale := func(n int) int { return max(1, (n*longSide+long/2)/long) }
	return image.Pt(scale(size.X), scale(size.Y))
}

// Resize returns the image at another size: by area where it shrinks, and
// bilinear where it grows. It returns m itself if m has that size.
func (m *Image) Resize(size image.Point) *Image {
	if size == m.Size() {
		return m
	}
	out, down := New(size.X, size.Y, m.Channels), resampling(m.Height, size.Y)
	var taps []kernel.Tap
	resampleRows(m.Channels*size.Y, m.Width, resampling(m.Width, size.X), func(row int, blended []float32) {
		rows := down[row%size.Y]
		taps = rows.taps(taps, m.Width)
		kernel.BlendBytes(blended, m.Plane(row / size.Y)[rows.first*m.Width:], taps)
	}, func(row int, values []float32) { kernel.Narrow(out.Pix[row*size.X:][:size.X], values, 0.5) })
	return out
}

// resampling gives each new pixel the mean of the old ones under a box. A box
// of the new pixel's width averages by area, and one of the old interpolates linearly.
func resampling(from, to int) []blend {
	// In these units an old pixel is 2·to wide, and a new one 2·from.
	old, half := 2*to, max(from, to)
	blends, weights := make([]blend, to), make([]float32, 0, from+3*to)
	for i := range blends {
		center := (2*i + 1) * from
		left, right, start := max(center-half, 0), min(center+half, old*from), len(weights)
		for edge := left / old * old; edge < right; edge += old {
			weights = append(weights, float32(min(edge+old, right)-max(edge, left))/float32(right-left))
		}
		blends[i] = blend{left / old, weights[start:]}
	}
	return blends
}

// Reflect folds any index into [0, n), as if mirrors stood at both ends.
func Reflect(i, n int) int {
	if uint(i) < uint(n) {
		return i
	}
	if i %= 2 * n; i < 0 {
		i += 2 * n
	}
	return min(i, 2*n-1-i)
}
