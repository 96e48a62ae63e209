package report

import (
	"image"
	"math"

	"gonum.org/v1/gonum/stat"

	"percept-ga/dataset"
	"percept-ga/metric"
	"percept-ga/model"
	"percept-ga/raster"
)

// A specimen is an image at the model's working size, or its busiest part, and so is quick to try again and again.
type specimen struct {
	picture *raster.Image
	options model.Options
	// It has a mask for each class, or fixations, or neither.
	masks     []dataset.Mask
	fixations []dataset.Fixation
}

func (t *test) newSpecimen(sample dataset.Sample, picture *raster.Image, masks []dataset.Mask) (s specimen, err error) {
	const mostSide = 320
	s = specimen{options: model.Options{Threads: 1}}
	if s.picture, s.options.Scale, err = t.subject.Shrink(picture, t.options(picture.Size())); err != nil {
		return s, err
	}
	working := s.picture.Size()
	s.fixations = sample.Scaled(picture.Size(), working).FixationsOn(working)
	for _, mask := range masks {
		s.masks = append(s.masks, mask.Sampled(working))
	}
	if t.subject.Task == dataset.Fixations || len(masks) == 0 {
		return s, nil // such a model needs the whole view
	}
	part := busiest(s.masks, image.Pt(min(working.X, mostSide), min(working.Y, mostSide)))
	s.picture = s.picture.Crop(part)
	for class, mask := range s.masks {
		s.masks[class].Image = mask.Crop(part)
	}
	return s, nil
}

// busiest returns the window, of those that tile the masks, with the most target pixels.
func busiest(masks []dataset.Mask, size image.Point) (best image.Rectangle) {
	most, whole := -1, masks[0].Size()
	for top := 0; top < whole.Y; top += size.Y {
		for left := 0; left < whole.X; left += size.X {
			window, targets := image.Rectangle{Max: size}.Add(image.Pt(min(left, whole.X-size.X), min(top, whole.Y-size.Y))), 0
			for _, mask := range masks {
				targets += dataset.Mask{Image: mask.Crop(window)}.Count(dataset.Target)
			}
			if targets > most {
				best, most = window, targets
			}
		}
	}
	return best
}

// quickScore returns a model's average precision or NSS on its own cells of some specimens, or NaN.
func quickScore(m *model.Model, specimens []specimen) float64 {
	const levels = 4096
	counts := make([][dataset.Ignored + 1][levels + 1]int64, len(specimens[0].masks))
	var scores []float64
	for _, s := range specimens {
		grids, err := m.Grids(s.picture, s.options)
		if err != nil {
			return math.NaN()
		}
		for class, mask := range s.masks {
			g := grids[min(class, len(grids)-1)]
			for cell, label := range mask.AtCells(g).Pix {
				counts[class][label][int(min(g.Values[cell], 1)*levels)]++
			}
		}
		if len(s.fixations) > 0 {
			scores = append(scores, nss(grids[0], s.fixations))
		}
	}
	for class := range counts {
		if ap := metric.AveragePrecision(counts[class][dataset.Target][:], counts[class][dataset.Background][:]); !math.IsNaN(ap) {
			scores = append(scores, ap)
		}
	}
	return stat.Mean(scores, nil)
}

func nss(g raster.Grid, fixations []dataset.Fixation) float64 {
	values, fixated := make([]float64, len(g.Values)), 0.0
	for i, value := range g.Values {
		values[i] = float64(value)
	}
	for _, f := range fixations {
		fixated += float64(g.At(image.Pt(int(f.X+0.5), int(f.Y+0.5)))) / float64(len(fixations))
	}
	mean, deviation := stat.PopMeanStdDev(values, nil)
	return (fixated - mean) / max(deviation, 1e-6)
}
