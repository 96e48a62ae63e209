package model

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"sync"

	"percept-ga/dataset"
	"percept-ga/raster"
	"percept-ga/saliency"
)

// A runner makes a model's grids, and keeps its choices of scale from one picture to the next.
type runner struct {
	*Model
	// maker is nil for a model that makes no maps.
	maker mapper
	// scales has those that were chosen for a batch, by size.
	scales map[image.Point]float64
	// video says that the pictures are frames, which come one at a time.
	// Both scales are then tried until there have been targets to judge by.
	video  bool
	trial  *trial
	chosen float64
	// colorless is for the one remark on gray pictures.
	colorless sync.Once
}

func (m *Model) newRunner(video bool) *runner {
	r := &runner{Model: m, video: video, scales: map[image.Point]float64{}}
	if r.maker, _ = m.part().(mapper); video && m.Method == MethodIttiKoch {
		r.maker = builtIn{m.Method, &saliency.IttiKoch{}}
	}
	return r
}

// forBatch returns a runner that has chosen the scale of each size that several images
// share. An image alone at its size is left to its own trial, whose grids are then kept.
func (m *Model) forBatch(b batch, o Options) (*runner, error) {
	bySize, r := map[image.Point][]string{}, m.newRunner(false)
	for i, size := range b.sizes {
		bySize[size] = append(bySize[size], b.paths[i])
	}
	for _, size := range b.sizes {
		if paths := bySize[size]; len(paths) > 1 {
			var err error
			if r.scales[size], err = m.ChooseScale(size, len(paths), func(i int) (*raster.Image, error) { return b.levels.Read(paths[i]) }, o); err != nil {
				return nil, err
			}
			delete(bySize, size)
		}
	}
	return r, nil
}

// grids returns each class's coarse map. That of fixations has its peak at 1.
func (r *runner) grids(picture *raster.Image, o Options) (grids []raster.Grid, err error) {
	if o.Scale < 0 || math.IsNaN(o.Scale) {
		return nil, fmt.Errorf("the scale is %v; want a positive number", o.Scale)
	}
	if err := r.CheckMaps(); err != nil {
		return nil, err
	}
	if o.Scale = cmp.Or(o.Scale, r.scales[picture.Size()], r.chosen); o.Scale == 0 {
		grids, o.Scale = r.try(picture, o)
	}
	if r.Method == MethodColor && r.Cue.Color != nil && !r.Cue.Color.Gray && picture.Channels == 1 {
		r.colorless.Do(func() {
			o.note("a picture is gray, and the model goes by color; for such pictures, train it with --gray")
		})
	}
	working, err := r.maker.extent().WorkingSize(picture.Size(), o.Scale)
	if err != nil {
		return nil, err
	}
	if grids == nil {
		grids = r.maker.grids(picture, working, r.Task, o)
	}
	if r.Task == dataset.Fixations {
		grids[0].Stretch()
	}
	return grids, nil
}

// try returns the grids at the better scale, or nothing if the size leaves no doubt.
func (r *runner) try(picture *raster.Image, o Options) ([]raster.Grid, float64) {
	t := r.trial
	if t == nil {
		t = r.newTrial(picture.Size())
	}
	if t == nil {
		return nil, 0
	}
	tried := t.add(picture, o)
	if r.video && !t.conclusive() {
		r.trial, o.Note = t, nil
	}
	way := t.verdict(o)
	if r.video && t.conclusive() {
		r.trial, r.chosen = nil, t.scales[way]
	}
	return tried[way], t.scales[way]
}

// endVideo tells the choice of a video that never showed enough to settle it.
func (r *runner) endVideo(o Options) {
	if r.trial != nil {
		r.trial.verdict(o)
	}
}
