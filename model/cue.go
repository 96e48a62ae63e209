package model

import (
	"cmp"
	"image"

	"percept-ga/dataset"
	"percept-ga/percept"
	"percept-ga/raster"
)

// A Cue model segments by color or by texture.
type Cue struct {
	Extent
	percept.Segmenter
}

func (c *Cue) check(classes int) error { return cmp.Or(c.Extent.check(classes), c.Check(classes)) }

func (c *Cue) grids(picture *raster.Image, working image.Point, _ dataset.Task, o Options) []raster.Grid {
	return c.Grids(picture, working, o.Threads)
}
