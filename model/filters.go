package model

import (
	"math"

	"percept-ga/ga"
	"percept-ga/percept"
	"percept-ga/raster"
)

// A Block is a square of values for each channel, in row order.
type Block struct {
	Side, Channels int
	Values         []float32
}

// A Filter is what makes one of a model's inner maps.
type Filter struct {
	// Weights has a channel for each of the filter's inputs.
	Weights Block
	// Pattern is the gray or RGB picture that drives it hardest. It is empty past a network's second layer.
	Pattern Block
	// Genes has its chromosome, or the two that add up to a layered map's. For a sparse basis it is the nearest one.
	Genes []ga.Chromosome
	// Signless says that the pattern's negative drives it as hard.
	Signless bool
}

// A FilterSet is filters of one shape: a layer, a class's bank, or a basis.
type FilterSet struct {
	Name    string
	Filters []Filter
}

// A learner is the part of a model that has learned filters.
type learner interface {
	filters(classes []string) []FilterSet
	// without sets its own field of a copy of the model.
	without(less *Model, set int, filters []int)
	responses(picture *raster.Image, set, most int) []raster.Grid
}

// Filters returns the model's filters, learned or fixed. Models of color, shapes and tables have none.
func (m *Model) Filters() []FilterSet {
	switch part := m.part().(type) {
	case learner:
		return part.filters(m.Classes)
	case builtIn:
		return []FilterSet{part.fixedFilters()}
	}
	if m.Method == MethodTexture {
		return []FilterSet{complexFilters(percept.TextureFilters())}
	}
	return nil
}

// LearnsFilters reports whether the model is layered, classic or sparse. Only those have Without and Responses.
func (m *Model) LearnsFilters() bool {
	_, ok := m.part().(learner)
	return ok
}

// Without returns a copy in which some filters of one of the Filters' sets are zero.
func (m *Model) Without(set int, filters ...int) *Model {
	less := *m
	m.part().(learner).without(&less, set, filters)
	return &less
}

// Responses returns the maps of the first few filters of one set, for a small image at its working size.
func (m *Model) Responses(picture *raster.Image, set, most int) []raster.Grid {
	return m.part().(learner).responses(picture, set, most)
}

func graySet(squares ...[]float32) FilterSet {
	set := FilterSet{Name: "filters"}
	for _, values := range squares {
		weights := Block{Side: int(math.Sqrt(float64(len(values)))), Channels: 1, Values: values}
		set.Filters = append(set.Filters, Filter{Weights: weights, Pattern: weights, Signless: true})
	}
	return set
}

// complexFilters returns the even and then the odd part of each.
func complexFilters(filters [][]complex64) FilterSet {
	parts := make([][]float32, 2*len(filters))
	for i, taps := range filters {
		for _, tap := range taps {
			parts[2*i], parts[2*i+1] = append(parts[2*i], real(tap)), append(parts[2*i+1], imag(tap))
		}
	}
	return graySet(parts...)
}
