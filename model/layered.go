package model

import (
	"fmt"
	"image"
	"slices"
	"sync"

	"percept-ga/layered"
	"percept-ga/raster"
)

// A Layered model is one network, with a read-out for each class.
type Layered struct {
	Scaling
	// Sides has the least, the median and the greatest long side of the training images.
	Sides [3]int `json:"sides"`
	// TargetWidths has how wide each class's training targets were, in working pixels. Fixations have none.
	TargetWidths []float64 `json:"target_widths,omitempty"`
	*layered.Network

	prepare  sync.Once
	detector *layered.Detector
}

func (l *Layered) check(classes int) error {
	switch {
	case l.Network == nil || len(l.ReadOuts) != classes:
		return fmt.Errorf("it lacks a read-out for each of %d classes", classes)
	case l.Sides[0] < 1 || !slices.IsSorted(l.Sides[:]):
		return fmt.Errorf("its sides are %v", l.Sides)
	case len(l.TargetWidths) > 0 && (len(l.TargetWidths) != classes || slices.Min(l.TargetWidths) <= 0):
		return fmt.Errorf("its target widths are %v", l.TargetWidths)
	}
	if err := l.Scaling.check(); err != nil {
		return err
	}
	return l.Check()
}

func (l *Layered) grids(picture *raster.Image, working image.Point, o Options) []raster.Grid {
	l.prepare.Do(func() { l.detector = layered.NewDetector(l.Network) })
	return l.detector.Maps(picture.Resize(working), !o.NoCenterBias, o.Threads)
}
