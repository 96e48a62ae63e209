package raster

import "image"

// weightBits is the precision of resampling weights, which add up to 1<<weightBits.
const weightBits = 14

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
	out := New(size.X, size.Y, m.Channels)
	across, down := resampling(m.Width, size.X), resampling(m.Height, size.Y)
	blended := make([]uint32, m.Width)
	for c := range m.Channels {
		for y, rows := range down {
			clear(blended)
			for i, weight := range rows.weights {
				for x, pixel := range m.Row(c, rows.first+i)[:len(blended)] {
					blended[x] += weight * uint32(pixel)
				}
			}
			row := out.Row(c, y)
			for x, columns := range across {
				sum := uint64(1) << (2*weightBits - 1)
				for i, value := range blended[columns.first:][:len(columns.weights)] {
					sum += uint64(columns.weights[i]) * uint64(value)
				}
				row[x] = uint8(sum >> (2 * weightBits))
			}
		}
	}
	return out
}

// A blend makes one new pixel from a run of old ones.
type blend struct {
	first   int
	weights []uint32
}

// resampling gives each new pixel the mean of the old ones under a box. A box
// of the new pixel's width averages by area, and one of the old interpolates linearly.
func resampling(from, to int) []blend {
	// In these units an old pixel is 2·to wide, and a new one 2·from.
	old, half := 2*to, max(from, to)
	blends := make([]blend, to)
	for i := range blends {
		center := (2*i + 1) * from
		left, right := max(center-half, 0), min(center+half, old*from)
		upTo := func(edge int) uint32 {
			return uint32((min(max(edge, left), right) - left) << weightBits / (right - left))
		}
		blends[i].first = left / old
		for j := left / old; j*old < right; j++ {
			blends[i].weights = append(blends[i].weights, upTo((j+1)*old)-upTo(j*old))
		}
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
