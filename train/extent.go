package train

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"percept-ga/dataset"
	"percept-ga/layered"
	"percept-ga/model"
	"percept-ga/saliency"
)

// chooseExtent returns a model's scale: relative to the image for fixations. For
// masks, unless size says otherwise, zoom gives it from the narrowest class and the median long side.
func chooseExtent(size int, d data, zoom func(targetWidth float64, side int) float64) model.Extent {
	sides := longSides(d.facts)
	median := sides[len(sides)/2]
	l := model.Extent{Sides: [3]int{sides[0], median, sides[len(sides)-1]}}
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
		l.TargetWidths = append(l.TargetWidths, min(layered.TargetWidth(area, edges), float64(median)))
		narrowest = min(narrowest, l.TargetWidths[class])
	}
	if l.Zoom = 1; size == AutoSize {
		l.Zoom = zoom(narrowest, median)
	} else if size > 0 {
		l.Zoom = float64(size) / float64(median)
	}
	if relative {
		l.Size = min(int(math.Round(l.Zoom*float64(median))), model.MaxSize)
	}
	for class := range l.TargetWidths {
		l.TargetWidths[class] *= l.Zoom
	}
	return l
}

func (d data) workingImage(i int, scaling model.Scaling) (workingImage, error) {
	working, err := scaling.WorkingSize(d.facts[i].Size, 0)
	if err != nil {
		return workingImage{}, fmt.Errorf("%s: %w", d.set.Samples[i].Image, err)
	}
	return workingImage{Sample: i, Size: d.facts[i].Size, Working: working, Levels: d.levels}, nil
}

// workingImages returns the samples to learn from. An image with no fixation on it says nothing.
func workingImages(d data, scaling model.Scaling) (images []workingImage, err error) {
	for i, f := range d.facts {
		working, err := d.workingImage(i, scaling)
		if err != nil {
			return nil, err
		}
		if d.set.Task != dataset.Fixations || f.Classes[0].Targets > 0 {
			images = append(images, working)
		}
	}
	return images, nil
}

// targetsFollowImageSize tells photos of one view at several resolutions from crops of several extents.
func targetsFollowImageSize(all []facts) bool {
	// Each class has a size of its own, so its scatter is taken about its own mean.
	var inPixels, inShares float64
	for class := range all[0].Classes {
		var widths, shares []float64
		for _, f := range all {
			if c := f.Classes[class]; c.Edges > 0 {
				width := math.Log(layered.TargetWidth(float64(c.Targets), float64(c.Edges)))
				widths, shares = append(widths, width), append(shares, width-math.Log(float64(max(f.Size.X, f.Size.Y))))
			}
		}
		if n := float64(len(widths)); n > 1 {
			inPixels, inShares = inPixels+n*stat.PopVariance(widths, nil), inShares+n*stat.PopVariance(shares, nil)
		}
	}
	return inShares < 0.9*inPixels-1e-9
}

func classicScaling(c Config, d data) model.Scaling {
	if c.Size == AutoSize {
		c.Size = classicSize
	}
	return relativeScaling(c.Size, d.facts)
}

// relativeScaling shrinks images to size, but never enlarges the largest.
func relativeScaling(size int, all []facts) model.Scaling {
	if size == 0 {
		return model.Scaling{Zoom: 1}
	}
	sides := longSides(all)
	size = max(min(size, sides[len(sides)-1]), saliency.Side)
	return model.Scaling{Size: size, Zoom: float64(size) / float64(sides[len(sides)/2])}
}

// longSides returns the images' long sides, in order.
func longSides(all []facts) []int {
	sides := make([]int, len(all))
	for i, f := range all {
		sides[i] = max(f.Size.X, f.Size.Y)
	}
	slices.Sort(sides)
	return sides
}

// classicSize is the default working size.
const classicSize = 320
