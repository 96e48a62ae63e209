package model

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"sync"

	"percept-ga/internal/parallel"
	"percept-ga/percept"
	"percept-ga/percept/shape"
	"percept-ga/raster"
)

func (p *Perceiver) shapes(picture *raster.Image, cues []*runner, o Options) (targets []percept.Target, err error) {
	search := shape.Options{Threshold: p.Threshold, Scale: o.Scale, Threads: o.Threads}
	if err := p.checkFit(picture.Size(), search); err != nil {
		return nil, err
	}
	grids := make([][]raster.Grid, len(cues))
	mapped := sync.OnceValue(func() error {
		return parallel.Try(1, len(cues), func(_, i int) (err error) {
			grids[i], err = cues[i].grids(picture, o)
			return err
		})
	})
	if len(cues) > 0 {
		// The cues are mapped beside the sweep, and are waited for only once it has peaks to weigh.
		if parallel.Threads(o.Threads) > 1 {
			go func() { _ = mapped() }()
		}
		search.Weigh = func(label string, body []percept.Point) float64 {
			support := 1.0
			for i := 0; mapped() == nil && i < len(cues); i++ {
				if class := p.classFor(cues[i].Model, label); class >= 0 {
					support *= percept.Hint{Map: grids[i][class], Level: cues[i].cut(class).Level}.Support(body, picture.Size())
				}
			}
			return support
		}
	}
	for _, match := range p.Model.Shapes.Find(picture, search) {
		targets = append(targets, percept.ShapeTarget(match, picture.Size()))
	}
	return targets, mapped()
}

// checkFit refuses a picture in which no shape could be found, and tells once of any one that could not.
func (p *Perceiver) checkFit(size image.Point, search shape.Options) error {
	unfit := p.Model.Shapes.Unfit(size, search)
	for _, label := range slices.Sorted(maps.Keys(unfit)) {
		remark := fmt.Sprintf("at the sizes searched, %s is too large for %d×%d pixels, or too small to see; give --scale %.2g, or teach it from a picture cropped and scaled to how it appears",
			label, size.X, size.Y, unfit[label])
		if len(unfit) == len(p.Model.Classes) {
			return errors.New(remark)
		}
		if _, told := p.told.LoadOrStore(label, true); !told {
			p.note(remark)
		}
	}
	return nil
}

// classFor returns the class of a cue that speaks for a label, or -1. A lone class that names no shape speaks for all.
func (p *Perceiver) classFor(cue *Model, label string) int {
	if len(cue.Classes) == 1 && p.Model.class(cue.Classes[0]) < 0 {
		return 0
	}
	return cue.class(label)
}
