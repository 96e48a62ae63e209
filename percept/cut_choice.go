package percept

import (
	"cmp"
	"image"
	"math"
	"slices"

	"percept-ga/dataset"
	"percept-ga/raster"
)

// A Truth is the targets that a mask shows.
type Truth struct {
	mask  dataset.Mask
	Boxes [][4]float64
}

// NewTruth finds the targets of a mask. Touching ones are split, as they are in a map.
func NewTruth(mask dataset.Mask) Truth {
	// Cells of about a thirtieth of a target are fine enough.
	cell := max(mask.Count(dataset.Target)/max(mask.Edges(), 1)/6, 1)
	g := raster.NewGrid((mask.Width+cell-1)/cell, (mask.Height+cell-1)/cell).Spanning(mask.Size(), mask.Size(), cell)
	for i, label := range mask.AtCells(g).Pix {
		if label == dataset.Target {
			g.Values[i] = 1
		}
	}
	truth := Truth{mask: mask}
	regions, _ := split(g, 0.5)
	for _, r := range regions {
		box := image.Rectangle{r.bounds.Min.Mul(cell), r.bounds.Max.Mul(cell)}.Intersect(image.Rectangle{Max: mask.Size()})
		truth.Boxes = append(truth.Boxes, [4]float64{float64(box.Min.X), float64(box.Min.Y), float64(box.Dx()), float64(box.Dy())})
	}
	return truth
}

// A Verdict says whether a target that was found is there.
type Verdict struct {
	Confidence float64
	Right      bool
}

// Judge takes targets surest first. One is right if its center lies in a box that no
// other has claimed; it claims the nearest. Any other on ignored pixels gets no verdict.
func (t Truth) Judge(targets []Target) (verdicts []Verdict) {
	claimed := make([]bool, len(t.Boxes))
	for _, target := range targets {
		x, y, nearest, least := target.X+0.5, target.Y+0.5, -1, math.Inf(1)
		for i, box := range t.Boxes {
			if across, down := x-box[0]-box[2]/2, y-box[1]-box[3]/2; !claimed[i] && 2*math.Abs(across) <= box[2] && 2*math.Abs(down) <= box[3] && math.Hypot(across, down) < least {
				nearest, least = i, math.Hypot(across, down)
			}
		}
		if nearest >= 0 {
			claimed[nearest] = true
		} else if image.Pt(int(x), int(y)).In(image.Rectangle{Max: t.mask.Size()}) && t.mask.Row(0, int(y))[int(x)] == dataset.Ignored {
			continue
		}
		verdicts = append(verdicts, Verdict{target.Confidence, nearest >= 0})
	}
	return verdicts
}

// levels are those that training tries.
var levels = [...]float64{0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8}

// A CutTrial is how each level does on some training images.
type CutTrial struct {
	Present  int
	Verdicts [len(levels)][]Verdict
	Pixels   Tally
}

// TryCuts returns the trial of one map.
func TryCuts(g raster.Grid, mask dataset.Mask) (trial CutTrial) {
	truth := NewTruth(mask)
	trial.Present = len(truth.Boxes)
	trial.Pixels.count(g, mask)
	for i, level := range levels {
		regions, _ := split(g, float32(level))
		// So many more than there are can only be noise.
		targets := make([]Target, min(len(regions), 10*trial.Present+100))
		for j := range targets {
			targets[j] = regions[j].target(g)
		}
		trial.Verdicts[i] = truth.Judge(targets)
	}
	return trial
}

// Add adds another image's trial.
func (t *CutTrial) Add(other *CutTrial) {
	t.Present += other.Present
	t.Pixels.Add(&other.Pixels)
	for i, verdicts := range other.Verdicts {
		t.Verdicts[i] = append(t.Verdicts[i], verdicts...)
	}
}

// Best returns the cut with the best F1 of targets and of pixels, added up.
func (t *CutTrial) Best() (best Cut) {
	bestMerit := -1.0
	for i, level := range levels {
		threshold, merit := bestThreshold(t.Verdicts[i], t.Present)
		if merit += t.Pixels.f1(level); merit > bestMerit {
			best, bestMerit = Cut{level, rounded(max(threshold, level), 4)}, merit
		}
	}
	return best
}

// bestThreshold returns the middle of the thresholds whose F1 is near the best. Targets
// that training has not seen are less sure, so the greatest of them would miss some.
func bestThreshold(verdicts []Verdict, present int) (threshold, f1 float64) {
	slices.SortStableFunc(verdicts, func(a, b Verdict) int { return cmp.Compare(b.Confidence, a.Confidence) })
	scores, right := []float64{0}, 0
	for i, v := range verdicts {
		if v.Right {
			right++
		}
		scores = append(scores, 2*float64(right)/float64(i+1+present))
	}
	const near = 0.98
	low, high, f1 := 0.0, 0.0, slices.Max(scores)
	for i, v := range verdicts {
		if scores[i+1] >= near*f1 {
			if low, high = 0, max(high, v.Confidence); i+1 < len(verdicts) {
				low = verdicts[i+1].Confidence
			}
		}
	}
	return (low + high) / 2, f1
}

func (t *Tally) f1(level float64) float64 {
	var right, said, present int64
	for i, targets := range t[dataset.Target] {
		if present += targets; i >= bin(float32(level)) {
			right, said = right+targets, said+targets+t[dataset.Background][i]
		}
	}
	return 2 * float64(right) / float64(max(said+present, 1))
}
