package model

import (
	"cmp"
	"fmt"
	"image"
	"sync"

	"percept-ga/dataset"
	"percept-ga/layered"
	"percept-ga/raster"
)

// A Layered model is one network, with a read-out for each class.
type Layered struct {
	Extent
	*layered.Network

	prepare  sync.Once
	detector *layered.Detector
}

func (l *Layered) check(classes int) error {
	if l.Network == nil || len(l.ReadOuts) != classes {
		return fmt.Errorf("it lacks a read-out for each of %d classes", classes)
	}
	return cmp.Or(l.Extent.check(classes), l.Check())
}

func (l *Layered) grids(picture *raster.Image, working image.Point, _ dataset.Task, o Options) []raster.Grid {
	l.prepare.Do(func() { l.detector = layered.NewDetector(l.Network) })
	grids := l.detector.Maps(picture.Resize(working), !o.NoCenterBias, o.Threads)
	for class, grid := range grids {
		grids[class] = grid.Spanning(picture.Size(), working, layered.Cell)
	}
	return grids
}
