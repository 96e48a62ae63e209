package saliency

import (
	"image"
	"math"
	"slices"
	"sync"

	"percept-ga/internal/convnet"
	"percept-ga/internal/kernel"
	"percept-ga/internal/spectrum"
	"percept-ga/raster"
)

func positive(value float32) float32 { return (value + kernel.Abs(value)) / 2 }

func sqrt(value float32) float32 { return float32(math.Sqrt(float64(value))) }

// hues returns intensity from 0 to 1, and by how much red exceeds green, green red, blue yellow, and yellow blue.
// Those are 0 where it is too dark to see a hue.
func hues(m *raster.Image) (intensity raster.Grid, excess [4]raster.Grid) {
	intensity = raster.NewGrid(m.Width, m.Height)
	for i := range excess {
		excess[i] = intensity.Clone()
	}
	reds, greens, blues := m.Plane(0), m.Plane(m.Channels/2), m.Plane(m.Channels-1)
	dark := float32(slices.Max(m.Pix)) / 10
	for i := range reds {
		r, g, b := float32(reds[i]), float32(greens[i]), float32(blues[i])
		mean := (r + g + b) / 3
		if intensity.Values[i] = mean / 255; mean > dark {
			red, green, blue, yellow := positive(r-(g+b)/2), positive(g-(r+b)/2), positive(b-(r+g)/2), positive((r+g)/2-kernel.Abs(r-g)/2-b)
			redGreen, blueYellow := (red-green)/(2*mean+4*dark), (blue-yellow)/(2*mean+4*dark)
			excess[0].Values[i], excess[1].Values[i] = positive(redGreen), positive(-redGreen)
			excess[2].Values[i], excess[3].Values[i] = positive(blueYellow), positive(-blueYellow)
		}
	}
	return intensity, excess
}

// GaborSide is the width of the filters of [Gabors].
const GaborSide = 9

// Gabors returns IttiKoch's filters for bars at 0°, 45°, 90° and 135°. The real part of each is even, and the imaginary part odd.
func Gabors() (filters [4][]complex64) {
	const frequency, along, across, gain = 0.22, 0.06, 0.08, 4
	for i := range filters {
		sin, cos := math.Sincos(float64(i) * math.Pi / 4)
		filters[i] = spectrum.Taps(GaborSide, func(u, v float64) float64 {
			if u == 0 && v == 0 {
				return 0
			}
			x, y := (u*cos+v*sin)/along, (v*cos-u*sin-frequency)/across
			return gain * math.Exp(-(x*x+y*y)/2)
		})
	}
	return filters
}

var gaborLayer = convnet.Shape{{Side: GaborSide, Spacing: 1, Lead: GaborSide / 2, Stride: 1, Inputs: 1, Outputs: kernel.Columns}}

var gaborParameters = sync.OnceValue(func() []float32 {
	parameters := make([]float32, gaborLayer.Parameters())
	for i, filter := range Gabors() {
		for tap, weight := range filter {
			parameters[tap*kernel.Columns+2*i], parameters[tap*kernel.Columns+2*i+1] = real(weight), imag(weight)
		}
	}
	return parameters
})

// orientations returns the energy of each Gabor filter.
func orientations(intensity featurePyramid) []featurePyramid {
	pyramids := make([]featurePyramid, 4)
	for level, g := range intensity {
		pass := convnet.NewPass(gaborLayer, image.Pt(g.Cols, g.Rows))
		pass.Input().Fill([]raster.Grid{g})
		responses := pass.Forward(gaborParameters()).Grids(2 * len(pyramids))
		for i := range pyramids {
			pyramids[i][level] = responses[2*i]
			for cell, even := range responses[2*i].Values {
				odd := responses[2*i+1].Values[cell]
				responses[2*i].Values[cell] = sqrt(even*even + odd*odd)
			}
		}
	}
	return pyramids
}

func flicker(now, before raster.Grid) featurePyramid {
	change := raster.NewGrid(now.Cols, now.Rows)
	for i, value := range now.Values {
		change.Values[i] = kernel.Abs(value - before.Values[i])
	}
	return newFeaturePyramid(change)
}

// motions returns the energy of Reichardt detectors for rightward, leftward, downward and upward motion. Each scale answers to its own speed.
func motions(now, before featurePyramid) []featurePyramid {
	pyramids := make([]featurePyramid, 4)
	for level := range now {
		a, b := bandPass(before[level]), bandPass(now[level])
		for axis, step := range []image.Point{{1, 0}, {0, 1}} {
			forward, backward := raster.NewGrid(a.Cols, a.Rows), raster.NewGrid(a.Cols, a.Rows)
			for y := range a.Rows - step.Y {
				a0, b0, a1, b1, row := a.Row(y), b.Row(y), a.Row(y + step.Y)[step.X:], b.Row(y + step.Y)[step.X:], forward.Row(y)
				for x := range a1 {
					row[x] = a0[x]*b1[x] - a1[x]*b0[x]
				}
			}
			forward.Blur(1)
			for i, value := range forward.Values {
				const gain = 4
				forward.Values[i], backward.Values[i] = gain*sqrt(positive(value)), gain*sqrt(positive(-value))
			}
			pyramids[2*axis][level], pyramids[2*axis+1][level] = forward, backward
		}
	}
	return pyramids
}

// bandPass takes off the local mean, which would pass for motion wherever the light changes.
func bandPass(g raster.Grid) raster.Grid {
	detail := g.Clone()
	detail.Blur(1.5)
	for i, value := range g.Values {
		detail.Values[i] = value - detail.Values[i]
	}
	return detail
}
