package percept

import (
	"image"
	"math"
	"slices"

	"gonum.org/v1/gonum/interp"

	"percept-ga/dataset"
	"percept-ga/metric"
	"percept-ga/raster"
)

// A Finish turns one class's grades into probabilities.
type Finish struct {
	// Blur is the sigma, in working pixels, by which the grades are smoothed.
	Blur float64 `json:"blur"`
	// Calibration has the probability at evenly spaced smoothed grades, from 0 to 1.
	Calibration []float32 `json:"calibration"`
}

func (f Finish) unsound() bool {
	return f.Blur < 0 || f.Blur > 1e5 || len(f.Calibration) < 2 || slices.Min(f.Calibration) < 0 || slices.Max(f.Calibration) > 1
}

func (f Finish) calibrate(grades []float32) {
	steps := len(f.Calibration) - 1
	for i, grade := range grades {
		at := grade * float32(steps)
		step := min(int(at), steps-1)
		grades[i] = f.Calibration[step] + (f.Calibration[step+1]-f.Calibration[step])*(at-float32(step))
	}
}

// Blurs returns the sigmas worth trying on targets of some width. Fine ones cost the most, and matter only to narrow targets.
func Blurs(targetWidth float64) []float64 {
	blurs := []float64{0}
	for blur := max(targetWidth/32, 1); blur <= max(targetWidth, 2); blur *= math.Sqrt2 {
		blurs = append(blurs, math.Round(10*blur)/10)
	}
	return blurs
}

const gradeBins = 256

// A Tally counts background and target pixels by their grade.
type Tally [2][gradeBins]int64

// Add adds another tally.
func (t *Tally) Add(other *Tally) {
	for label := range t {
		for bin, count := range other[label] {
			t[label][bin] += count
		}
	}
}

func bin(grade float32) int { return min(int(grade*gradeBins), gradeBins-1) }

func (t *Tally) averagePrecision() float64 {
	return metric.AveragePrecision(t[dataset.Target][:], t[dataset.Background][:])
}

// Try grades a training image, and returns a tally for each class and each of that class's blurs.
func (s *Segmenter) Try(picture *raster.Image, working image.Point, masks []dataset.Mask, folds Folds, blurs [][]float64) [][]Tally {
	grade, tallies := s.grading(picture, working, folds, 1), make([][]Tally, len(masks))
	for class, mask := range masks {
		tallies[class] = make([]Tally, len(blurs[class]))
		for i, blur := range blurs[class] {
			tallies[class][i].count(grade(class, blur), mask)
		}
	}
	return tallies
}

// count adds a mask's pixels by their value in a grid. A lattice stands for a label that has many.
func (t *Tally) count(grid raster.Grid, mask dataset.Mask) {
	const enough = 20_000
	for _, label := range []dataset.Label{dataset.Background, dataset.Target} {
		stride := int(math.Sqrt(float64(mask.Count(label))/enough)) + 1
		for y := 0; y < mask.Height; y += stride {
			// Each row starts elsewhere, so that the lattice does not follow a stripe.
			for row, x := mask.Row(0, y), y/stride%stride; x < len(row); x += stride {
				if row[x] == label {
					t[label][bin(grid.At(image.Pt(x, y)))] += int64(stride * stride)
				}
			}
		}
	}
}

// ChooseFinish returns the finish of the blur whose tally, over all the training images, has the best average precision, and that precision.
func ChooseFinish(blurs []float64, tallies []Tally) (Finish, float64) {
	const worthwhile = 0.001 // less is no reason to lose detail
	best := 0
	for i := range tallies {
		if tallies[i].averagePrecision() > tallies[best].averagePrecision()+worthwhile {
			best = i
		}
	}
	const steps, raw = 64, 0.01
	finish, curve := Finish{Blur: blurs[best]}, tallies[best].isotonic()
	for step := range steps + 1 {
		// A little of the grade itself keeps pixels in order where the curve is flat.
		grade := float64(step) / steps
		finish.Calibration = append(finish.Calibration, float32((1-raw)*curve.Predict(grade)+raw*grade))
	}
	return finish, tallies[best].averagePrecision()
}

// isotonic returns the share of targets by grade, with neighbors pooled until it never falls.
func (t *Tally) isotonic() interp.Predictor {
	type pool struct{ pixels, targets, grades float64 }
	var pools []pool
	for bin, targets := range t[dataset.Target] {
		pixels := float64(targets + t[dataset.Background][bin])
		if pixels == 0 {
			continue
		}
		p := pool{pixels, float64(targets), pixels * (float64(bin) + 0.5) / gradeBins}
		for last := len(pools) - 1; last >= 0 && pools[last].targets/pools[last].pixels > p.targets/p.pixels; last-- {
			p, pools = pool{p.pixels + pools[last].pixels, p.targets + pools[last].targets, p.grades + pools[last].grades}, pools[:last]
		}
		pools = append(pools, p)
	}
	grades, shares := []float64{0}, []float64{0}
	for _, p := range pools {
		grades, shares = append(grades, p.grades/p.pixels), append(shares, p.targets/p.pixels)
	}
	var curve interp.PiecewiseLinear
	if len(pools) == 0 || curve.Fit(grades, shares) != nil {
		return interp.Constant(0)
	}
	return curve
}
