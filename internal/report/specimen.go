package report

import (
	"image"

	"percept-ga/dataset"
	"percept-ga/metric"
	"percept-ga/model"
	"percept-ga/raster"
)

// A specimen is an image at the model's working size, or its busiest part, and so is quick to try again and again.
type specimen struct {
	picture *raster.Image
	options model.Options
	// It has a mask for each class, or its sample has fixations, or neither.
	masks  []dataset.Mask
	sample dataset.Sample
}

func (t *testImages) newSpecimen(sample dataset.Sample, picture *raster.Image, masks []dataset.Mask) (s specimen, err error) {
	const mostSide = 320
	s = specimen{options: model.Options{Threads: 1}}
	if s.picture, s.options.Scale, err = t.model.Shrink(picture, t.options(picture.Size())); err != nil {
		return s, err
	}
	working := s.picture.Size()
	s.sample = sample.Scaled(picture.Size(), working)
	for _, mask := range masks {
		s.masks = append(s.masks, mask.Sampled(working))
	}
	if t.model.Task == dataset.Fixations || len(masks) == 0 {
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

// score returns a model's ap_image or nss, or NaN if the labels do not define it.
func (s specimen) score(m *model.Model) float64 {
	maps, _ := m.Predict(s.picture, s.options) // the specimen was made to fit
	if len(s.masks) == 0 {
		return metric.NSS(maps[0], s.sample.FixationsOn(s.picture.Size()))
	}
	var classes []metric.Scores
	for class, mask := range s.masks {
		classes = append(classes, metric.MaskScores(maps[min(class, len(maps)-1)], mask))
	}
	return metric.Mean(classes).Get("ap_image")
}
