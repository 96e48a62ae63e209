package train

import (
	"context"
	"fmt"

	"percept-ga/dataset"
	"percept-ga/model"
	"percept-ga/raster"
)

// data is the checked sets of a run.
type data struct {
	set, val *dataset.Set
	// facts and digests have one for each sample of set.
	facts   []facts
	digests []string
	levels  raster.Levels
}

// OpenVal lists the validation set, with all its classes.
func (c Config) OpenVal() (*dataset.Set, error) {
	c.Classes, c.Split = nil, ""
	return c.ForScoring().Open(c.Val)
}

// openData checks the validation set too, so that a fault in it shows before training and not after.
func openData(ctx context.Context, c Config, o Options) (d data, err error) {
	open := c.Open
	if c.Method == model.MethodSparse {
		open = c.OpenImages
	}
	set, err := open(c.Data)
	if err != nil {
		return d, err
	}
	if c.Folds > len(set.Samples) {
		return d, fmt.Errorf("%s has %d images, too few for %d folds; lower folds", c.Data, len(set.Samples), c.Folds)
	}
	var val *dataset.Set
	if c.Val != "" {
		if val, err = c.OpenVal(); err == nil && set.Task != dataset.None {
			val, err = val.For(set.Classes)
		}
		if err == nil {
			_, err = survey(ctx, o.Workers, job{Config: c, Set: val, Kernel: o.Kernel, Decode: true})
		}
		if err != nil {
			return d, err
		}
		for _, note := range val.Notes {
			set.Notes = append(set.Notes, "in val, "+note)
		}
	}
	d, err = survey(ctx, o.Workers, job{Config: c, Set: set, Kernel: o.Kernel})
	if d.val = val; err == nil && val != nil {
		var both []string
		both, err = among(d.digests, val)
		set.Note("some images of val are training images too, so its scores will be too high", both)
	}
	return d, err
}
