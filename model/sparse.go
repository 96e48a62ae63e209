package model

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"percept-ga/dataset"
	"percept-ga/ga"
	"percept-ga/raster"
	"percept-ga/sparse"
)

// A Sparse model is a basis learned from unlabelled images. Its map is of what surprises that basis.
type Sparse struct {
	Scaling
	sparse.Basis
}

func checkOneClass(classes int) error {
	if classes != 1 {
		return fmt.Errorf("it has one map for %d classes", classes)
	}
	return nil
}

func (s *Sparse) check(classes int) error {
	return cmp.Or(checkOneClass(classes), s.Scaling.check(), s.Check())
}

func (s *Sparse) extent() Extent { return Extent{Scaling: s.Scaling} }

func (s *Sparse) grids(picture *raster.Image, working image.Point, _ dataset.Task, _ Options) []raster.Grid {
	// Every response is held at once. The blur is a share of the long side.
	const mostSide, blur = 1024, 0.02
	long := min(max(working.X, working.Y), mostSide)
	working = raster.Fit(working, long)
	g := s.Map(picture.Resize(working))
	g.Blur(blur * float64(long) / sparse.Cell)
	return []raster.Grid{g.Spanning(picture.Size(), working, sparse.Cell)}
}

func (s *Sparse) filters([]string) []FilterSet {
	set := FilterSet{Name: "basis"}
	for i, function := range s.Functions {
		weights := Block{Side: sparse.Side, Channels: s.Channels, Values: function}
		set.Filters = append(set.Filters, Filter{Weights: weights, Pattern: weights, Genes: []ga.Chromosome{s.Chromosome(i, s.Channels)}, Signless: true})
	}
	return []FilterSet{set}
}

func (s *Sparse) without(less *Model, _ int, filters []int) {
	less.Sparse = &Sparse{s.Scaling, sparse.Basis{Channels: s.Channels, Functions: slices.Clone(s.Functions)}}
	for _, i := range filters {
		less.Sparse.Functions[i] = make([]float32, len(s.Functions[i]))
	}
}

func (s *Sparse) responses(picture *raster.Image, _, most int) []raster.Grid {
	return sparse.Basis{Channels: s.Channels, Functions: s.Functions[:min(most, len(s.Functions))]}.Responses(picture)
}
