package shape

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/mat"

	"percept-ga/internal/parallel"
	"percept-ga/margin"
	"percept-ga/raster"
)

// MaxViews is the most views of a recognizer.
const MaxViews = 2000

// A Recognizer finds the shapes that it was taught. Several threads may use one at once.
type Recognizer struct {
	// ScaleMin and ScaleMax bound the sizes that are searched, as multiples of the taught pictures'.
	ScaleMin float64 `json:"scale_min"`
	ScaleMax float64 `json:"scale_max"`
	Views    []*View `json:"views"`
	// Discriminators has one for each label.
	Discriminators map[string]*margin.Classifier `json:"discriminators"`

	prepare   sync.Once
	templates []*template
}

// CheckScales returns an error unless the two bound a range of sizes.
func CheckScales(least, greatest float64) error {
	if !(least >= 0.001 && least <= greatest && greatest <= 1000) {
		return fmt.Errorf("the scales are %v to %v; give a least and a greatest from 0.001 to 1000", least, greatest)
	}
	return nil
}

// Check returns an error unless a recognizer that was read is whole.
func (r *Recognizer) Check() error {
	if len(r.Views) == 0 || len(r.Views) > MaxViews {
		return errors.New("it has no views, or too many")
	}
	for i, v := range r.Views {
		if !v.sound() {
			return fmt.Errorf("view %d is not whole", i+1)
		}
		if err := r.Discriminators[v.Label].CheckFor(featureCount, verdicts); err != nil {
			return err
		}
	}
	return CheckScales(r.ScaleMin, r.ScaleMax)
}

func (r *Recognizer) ready(threads int) []*template {
	r.prepare.Do(func() {
		r.templates = make([]*template, len(r.Views))
		parallel.Each(threads, len(r.Views), func(_, i int) { r.templates[i] = newTemplate(r.Views[i]) })
		for _, t := range r.templates {
			t.rounded = slices.ContainsFunc(r.Views, func(v *View) bool { return v != t.View && v.Label == t.Label })
		}
		r.templates = slices.DeleteFunc(r.templates, func(t *template) bool { return t.filter == nil })
	})
	return r.templates
}

// Options says how to search. The zero value is the default.
type Options struct {
	// Threshold is the least confidence of a match. Zero is a half.
	Threshold float64
	// Scale multiplies the range of sizes. Zero is 1.
	Scale float64
	// Weigh, if set, says from 0 to 1 how well other cues bear out a label on some
	// points. It multiplies the confidence, and places with little of it are not refined. Several threads may call it.
	Weigh func(label string, body []Point) float64
	// Threads is 0 for one on each processor.
	Threads int
}

// A Match is a view that was found.
type Match struct {
	View *View
	// Pose takes the view's pixels to the picture's.
	Pose       Pose
	Confidence float64
}

// Find returns the matches in a picture, surest first.
func (r *Recognizer) Find(picture *raster.Image, o Options) (matches []Match) {
	threshold, scale, threads := cmp.Or(o.Threshold, 0.5), cmp.Or(o.Scale, 1), parallel.Threads(o.Threads)
	weigh := func(*template, Pose) float64 { return 1 }
	s := search{
		templates: r.ready(threads), scene: newLadder(brightened(picture.WithChannels(1))),
		least: r.ScaleMin * scale, greatest: r.ScaleMax * scale, threads: threads,
		// A larger picture has more clutter to get past.
		patience: int(25 * math.Sqrt(max(float64(picture.Width*picture.Height)/(640*480), 0.25))),
	}
	if o.Weigh != nil {
		weigh = func(t *template, pose Pose) float64 { return o.Weigh(t.Label, pose.ApplyAll(t.body)) }
		s.plausible = func(t *template, pose Pose) bool { return weigh(t, pose) >= threshold/2 }
	}
	var accepted []candidate
	for _, c := range s.candidates() {
		weight := weigh(c.template, c.pose)
		c.confidence, c.merit = weight*r.confidence(&c), weight*c.merit
		if c.confidence >= threshold {
			accepted = append(accepted, c)
		}
	}
	accepted = suppress(accepted)
	parallel.Each(threads, len(accepted), func(_, i int) { s.polish(&accepted[i]) })
	for _, c := range accepted {
		if s.allows(&c) {
			matches = append(matches, Match{c.View, c.pose.After(c.place.Inverse()), c.confidence})
		}
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(b.Confidence, a.Confidence) })
	return matches
}

// brightened returns the grays of a picture, with the contrast of a dim or hazy one raised, as far as its noise is likely to bear.
func brightened(gray *raster.Image) raster.Grid {
	const usualSpan, mostGain = 128, 5
	g, low, high := gray.Floats(0, gray.Width, gray.Height), uint8(255), uint8(0)
	for i := 0; i < len(gray.Pix); i += 7 {
		low, high = min(low, gray.Pix[i]), max(high, gray.Pix[i])
	}
	if gain := min(usualSpan/(float32(high-low)+1), mostGain); gain > 1 {
		for i, value := range g.Values {
			g.Values[i] = (value - float32(low)) * gain
		}
	}
	return g
}

// Unfit returns the labels for which no size is searched in a picture, as all are too large for it or too
// small to see. For each, it gives the Options.Scale at which the sizes searched would start at a twelfth of the picture.
func (r *Recognizer) Unfit(size image.Point, o Options) map[string]float64 {
	unfit, fits := map[string]float64{}, map[string]bool{}
	s := search{least: r.ScaleMin * cmp.Or(o.Scale, 1), greatest: r.ScaleMax * cmp.Or(o.Scale, 1)}
	for _, t := range r.ready(parallel.Threads(o.Threads)) {
		least, greatest := s.radii(t, size)
		fits[t.Label] = fits[t.Label] || least <= greatest
		unfit[t.Label] = max(float64(max(size.X, size.Y))/12, MinSide) / (2 * r.ScaleMin * t.place.Scale() / t.Zoom)
	}
	maps.DeleteFunc(unfit, func(label string, _ float64) bool { return fits[label] })
	return unfit
}

// confidence is about a half where a candidate is as near the balls of true matches as those of false ones.
func (r *Recognizer) confidence(c *candidate) float64 {
	decisions, _ := r.Discriminators[c.Label].Decide(mat.NewDense(1, featureCount, c.features[:]), 1) // Check has counted the features
	toFalse, toTrue := decisions[0].Distances[0], decisions[0].Distances[1]
	// Each further view is a further chance of a false match.
	caution := math.Pow(float64(len(r.Views)), 0.03)
	return 1 / (1 + math.Pow(caution*toTrue/(toFalse+1e-9), 4))
}
