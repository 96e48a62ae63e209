// Package figure draws filters, maps and curves, for the report and for papers.
package figure

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"percept-ga/model"
	"percept-ga/wavelet"
)

func reach(values []float32) float32 { return max(slices.Max(values), -slices.Min(values), 1e-30) }

// Weights draws a filter with a pixel for each weight: its pattern round middle gray, or else a square for each of its inputs.
func Weights(f model.Filter) image.Image {
	b := f.Pattern
	if b.Side == 0 {
		return tiles(f.Weights, 1)
	}
	picture, area, most := image.NewNRGBA(image.Rect(0, 0, b.Side, b.Side)), b.Side*b.Side, reach(b.Values)
	for i := range area {
		level := func(channel int) uint8 { return uint8(128 + 127*b.Values[channel%b.Channels*area+i]/most) }
		picture.SetNRGBA(i%b.Side, i/b.Side, color.NRGBA{level(0), level(1), level(2), 255})
	}
	return picture
}

// Genes draws each channel's Haar coefficients, coarse at the top left, with one chromosome below another.
func Genes(f model.Filter) image.Image {
	side := f.Weights.Side
	b := model.Block{Side: side, Channels: f.Weights.Channels * len(f.Genes)}
	b.Values = make([]float32, b.Channels*side*side)
	for i, gene := range slices.Concat(f.Genes...) {
		x, y := wavelet.Place(i % (side * side))
		b.Values[i-i%(side*side)+y*side+x] = float32(gene)
	}
	return tiles(b, len(f.Genes))
}

// tiles lays out the channels of some stacked blocks, with orange for positive values and blue for negative ones.
func tiles(b model.Block, stacked int) image.Image {
	cols := min(b.Channels/stacked, 8)
	rows, pitch, most := (b.Channels+cols-1)/cols, b.Side+1, reach(b.Values)
	picture := image.NewNRGBA(image.Rect(0, 0, cols*pitch-1, rows*pitch-1))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	for i, value := range b.Values {
		full, share := [3]float64{213, 94, 0}, math.Abs(float64(value/most))
		if value < 0 {
			full = [3]float64{0, 114, 178}
		}
		level := func(c int) uint8 { return uint8(232 + share*(full[c]-232)) }
		channel, at := i/(b.Side*b.Side), i%(b.Side*b.Side)
		picture.SetNRGBA(channel%cols*pitch+at%b.Side, channel/cols*pitch+at/b.Side, color.NRGBA{level(0), level(1), level(2), 255})
	}
	return picture
}
