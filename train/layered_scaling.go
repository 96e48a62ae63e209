package train

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"percept-ga/dataset"
	"percept-ga/layered"
	"percept-ga/model"
)

// layeredScaling returns a model that has only its scale: relative to the
// image for fixations, and for masks such that the narrowest class suits the filters.
func layeredScaling(size int, d data) *model.Layered {
	sides := longSides(d.facts)
	median := sides[len(sides)/2]
	l := &model.Layered{Sides: [3]int{sides[0], median, sides[len(sides)-1]}}
	if d.set.Task == dataset.Fixations {
		if size == AutoSize {
			size = layered.FixationSize
		}
		l.Scaling = relativeScaling(size, d.facts)
		return l
	}
	relative := size != 0 && targetsFollowImageSize(d.facts)
	narrowest := math.Inf(1)
	for class := range d.set.Classes {
		var area, edges float64
		for _, f := range d.facts {
			toMedian := 1.0
			if relative {
				toMedian = float64(median) / float64(max(f.Size.X, f.Size.Y))
			}
			area += float64(f.Classes[class].Targets) * toMedian * toMedian
			edges += float64(f.Classes[class].Edges) * toMedian
		}
		l.TargetWidths = append(l.TargetWidths, layered.TargetWidth(area, edges))
		narrowest = min(narrowest, l.TargetWidths[class])
	}
	if l.Zoom = 1; size == AutoSize {
		l.Zoom = layered.Zoom(narrowest, median, shortestSide(d.facts))
	} else if size > 0 {
		l.Zoom = min(float64(size)/float64(median), 1)
	}
	if relative {
		l.Size = min(int(math.Round(l.Zoom*float64(median))), model.MaxSize)
	}
	for class := range l.TargetWidths {
		l.TargetWidths[class] *= l.Zoom
	}
	return l
}

// targetsFollowImageSize tells photos of one view at several resolutions from crops of several extents.
func targetsFollowImageSize(all []facts) bool {
	var widths, shares []float64
	for _, f := range all {
		if c := f.Classes[0]; c.Edges > 0 {
			width := math.Log(layered.TargetWidth(float64(c.Targets), float64(c.Edges)))
			widths, shares = append(widths, width), append(shares, width-math.Log(float64(max(f.Size.X, f.Size.Y))))
		}
	}
	return len(widths) > 1 && stat.Variance(shares, nil) < 0.9*stat.Variance(widths, nil)-1e-9
}

func shortestSide(all []facts) int {
	side := math.MaxInt
	for _, f := range all {
		side = min(side, f.Size.X, f.Size.Y)
	}
	return side
}
