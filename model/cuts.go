package model

import (
	"percept-ga/dataset"
	"percept-ga/percept"
	"percept-ga/raster"
)

func (m *Model) cut(class int) percept.Cut {
	if len(m.Cuts) == 0 {
		return percept.Cut{Level: 0.5, Threshold: 0.5}
	}
	return m.Cuts[class]
}

// TryCuts returns, for each class, how the ways to cut its map do on a training image with a mask for each.
func (m *Model) TryCuts(picture *raster.Image, masks []dataset.Mask) ([]percept.CutTrial, error) {
	grids, err := m.Grids(picture, Options{Threads: 1})
	trials := make([]percept.CutTrial, len(grids))
	for class, grid := range grids {
		trials[class] = percept.TryCuts(grid, masks[class])
	}
	return trials, err
}
