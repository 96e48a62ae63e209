package saliency

import (
	"image"
	"slices"

	"percept-ga/internal/kernel"
	"percept-ga/raster"
)

// IttiKochSize is the long side for which the model's scales were chosen.
const IttiKochSize = 640

// The pyramids start at the paper's scale 2, the finest that it reads. Centers are its
// scales 2 to 4, surrounds lie 3 and 4 above them, and maps add at scale 4.
const (
	finestCell  = 4
	centers     = 3
	pyramidSize = centers + 4
	mapCell     = finestCell << (centers - 1)
)

// IttiKoch is the model of Itti, Koch and Niebur (1998), with the flicker and motion of Itti,
// Dhavale and Pighin (2003). The zero value is ready. Use a new one for each image, and one for all the frames of a video.
//
// It departs from the papers in that a feature whose contrast is faint everywhere is
// not raised to full strength, and in that each side of a color opposition is a feature of its own.
// On one signed map, a red item among green ones is only one peak among many.
type IttiKoch struct {
	// previous is the intensity of the frame before.
	previous featurePyramid
}

// Map returns the saliency of an image or of the next frame, seen at the working size.
func (k *IttiKoch) Map(picture *raster.Image, working image.Point) raster.Grid {
	// Whole cells at every scale keep the scales in line, at the price of a slight stretch.
	cells := image.Pt(max((working.X+mapCell/2)/mapCell, 1), max((working.Y+mapCell/2)/mapCell, 1))
	brightness, excess := hues(picture.Resize(cells.Mul(mapCell / finestCell)))
	intensity := newFeaturePyramid(brightness)
	channels := [][]featurePyramid{{intensity}, orientations(intensity)}
	if picture.Channels == 3 {
		channels = append(channels, []featurePyramid{newFeaturePyramid(excess[0]), newFeaturePyramid(excess[1]), newFeaturePyramid(excess[2]), newFeaturePyramid(excess[3])})
	}
	if before := k.previous[0]; before.Cols == brightness.Cols && before.Rows == brightness.Rows {
		channels = append(channels, []featurePyramid{flicker(brightness, before)}, motions(intensity, k.previous))
	}
	k.previous = intensity

	saliency := raster.NewGrid(cells.X, cells.Y)
	for _, features := range channels {
		conspicuity := raster.NewGrid(cells.X, cells.Y)
		for _, feature := range features {
			addNormalized(conspicuity, feature.contrast(cells), faintSum)
		}
		addNormalized(saliency, conspicuity, faintSum)
	}
	if slices.Max(saliency.Values) < roundingError {
		clear(saliency.Values)
	}
	return saliency.Covering(picture.Size())
}

// Below these, a feature's contrast or a sum of normalized maps is taken as noise, and a whole map as nothing.
const faintContrast, faintSum, roundingError = 0.1, 0.3, 0.01

// A featurePyramid is one feature at each scale.
type featurePyramid [pyramidSize]raster.Grid

func newFeaturePyramid(finest raster.Grid) (p featurePyramid) {
	p[0] = finest
	for level := 1; level < len(p); level++ {
		p[level] = p[level-1].Shrink(2)
	}
	return p
}

// contrast adds the feature's six normalized center-surround differences.
func (p featurePyramid) contrast(cells image.Point) raster.Grid {
	sum := raster.NewGrid(cells.X, cells.Y)
	for level, center := range p[:centers] {
		for _, above := range []int{3, 4} {
			surround, difference := p[level+above], raster.NewGrid(cells.X, cells.Y)
			surround.PerPixelX, surround.PerPixelY = 1/float64(int(1)<<above), 1/float64(int(1)<<above)
			shrink := centers - 1 - level
			share := 1 / float32(int(1)<<(2*shrink))
			for y, around := range surround.Interpolate(image.Pt(center.Cols, center.Rows), 1, 0) {
				pooled := difference.Row(y >> shrink)
				for x, value := range center.Row(y) {
					pooled[x>>shrink] += kernel.Abs(value-around[x]) * share
				}
			}
			difference.Blur(1) // or the two ends of one bar would count as rivals
			addNormalized(sum, difference, faintContrast)
		}
	}
	return sum
}

// addNormalized is the paper's N(·). It scales a map to a peak of 1, and then by the square of
// how far that peak stands above the mean of the other local maxima: one peak counts, and many do not.
func addNormalized(sum, g raster.Grid, faint float32) {
	const leastMaximum = 0.1
	top := 0
	for i, value := range g.Values {
		if value > g.Values[top] {
			top = i
		}
	}
	peak := g.Values[top]
	var others, count float32
	for i, value := range g.Values {
		if i != top && value > leastMaximum*peak && isLocalMaximum(g, i) {
			others, count = others+value/peak, count+1
		}
	}
	lead := 1 - others/max(count, 1)
	kernel.AddScaled(sum.Values, lead*lead/max(peak, faint), g.Values)
}

// isLocalMaximum gives a tie to the earlier cell.
func isLocalMaximum(g raster.Grid, i int) bool {
	// Most cells fail against a neighbor in their row.
	if x := i % g.Cols; x > 0 && g.Values[i-1] >= g.Values[i] || x+1 < g.Cols && g.Values[i+1] > g.Values[i] {
		return false
	}
	for other := range g.Around(i) {
		if g.Values[other] > g.Values[i] || g.Values[other] == g.Values[i] && other < i {
			return false
		}
	}
	return true
}
