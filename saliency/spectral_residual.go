package saliency

import (
	"image"
	"math"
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
	square, logs := make([]complex64, side*side), raster.NewGrid(side, side)
	for i, value := range samples.Values {
		square[i] = complex(value, 0)
	}
	spectrum.Forward(square, side)
	for i, c := range square {
		logs.Values[i] = float32(math.Log(float64(1 + sqrt(spectrum.Power(c)))))
	}
	for i, trend := range boxMean(logs, 3).Values {
		// A regular pattern lacks some frequencies, and rounding errors must not stand in for them.
		scale := float32(math.Exp(float64(logs.Values[i]-trend))) / max(sqrt(spectrum.Power(square[i])), 1)
		square[i] = complex(scale*real(square[i]), scale*imag(square[i]))
	}
	spectrum.Inverse(square, side)
	for i, c := range square {
		g.Values[i] = sqrt(spectrum.Power(c)) / side / side
	}
	g = boxMean(g, 5)
	for i, value := range g.Values {
		g.Values[i] = value * value
	}
	return g.Covering(picture.Size())
}

// sampleGray interpolates the brightness at the centers of side×side cells.
func sampleGray(picture *raster.Image, side int) raster.Grid {
	locate := func(cell, pixels int) (before, after int, share float32) {
		at := min(max((float64(cell)+0.5)*float64(pixels)/float64(side)-0.5, 0), float64(pixels-1))
		return int(at), min(int(at)+1, pixels-1), float32(at - math.Floor(at))
	}
	g, lefts, rights, shares := raster.NewGrid(side, side), make([]int, side), make([]int, side), make([]float32, side)
	for x := range side {
		lefts[x], rights[x], shares[x] = locate(x, picture.Width)
	}
	for y := range side {
		top, bottom, down := locate(y, picture.Height)
		gray := picture.Crop(image.Rect(0, top, picture.Width, bottom+1)).WithChannels(1)
		above, below := gray.Row(0, 0), gray.Row(0, bottom-top)
		for x, share := range shares {
			across := func(row []uint8) float32 { return float32(row[lefts[x]])*(1-share) + float32(row[rights[x]])*share }
			g.Values[y*side+x] = float32(int(across(above)*(1-down) + across(below)*down + 0.5))
		}
	}
	return g
}

// boxMean averages over squares. Borders reflect about their edge cells.
func boxMean(g raster.Grid, side int) raster.Grid {
	padded, reach := raster.NewGrid(g.Cols+side-1, g.Rows+side-1), side/2
	fold := func(i, n int) int { return min(max(i, -i), 2*n-2-i) }
	for y := range padded.Rows {
		from, to := g.Row(fold(y-reach, g.Rows)), padded.Row(y)
		for x := range to {
			to[x] = from[fold(x-reach, g.Cols)]
		}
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
