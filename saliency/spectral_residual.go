package saliency

import (
	"math"
	"math/cmplx"
	"slices"

	"percept-ga/internal/kernel"
	"percept-ga/internal/spectrum"
	"percept-ga/raster"
)

// SpectralResidual returns the map of Hou and Zhang (2007): what is left of an image once the
// smooth trend of its log spectrum is taken out. It makes the same choices as OpenCV, so that
// results compare: 64×64 samples with no smoothing, a 3×3 trend, and a 5×5 blur before squaring.
func SpectralResidual(picture *raster.Image) raster.Grid {
	const side = 64
	g, samples := raster.NewGrid(side, side), sampleGray(picture, side)
	if slices.Min(samples.Values) == slices.Max(samples.Values) {
		return g.Covering(picture.Size()) // a blank has only rounding errors for a spectrum
	}
	square, logs := make([]complex128, side*side), raster.NewGrid(side, side)
	for i, value := range samples.Values {
		square[i] = complex(float64(value), 0)
	}
	spectrum.Forward(square, side)
	for i, c := range square {
		logs.Values[i] = float32(math.Log1p(cmplx.Abs(c)))
	}
	for i, trend := range boxMean(logs, 3).Values {
		size := cmplx.Abs(square[i])
		square[i] *= complex((1+size)*math.Exp(-float64(trend))/max(size, 1e-6), 0)
	}
	spectrum.Inverse(square, side)
	for i, c := range square {
		g.Values[i] = float32(cmplx.Abs(c) / side / side)
	}
	g = boxMean(g, 5)
	for i, value := range g.Values {
		g.Values[i] = value * value
	}
	return g.Covering(picture.Size())
}

// sampleGray interpolates the brightness at the centers of side×side cells.
func sampleGray(picture *raster.Image, side int) raster.Grid {
	gray, g := picture.WithChannels(1), raster.NewGrid(side, side)
	locate := func(cell, pixels int) (before, after int, share float64) {
		at := min(max((float64(cell)+0.5)*float64(pixels)/float64(side)-0.5, 0), float64(pixels-1))
		return int(at), min(int(at)+1, pixels-1), at - math.Floor(at)
	}
	for i := range g.Values {
		left, right, x := locate(i%side, gray.Width)
		top, bottom, y := locate(i/side, gray.Height)
		across := func(row []uint8) float64 { return float64(row[left])*(1-x) + float64(row[right])*x }
		g.Values[i] = float32(math.Round(across(gray.Row(0, top))*(1-y) + across(gray.Row(0, bottom))*y))
	}
	return g
}

// boxMean averages over squares. Borders reflect about their edge cells.
func boxMean(g raster.Grid, side int) raster.Grid {
	padded, reach := raster.NewGrid(g.Cols+side-1, g.Rows+side-1), side/2
	fold := func(i, n int) int { return min(max(i, -i), 2*n-2-i) }
	for i := range padded.Values {
		padded.Values[i] = g.Row(fold(i/padded.Cols-reach, g.Rows))[fold(i%padded.Cols-reach, g.Cols)]
	}
	mean, taps := raster.NewGrid(g.Cols, g.Rows), make([]kernel.Tap, side*side)
	for i := range taps {
		taps[i] = kernel.Tap{Start: int32(i/side*padded.Cols + i%side), Weight: 1 / float32(len(taps))}
	}
	for y := range g.Rows {
		kernel.Blend(mean.Row(y), padded.Values[y*padded.Cols:], taps)
	}
	return mean
}
