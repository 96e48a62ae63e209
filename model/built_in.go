package model

import (
	"image"
	"slices"

	"percept-ga/dataset"
	"percept-ga/raster"
	"percept-ga/saliency"
)

// BuiltIns lists the hand-wired models, which [Load] takes by name.
var BuiltIns = []Method{MethodIttiKoch, MethodSpectralResidual, MethodCenter}

// BuiltIn returns one of BuiltIns. Like a fixation model, it works relative to the image's size, and its map's peak is white.
func BuiltIn(method Method) *Model {
	return &Model{Version: Version, Method: method, Task: dataset.Fixations, Classes: []string{dataset.DefaultClass}}
}

// IsBottomUp reports whether the model learned from no labels. Its one map can then be scored against any class.
func (m *Model) IsBottomUp() bool {
	return m.Method == MethodSparse || slices.Contains(BuiltIns, m.Method)
}

type builtIn struct {
	method Method
	// video, if set, remembers the frame before.
	video *saliency.IttiKoch
}

func (builtIn) check(classes int) error { return checkOneClass(classes) }

func (builtIn) extent() Extent { return Extent{Scaling: Scaling{Size: saliency.IttiKochSize, Zoom: 1}} }

func (b builtIn) grids(picture *raster.Image, working image.Point, _ dataset.Task, _ Options) []raster.Grid {
	switch {
	case b.method == MethodCenter:
		return []raster.Grid{saliency.Center(picture.Size())}
	case b.method == MethodSpectralResidual:
		return []raster.Grid{saliency.SpectralResidual(picture)}
	case b.video == nil:
		b.video = &saliency.IttiKoch{}
	}
	return []raster.Grid{b.video.Map(picture, working)}
}

// fixedFilters returns the kernel that each model is built round.
func (b builtIn) fixedFilters() FilterSet {
	switch b.method {
	case MethodIttiKoch:
		gabors := saliency.Gabors()
		return complexFilters(gabors[:])
	case MethodCenter:
		g := saliency.Center(image.Pt(1, 1))
		return graySet(g.Values)
	}
	return graySet(slices.Repeat([]float32{1. / 9}, 9))
}
