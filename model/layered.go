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
	grids := l.ready().Maps(picture.Resize(working), !o.NoCenterBias, o.Threads)
	for class, grid := range grids {
		grids[class] = grid.Spanning(picture.Size(), working, layered.Cell)
	}
	return grids
}

func (l *Layered) filters([]string) (sets []FilterSet) {
	const layersWithPatterns = 2
	for i, layer := range l.Layers {
		set := FilterSet{Name: fmt.Sprint("layer-", i+1)}
		for out := range layer.Outputs {
			f := Filter{
				Weights: Block{Side: layer.Side, Channels: layer.Inputs, Values: layer.MapWeights(out)},
				Genes:   layer.Filters[out*layered.FiltersPerMap:][:layered.FiltersPerMap],
			}
			if i < layersWithPatterns {
				f.Pattern.Values, f.Pattern.Side = l.Pattern(i, out)
				f.Pattern.Channels = l.Layers[0].Inputs
			}
			set.Filters = append(set.Filters, f)
		}
		sets = append(sets, set)
	}
	return sets
}

func (l *Layered) without(less *Model, layer int, maps []int) {
	less.Layered = &Layered{Extent: l.Extent, Network: l.Without(layer, maps)}
}

func (l *Layered) responses(picture *raster.Image, layer, most int) []raster.Grid {
	return l.ready().Responses(picture, layer)[:min(most, l.Layers[layer].Outputs)]
}

func (l *Layered) ready() *layered.Detector {
	l.prepare.Do(func() { l.detector = layered.NewDetector(l.Network) })
	return l.detector
}
