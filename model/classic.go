package model

import (
	"fmt"
	"image"
	"slices"

	"percept-ga/dataset"
	"percept-ga/ga"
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

func (c *Classic) filters(classes []string) (sets []FilterSet) {
	for class, bank := range c.Banks {
		set := FilterSet{Name: "filters"}
		if len(classes) > 1 {
			set.Name += "-" + classes[class]
		}
		for i, genes := range bank.Filters {
			weights := Block{Side: saliency.Side, Channels: bank.Channels}
			for _, weight := range bank.Weights(i) {
				weights.Values = append(weights.Values, float32(weight))
			}
			set.Filters = append(set.Filters, Filter{Weights: weights, Pattern: weights, Genes: []ga.Chromosome{genes}, Signless: bank.Rectifier == saliency.Absolute})
		}
		sets = append(sets, set)
	}
	return sets
}

func (c *Classic) without(less *Model, class int, filters []int) {
	less.Classic = &Classic{c.Scaling, c.Blur, slices.Clone(c.Banks)}
	bank := &less.Classic.Banks[class]
	bank.Filters = slices.Clone(bank.Filters)
	for _, i := range filters {
		bank.Filters[i] = make(ga.Chromosome, len(bank.Filters[i]))
	}
}

func (c *Classic) responses(picture *raster.Image, class, most int) (grids []raster.Grid) {
	alone, cells := c.Banks[class].Bank, saliency.Cells(picture.Size())
	for _, genes := range alone.Filters[:min(most, len(alone.Filters))] {
		alone.Filters = []ga.Chromosome{genes}
		grid := raster.NewGrid(cells.X, cells.Y)
		for i, value := range alone.Map(picture, 1) {
			grid.Values[i] = float32(value)
		}
		grids = append(grids, grid)
	}
	return grids
}
