package metric

import (
	"image"
	"math"
	"slices"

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
	x, y    float64
	image   int
	subject string
}

func (p place) on(m *raster.Map) uint16 {
	return m.Pix[int(p.y*float64(m.Height))*m.Width+int(p.x*float64(m.Width))]
}

// Fixations scores maps against where people looked. Fixations off their image are dropped.
type Fixations struct {
	sigma    float64
	sizes    []image.Point
	places   [][]place
	shuffled []place
	images   []Scores
	subjects []map[string]Scores
}

// NewFixations returns a scorer for samples whose images have the given sizes.
// Sigma is the width of the density for CC, as DensitySigma is.
func NewFixations(samples []dataset.Sample, sizes []image.Point, sigma float64) *Fixations {
	f := &Fixations{sigma: sigma, places: make([][]place, len(samples)), images: make([]Scores, len(samples))}
	f.sizes, f.subjects = sizes, make([]map[string]Scores, len(samples))
	var all []place
	for i, sample := range samples {
		for _, fixation := range sample.FixationsOn(sizes[i]) {
			x, y := fixation.Share(sizes[i])
			f.places[i] = append(f.places[i], place{x, y, i, fixation.Subject})
		}
		all = append(all, f.places[i]...)
	}
	kept := min(len(all), maxShuffled)
	for i := range kept {
		f.shuffled = append(f.shuffled, all[i*len(all)/kept])
	}
	return f
}

// Add scores one image, whose map may have any size. Several threads may call it at once.
func (f *Fixations) Add(image int, saliency *raster.Map) {
	places := f.places[image]
	if len(places) == 0 {
		return
	}
	var everywhere, elsewhere histogram
	for _, value := range saliency.Pix {
		everywhere[value]++
	}
	for _, p := range f.shuffled {
		if p.image != image {
			elsewhere[p.on(saliency)]++
		}
	}
	mean, deviation := moments(saliency)
	peak, sampled, cc := everywhere.peak(), 0.0, 0.0
	everywhere.accumulate()
	elsewhere.accumulate()
	each := make([]Scores, len(places))
	for i, p := range places {
		value := p.on(saliency)
		each[i] = defined(Scores{{"nss", standardized(float64(value), mean, deviation)}, {"auc", everywhere.rank(value)}, {"sauc", elsewhere.rank(value)}})
		sampled += float64(samplePeak(saliency, p)) / float64(len(places))
	}
	if l := newLattice(saliency.Size(), f.sigma); deviation > 0 {
		cc = l.correlation(saliency, deviation, l.density(places))
	}
	f.images[image] = append(Mean(each), defined(Scores{{"cc", cc}, {"score", fitness.FixationScore(mean, sampled, float64(peak))}})...)
	f.subjects[image] = map[string]Scores{}
	for name, indexes := range bySubject(places) {
		var own []Scores
		for _, i := range indexes {
			own = append(own, each[i])
		}
		f.subjects[image][name] = Mean(own)
	}
}

// NSS returns the mean of a map at some fixations, in standard deviations above its mean, or NaN if there are none.
func NSS(saliency *raster.Map, fixations []dataset.Fixation) float64 {
	sum := 0.0
	for _, f := range fixations {
		x, y := f.Share(saliency.Size())
		sum += float64(place{x: x, y: y}.on(saliency))
	}
	mean, deviation := moments(saliency)
	return standardized(sum/float64(len(fixations)), mean, deviation)
}

// standardized is 0 on a flat map.
func standardized(value, mean, deviation float64) float64 {
	return (value - mean) / max(deviation, 1e-9)
}

// moments returns a map's mean and standard deviation. Sums about its first value stay exact if it is flat.
func moments(m *raster.Map) (mean, deviation float64) {
	var sum, squares int64
	first, n := int64(m.Pix[0]), float64(len(m.Pix))
	for _, value := range m.Pix {
		sum, squares = sum+int64(value)-first, squares+(int64(value)-first)*(int64(value)-first)
	}
	mean = float64(sum) / n
	return mean + float64(first), math.Sqrt(max(float64(squares)/n-mean*mean, 0))
}

func defined(scores Scores) Scores {
	return slices.DeleteFunc(scores, func(s Score) bool { return math.IsNaN(s.Value) })
}

func samplePeak(m *raster.Map, p place) (peak uint16) {
	radius := fitness.SampleRadius * float64(max(m.Width, m.Height))
	fitness.Disc(p.x*float64(m.Width), p.y*float64(m.Height), radius, m.Size(), func(i int) { peak = max(peak, m.Pix[i]) })
	return peak
}

// Images returns each image's scores.
func (f *Fixations) Images() []Scores { return f.images }

// Scores returns the means over the images that have a fixation on them:
//
//	nss    the map at the fixations, in standard deviations above its mean
//	auc    area under the ROC curve, with all pixels as negatives
//	sauc   the same, with other images' fixations as negatives
//	cc     correlation with the fixations' density
//	score  the slides' score; lower is better
func (f *Fixations) Scores() Scores { return Mean(f.images) }
