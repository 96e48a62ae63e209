package metric

import (
	"image"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"percept-ga/dataset"
	"percept-ga/fitness"
	"percept-ga/raster"
)

const (
	// DensitySigma is the default width of the Gaussian that turns fixations
	// into a density, as a share of the long side. It is 1° when the image spans 33°.
	DensitySigma = 0.03
	// maxShuffled bounds the negatives of the shuffled AUC, so that time grows
	// with the images and not with their square.
	maxShuffled = 100_000
)

// A place is a fixation as shares of its image's width and height.
type place struct {
	x, y  float64
	image int
}

func (p place) on(m *raster.Map) uint16 {
	return m.Pix[int(p.y*float64(m.Height))*m.Width+int(p.x*float64(m.Width))]
}

// Fixations scores maps against where people looked. Fixations off their image are dropped.
type Fixations struct {
	sigma    float64
	places   [][]place
	shuffled []place
	images   []Scores
}

// NewFixations returns a scorer for samples whose images have the given sizes.
// Sigma is the width of the density for CC, as DensitySigma is.
func NewFixations(samples []dataset.Sample, sizes []image.Point, sigma float64) *Fixations {
	f := &Fixations{sigma: sigma, places: make([][]place, len(samples)), images: make([]Scores, len(samples))}
	var all []place
	for i, sample := range samples {
		for _, fixation := range sample.FixationsOn(sizes[i]) {
			x, y := fixation.Share(sizes[i])
			f.places[i] = append(f.places[i], place{x, y, i})
		}
		all = append(all, f.places[i]...)
	}
	kept := min(len(all), maxShuffled)
	for i := range kept {
		f.shuffled = append(f.shuffled, all[i*len(all)/kept])
	}
	return f
}

// Add scores one image. Several threads may call it at once.
func (f *Fixations) Add(image int, saliency *raster.Map) {
	places := f.places[image]
	if len(places) == 0 {
		return
	}
	var everywhere, fixated, elsewhere histogram
	values := make([]float64, len(saliency.Pix))
	for i, value := range saliency.Pix {
		everywhere[value]++
		values[i] = float64(value)
	}
	for _, p := range f.shuffled {
		if p.image != image {
			elsewhere[p.on(saliency)]++
		}
	}
	var atFixations, sampled float64
	for _, p := range places {
		fixated[p.on(saliency)]++
		atFixations += float64(p.on(saliency)) / float64(len(places))
		sampled += float64(samplePeak(saliency, p)) / float64(len(places))
	}
	mean, deviation := stat.PopMeanStdDev(values, nil)
	nss, cc := 0.0, 0.0
	if deviation > 0 {
		nss, cc = (atFixations-mean)/deviation, stat.Correlation(values, density(places, saliency.Size(), f.sigma), nil)
	}
	for _, score := range (Scores{
		{"nss", nss},
		{"auc", auc(&fixated, &everywhere)},
		{"sauc", auc(&fixated, &elsewhere)},
		{"cc", cc},
		{"score", fitness.FixationScore(mean, sampled, float64(everywhere.peak()))},
	}) {
		if !math.IsNaN(score.Value) {
			f.images[image] = append(f.images[image], score)
		}
	}
}

func samplePeak(m *raster.Map, p place) (peak uint16) {
	radius := fitness.SampleRadius * float64(max(m.Width, m.Height))
	fitness.Disc(p.x*float64(m.Width), p.y*float64(m.Height), radius, m.Size(), func(i int) { peak = max(peak, m.Pix[i]) })
	return peak
}

// density is the sum of a Gaussian round each place, cut off at 4 sigma.
func density(places []place, size image.Point, sigma float64) []float64 {
	sigma *= float64(max(size.X, size.Y))
	profile := func(share float64, n int) (first int, weights []float64) {
		center := share*float64(n) - 0.5
		first = max(int(center-4*sigma), 0)
		for i := first; i <= min(int(center+4*sigma)+1, n-1); i++ {
			distance := (float64(i) - center) / sigma
			weights = append(weights, math.Exp(-distance*distance/2))
		}
		return first, weights
	}
	sum := make([]float64, size.X*size.Y)
	for _, p := range places {
		left, across := profile(p.x, size.X)
		top, down := profile(p.y, size.Y)
		for y, weight := range down {
			floats.AddScaled(sum[(top+y)*size.X+left:][:len(across)], weight, across)
		}
	}
	return sum
}

// Scores returns the means over the images that have a fixation on them:
//
//	nss    the map at the fixations, in standard deviations above its mean
//	auc    area under the ROC curve, with all pixels as negatives
//	sauc   the same, with other images' fixations as negatives
//	cc     correlation with the fixations' density
//	score  the slides' score; lower is better
func (f *Fixations) Scores() Scores { return Mean(f.images) }
