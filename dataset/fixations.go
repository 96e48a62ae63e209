package dataset

import (
	"fmt"
	"image"
	"slices"
)

// A Fixation is where a subject looked, in pixels. The top-left pixel's center is (0, 0).
type Fixation struct {
	X, Y    float64
	Subject string
}

// Share returns the fixation's place as shares of an image's width and height.
func (f Fixation) Share(size image.Point) (x, y float64) {
	return (f.X + 0.5) / float64(size.X), (f.Y + 0.5) / float64(size.Y)
}

// FixationsOn returns the sample's fixations that lie on an image of the given size.
func (s Sample) FixationsOn(size image.Point) []Fixation {
	return slices.DeleteFunc(slices.Clone(s.Fixations), func(f Fixation) bool {
		x, y := f.Share(size)
		return !(x >= 0 && x < 1 && y >= 0 && y < 1)
	})
}

// Scaled returns the sample with its fixations moved from an image of one size to a copy of another.
func (s Sample) Scaled(from, to image.Point) Sample {
	s.Fixations = slices.Clone(s.Fixations)
	for i, f := range s.Fixations {
		x, y := f.Share(from)
		s.Fixations[i].X, s.Fixations[i].Y = x*float64(to.X)-0.5, y*float64(to.Y)-0.5
	}
	return s
}

// NoteStrayFixations counts the fixations that FixationsOn drops, for images of the given sizes.
func (s *Set) NoteStrayFixations(sizes []image.Point) {
	var affected []string
	stray, total := 0, 0
	for i, sample := range s.Samples {
		total += len(sample.Fixations)
		if off := len(sample.Fixations) - len(sample.FixationsOn(sizes[i])); off > 0 {
			stray, affected = stray+off, append(affected, sample.Name)
		}
	}
	s.Note(fmt.Sprintf("%d of %d fixations lie off their image and are left out; if many do, see --origin and --placement", stray, total), affected)
}
