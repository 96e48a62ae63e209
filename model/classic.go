package model

import (
	"fmt"
	"image"
	"math"
	"slices"

	"percept-ga/dataset"
	"percept-ga/raster"
	"percept-ga/saliency"
)

// MaxSize is the greatest working size.
const MaxSize = 20_000

// A Classic model is one bank of evolved filters for each class.
type Classic struct {
	// Size is the long side at which every image is worked on, or 0 for its own.
	Size int `json:"size"`
	// Zoom is how much the median training image was scaled by that.
	Zoom  float64       `json:"zoom"`
	Banks []ClassicBank `json:"banks"`
}

// A ClassicBank is the filters of one class.
type ClassicBank struct {
	saliency.Bank
	// Peak is the greatest saliency of a training target. It fixes the scale of mask maps.
	Peak int32 `json:"peak"`
}

func (c *Classic) check(classes int) error {
	switch {
	case c.Size != 0 && (c.Size < saliency.Side || c.Size > MaxSize):
		return fmt.Errorf("its size is %d", c.Size)
	case c.Zoom <= 0:
		return fmt.Errorf("its zoom is %v", c.Zoom)
	case len(c.Banks) != classes:
		return fmt.Errorf("it has %d banks for %d classes", len(c.Banks), classes)
	}
	for i, bank := range c.Banks {
		if err := bank.Check(); err != nil {
			return fmt.Errorf("bank %d: %w", i+1, err)
		}
		if bank.Peak < 0 {
			return fmt.Errorf("bank %d: the peak is %d", i+1, bank.Peak)
		}
	}
	return nil
}

// WorkingSize returns the size at which an image is worked on, or an error if
// a filter would not fit in it. Scale is as in [Options].
func (c *Classic) WorkingSize(size image.Point, scale float64) (image.Point, error) {
	working := size
	if scale > 0 {
		long := math.Round(float64(max(size.X, size.Y)) * c.Zoom / scale)
		working = raster.Fit(size, int(min(long, raster.MaxPixels)))
	} else if c.Size > 0 {
		working = raster.Fit(size, c.Size)
	}
	switch {
	case min(size.X, size.Y) < saliency.Side:
		return working, fmt.Errorf("at %d×%d pixels the image is smaller than a filter, which is %d×%[3]d; use a larger image",
			size.X, size.Y, saliency.Side)
	case min(working.X, working.Y) < saliency.Side:
		return working, fmt.Errorf("the image shrinks to %d×%d pixels, smaller than a filter, which is %d×%[3]d; crop it, train with a larger --size, or predict with a smaller --scale",
			working.X, working.Y, saliency.Side)
	case working.X > raster.MaxPixels/working.Y:
		return working, fmt.Errorf("the image grows to %d×%d pixels, past the limit; use a larger --scale", working.X, working.Y)
	}
	return working, nil
}

func (c *Classic) predict(picture *raster.Image, task dataset.Task, o Options) ([]*raster.Map, error) {
	working, err := c.WorkingSize(picture.Size(), o.Scale)
	if err != nil {
		return nil, err
	}
	resized, cells := picture.Resize(working), saliency.Cells(working)
	var maps []*raster.Map
	for _, bank := range c.Banks {
		values := bank.Map(resized, o.Threads)
		peak := bank.Peak
		if task == dataset.Fixations {
			peak = slices.Max(values)
		}
		grid := raster.Grid{
			Cols: cells.X, Rows: cells.Y, Values: make([]float32, len(values)),
			PerPixelX: float64(working.X) / float64(picture.Width*saliency.Cell),
			PerPixelY: float64(working.Y) / float64(picture.Height*saliency.Cell),
		}
		for i, value := range values {
			grid.Values[i] = shoulder(float32(value) / float32(max(peak, 1)))
		}
		maps = append(maps, grid.Map(picture.Size()))
	}
	return maps, nil
}

// shoulder is linear up to the training peak, at three quarters of white, and
// then bends, so that stronger targets are never clipped into ties.
func shoulder(share float32) float32 {
	if share <= 1 {
		return 0.75 * share
	}
	return 1 - 0.25/(3*share-2)
}
