package sparse

import (
	"math"
	"math/rand/v2"
	"sync"

	"percept-ga/internal/kernel"
	"percept-ga/internal/spectrum"
	"percept-ga/raster"
)

const whitenerSide = 9

// whitener flattens the 1/f spectrum of natural images, and rolls off where there is mostly noise.
var whitener = sync.OnceValue(func() []complex64 {
	return spectrum.Taps(whitenerSide, func(u, v float64) float64 {
		const rollOff = 0.39
		f := math.Hypot(u, v)
		return f * math.Exp(-math.Pow(f/rollOff, 4))
	})
})

// Whiten returns an image's channels with a flat spectrum, and a variance that adds up to 1. A blank image gives zeros.
func Whiten(m *raster.Image) []raster.Grid {
	planes, squares := make([]raster.Grid, m.Channels), 0.0
	for c := range planes {
		one := &raster.Image{Width: m.Width, Height: m.Height, Channels: 1, Pix: m.Plane(c)}
		padded, taps := one.Floats(whitenerSide/2, m.Width+whitenerSide, m.Height+whitenerSide), make([]kernel.Tap, whitenerSide*whitenerSide)
		for i, weight := range whitener() {
			taps[i] = kernel.Tap{Start: int32(i/whitenerSide*padded.Cols + i%whitenerSide), Weight: real(weight)}
		}
		planes[c] = raster.NewGrid(m.Width, m.Height)
		for y := range m.Height {
			kernel.Blend(planes[c].Row(y), padded.Values[y*padded.Cols:], taps)
		}
		for _, value := range planes[c].Values {
			squares += float64(value * value)
		}
	}
	const roundingError = 0.01
	scale := float32(0)
	if deviation := math.Sqrt(squares / float64(m.Width*m.Height)); deviation > roundingError {
		scale = float32(1 / deviation)
	}
	for _, plane := range planes {
		for i := range plane.Values {
			plane.Values[i] *= scale
		}
	}
	return planes
}

// Patches returns count squares from random places of a whitened image, end to end, each by channel and row.
func Patches(white []raster.Grid, count int, rng *rand.Rand) []float32 {
	patches := make([]float32, 0, count*len(white)*Side*Side)
	for range count {
		left, top := rng.IntN(max(white[0].Cols-Side, 0)+1), rng.IntN(max(white[0].Rows-Side, 0)+1)
		for _, plane := range white {
			for i := range Side * Side {
				patches = append(patches, plane.Row(raster.Reflect(top+i/Side, plane.Rows))[raster.Reflect(left+i%Side, plane.Cols)])
			}
		}
	}
	return patches
}
