package train

import (
	"context"
	"fmt"

	"percept-ga/dataset"
)

// data is the checked sets of a run.
type data struct {
	set, val *dataset.Set
	facts    []facts
}

// openData checks the validation set too, so that a fault in it shows before training and not after.
func openData(ctx context.Context, c Config, o Options) (d data, err error) {
	if d.set, err = dataset.Open(c.Data); err == nil && len(c.Classes) > 0 {
		d.set, err = d.set.WithClasses(c.Classes)
	}
	if err != nil {
		return d, err
	}
	if c.Folds > len(d.set.Samples) {
		return d, fmt.Errorf("%s has %d images, too few for %d folds; lower folds", c.Data, len(d.set.Samples), c.Folds)
	}
	if c.Val != "" {
		if d.val, err = dataset.Open(c.Val); err == nil {
			d.val, err = d.val.For(d.set.Classes)
		}
		if err == nil {
			_, err = survey(ctx, o.Workers, job{Config: c, Set: d.val, Kernel: o.Kernel, Decode: true})
		}
		if err != nil {
			return d, err
		}
		for _, note := range d.val.Notes {
			d.set.Notes = append(d.set.Notes, "in val, "+note)
		}
	}
	d.facts, err = survey(ctx, o.Workers, job{Config: c, Set: d.set, Kernel: o.Kernel})
	return d, err
}
