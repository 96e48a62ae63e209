package model

import (
	"fmt"
	"image"

	"percept-ga/internal/parallel"
	"percept-ga/raster"
)

// pixelsAtOnce bounds the pixels of the images that are in memory together, unless one image has more.
const pixelsAtOnce = 100_000_000

// A batch is image files and their sizes.
type batch struct {
	paths []string
	sizes []image.Point
}

func newBatch(paths []string, threads int) (batch, error) {
	b := batch{paths: paths, sizes: make([]image.Point, len(paths))}
	return b, parallel.Try(parallel.Threads(threads), len(paths), func(_, i int) (err error) {
		b.sizes[i], err = raster.ReadSize(paths[i])
		return err
	})
}

// chooseScales returns the scale of each size that several images share. An
// image alone at its size gets 0, since Predict then keeps the maps of its own trial.
func (m *Model) chooseScales(b batch, o Options) (map[image.Point]float64, error) {
	bySize, scales := map[image.Point][]string{}, map[image.Point]float64{}
	for i, size := range b.sizes {
		bySize[size] = append(bySize[size], b.paths[i])
	}
	for _, size := range b.sizes {
		if _, chosen := scales[size]; chosen {
			continue
		}
		paths, scale := bySize[size], o.Scale
		if len(paths) > 1 {
			var err error
			if scale, err = m.ChooseScale(size, len(paths), func(i int) (*raster.Image, error) { return raster.Read(paths[i]) }, o); err != nil {
				return nil, err
			}
		}
		scales[size] = scale
	}
	return scales, nil
}

// predictEach reads and predicts several files at once, and passes each one's maps to use.
func (m *Model) predictEach(b batch, o Options, use func(i int, maps []*raster.Map) error) error {
	scales, err := m.chooseScales(b, o)
	if err != nil {
		return err
	}
	threads := parallel.Threads(o.Threads)
	atOnce := max(1, min(threads, len(b.paths)))
	for _, size := range b.sizes {
		atOnce = min(atOnce, max(1, pixelsAtOnce/(size.X*size.Y)))
	}
	return parallel.Try(atOnce, len(b.paths), func(_, i int) error {
		picture, err := raster.Read(b.paths[i])
		if err != nil {
			return err
		}
		own := o
		own.Threads, own.Scale = threads/atOnce, scales[b.sizes[i]]
		maps, err := m.Predict(picture, own)
		if err != nil {
			return fmt.Errorf("%s: %w", b.paths[i], err)
		}
		return use(i, maps)
	})
}
