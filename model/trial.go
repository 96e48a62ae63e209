package model

import (
	"fmt"
	"image"
	"math"

	"percept-ga/dataset"
	"percept-ga/layered"
	"percept-ga/raster"
)

// An image of another size than the training images may show the same view at
// another resolution, or more or less of the world at the same resolution. A
// trial runs the model both ways, and keeps the way that finds surer targets
// of a more familiar size.
type trial struct {
	mapper
	size image.Point
	// scales holds the two ways, and found what each has found, by class.
	scales [2]float64
	found  [2][]sighting
	images int
}

// A sighting adds up a map's probabilities, their squares, and the area and outline of what is more likely than not.
// All are in cells, of which each is cell working pixels wide.
type sighting struct{ sum, squares, area, edges, cell float64 }

// newTrial returns nil if the size leaves no doubt.
func (m *Model) newTrial(size image.Point) *trial {
	// Training scales its crops by more than this.
	const tolerance = 1.15
	part, ok := m.part().(mapper)
	if !ok {
		return nil
	}
	l, long := part.extent(), float64(max(size.X, size.Y))
	if len(l.TargetWidths) == 0 || checkSize(size) != nil || long*tolerance >= float64(l.Sides[0]) && long <= float64(l.Sides[2])*tolerance {
		return nil
	}
	t := &trial{mapper: part, size: size, scales: [2]float64{long / float64(l.Sides[1]), 1}}
	for way := range t.found {
		t.found[way] = make([]sighting, len(l.TargetWidths))
	}
	return t
}

// add tries one image, and returns its grids for each way that fits it.
func (t *trial) add(picture *raster.Image, o Options) (grids [2][]raster.Grid) {
	t.images++
	for way, scale := range t.scales {
		working, err := t.extent().WorkingSize(t.size, scale)
		if err != nil {
			t.found[way] = nil
			continue
		}
		grids[way] = t.grids(picture, working, dataset.Masks, o)
		for class, grid := range grids[way] {
			t.found[way][class].add(grid, float64(working.X)/float64(t.size.X)/grid.PerPixelX)
		}
	}
	return grids
}

func (s *sighting) add(g raster.Grid, cell float64) {
	s.cell = cell
	for i, p := range g.Values {
		s.sum += float64(p)
		s.squares += float64(p * p)
		if p > 0.5 {
			s.area++
		}
		if i%g.Cols > 0 && p > 0.5 != (g.Values[i-1] > 0.5) {
			s.edges++
		}
		if i >= g.Cols && p > 0.5 != (g.Values[i-g.Cols] > 0.5) {
			s.edges++
		}
	}
}

// merit is high for sure targets of the width that training saw.
func (s sighting) merit(trainedWidth float64) float64 {
	// A small part of one target's worth of probability is no evidence.
	oneTarget := math.Pi / 4 * trainedWidth * trainedWidth / (s.cell * s.cell)
	sureness := s.squares / (s.sum + oneTarget/8)
	misfit := math.Log(layered.TargetWidth(max(s.area, 1), max(s.edges, 4)) * s.cell / trainedWidth)
	return sureness / (1 + 2*misfit*misfit)
}

// conclusive reports whether a few frames, with a few targets' worth in them, have been tried.
func (t *trial) conclusive() bool {
	const enough = 3
	targets := 0.0
	for _, found := range t.found {
		for class, s := range found {
			targets += s.area * math.Pow(s.cell/t.extent().TargetWidths[class], 2)
		}
	}
	return t.images >= enough && targets >= enough
}

// verdict returns the better way, and tells the options' Note.
func (t *trial) verdict(o Options) (way int) {
	var merits [2]float64
	for way, found := range t.found {
		merits[way] = float64(len(found)) // so that a way that does not fit loses
		for class, s := range found {
			merits[way] += s.merit(t.extent().TargetWidths[class])
		}
	}
	if merits[1] > merits[0] {
		way = 1
	}
	ways := [2]string{"the same view at another resolution", "another extent at the same resolution"}
	o.note(fmt.Sprintf("%d×%d is not the training images' size, and is taken as %s (--scale %.3g); for %s, give --scale %.3g",
		t.size.X, t.size.Y, ways[way], t.scales[way], ways[1-way], t.scales[1-way]))
	return way
}
