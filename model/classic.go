package model

import (
	"fmt"
	"image"
	"slices"

	"percept-ga/dataset"
	"percept-ga/raster"
	"percept-ga/saliency"
)

// A Classic model is one bank of evolved filters for each class.
type Classic struct {
	Scaling
	// Blur is the sigma, in cells, by which maps are smoothed.
	Blur  float64       `json:"blur"`
	Banks []ClassicBank `json:"banks"`
}

// A ClassicBank is the filters of one class.
type ClassicBank struct {
	saliency.Bank
	// Peak is the greatest saliency of a training target. It fixes the scale of mask maps.
	Peak int32 `json:"peak"`
}

func (c *Classic) check(classes int) error {
	if err := c.Scaling.check(); err != nil {
		return err
	}
	if c.Blur < 0 || c.Blur > MaxSize {
		return fmt.Errorf("its blur is %v", c.Blur)
	}
	if len(c.Banks) != classes {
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

func (c *Classic) extent() Extent { return Extent{Scaling: c.Scaling} }

func (c *Classic) grids(picture *raster.Image, working image.Point, task dataset.Task, o Options) (grids []raster.Grid) {
	resized, cells := picture.Resize(working), saliency.Cells(working)
	for _, bank := range c.Banks {
		values := bank.Map(resized, o.Threads)
		peak := bank.Peak
		if task == dataset.Fixations {
			peak = slices.Max(values)
		}
		grid := raster.NewGrid(cells.X, cells.Y)
		for i, value := range values {
			grid.Values[i] = shoulder(float32(value) / float32(max(peak, 1)))
		}
		grid.Blur(c.Blur)
		grids = append(grids, grid.Spanning(picture.Size(), working, saliency.Cell))
	}
	return grids
}

// shoulder is linear up to the training peak, at three quarters of white, and
// then bends, so that stronger targets are never clipped into ties.
func shoulder(share float32) float32 {
	if share <= 1 {
		return 0.75 * share
	}
	return 1 - 0.25/(3*share-2)
}
