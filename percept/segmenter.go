package percept

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"percept-ga/raster"
)

// A Segmenter maps the probability of each class from one cue. Just one of Color and Texture is set.
type Segmenter struct {
	Color   *Color   `json:"color,omitempty"`
	Texture *Texture `json:"texture,omitempty"`
	// Finishes has one for each class.
	Finishes []Finish `json:"finishes"`
}

// A grading returns a class's grades of one image, from 0 to 1, smoothed by a blur whose sigma is in working pixels.
type grading func(class int, blur float64) raster.Grid

func (s *Segmenter) grading(picture *raster.Image, working image.Point, folds Folds, threads int) grading {
	if s.Color != nil {
		return s.Color.grading(picture, working, threads)
	}
	return s.Texture.grading(picture, working, folds, threads)
}

// Grids returns each class's probabilities in an image, which has the
// training images' scale at the working size. Zero threads is one on each processor.
func (s *Segmenter) Grids(picture *raster.Image, working image.Point, threads int) (grids []raster.Grid) {
	grade := s.grading(picture, working, Folds{}, threads)
	for class, finish := range s.Finishes {
		grid := grade(class, finish.Blur)
		finish.calibrate(grid.Values)
		grids = append(grids, grid)
	}
	return grids
}

// Check returns an error unless a segmenter that was read is whole, with the given number of classes.
func (s *Segmenter) Check(classes int) error {
	switch {
	case len(s.Finishes) != classes || slices.ContainsFunc(s.Finishes, Finish.unsound):
		return fmt.Errorf("it lacks a blur and a calibration for each of %d classes", classes)
	case (s.Color == nil) == (s.Texture == nil):
		return errors.New("it must have either color or texture")
	case s.Color != nil:
		return s.Color.check(classes)
	}
	return s.Texture.check(classes)
}
