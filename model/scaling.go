package model

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"percept-ga/raster"
	"percept-ga/saliency"
)

// MaxSize is the greatest Scaling.Size.
const MaxSize = 20_000

// A Scaling says at what size a model works on an image.
type Scaling struct {
	// Size is the long side to which every image is scaled. If it is 0, every image is scaled by Zoom.
	Size int `json:"size"`
	// Zoom is how much the median training image was scaled.
	Zoom float64 `json:"zoom"`
}

func (s Scaling) check() error {
	if s.Size != 0 && (s.Size < saliency.Side || s.Size > MaxSize) {
		return fmt.Errorf("its size is %d", s.Size)
	}
	if s.Zoom <= 0 || s.Zoom > MaxSize {
		return fmt.Errorf("its zoom is %v", s.Zoom)
	}
	return nil
}

// WorkingSize returns the size at which an image is worked on, or an error if
// a filter would not fit in it. Scale is as in [Options].
func (s Scaling) WorkingSize(size image.Point, scale float64) (image.Point, error) {
	long := s.Size
	if scale > 0 || s.Size == 0 {
		long = int(min(math.Round(float64(max(size.X, size.Y))*s.Zoom/cmp.Or(scale, 1)), raster.MaxPixels))
	}
	if scale == 0 {
		long = max(long, saliency.Side)
	}
	working := raster.Fit(size, long)
	switch {
	case checkSize(size) != nil:
		return working, checkSize(size)
	case long < saliency.Side:
		return working, fmt.Errorf("the image shrinks to %d×%d pixels, smaller than a filter, which is %d×%[3]d; use a smaller --scale",
			working.X, working.Y, saliency.Side)
	case working.X > raster.MaxPixels/working.Y:
		return working, fmt.Errorf("the image grows to %d×%d pixels, past the limit; use a larger --scale", working.X, working.Y)
	}
	return working, nil
}

func checkSize(size image.Point) error {
	if min(size.X, size.Y) < saliency.Side {
		return fmt.Errorf("at %d×%d pixels the image is smaller than a filter, which is %d×%[3]d; use a larger image", size.X, size.Y, saliency.Side)
	}
	return nil
}

// An Extent is a Scaling, and how large the training images and their targets were.
type Extent struct {
	Scaling
	// Sides has the least, the median and the greatest long side of the training images.
	Sides [3]int `json:"sides"`
	// TargetWidths has how wide each class's training targets were, in working pixels. Fixations have none.
	TargetWidths []float64 `json:"target_widths,omitempty"`
}

func (e Extent) extent() Extent { return e }

func (e Extent) check(classes int) error {
	switch {
	case e.Sides[0] < 1 || !slices.IsSorted(e.Sides[:]):
		return fmt.Errorf("its sides are %v", e.Sides)
	case len(e.TargetWidths) > 0 && (len(e.TargetWidths) != classes || slices.Min(e.TargetWidths) <= 0):
		return fmt.Errorf("its target widths are %v", e.TargetWidths)
	}
	return e.Scaling.check()
}
