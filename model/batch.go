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
	// deep says which have 16 bits, and so depend on the levels.
	deep   []bool
	levels raster.Levels
}

// levels returns how to read 16-bit images for the model. Shapes and surprises are found in any light.
func (m *Model) levels() raster.Levels {
	if m.Method == MethodShape || m.IsBottomUp() {
		return raster.OwnLevels
	}
	return m.Levels
}

// Read returns the image in a file, as the model should see it.
func (m *Model) Read(path string) (*raster.Image, error) { return m.levels().Read(path) }

func (m *Model) newBatch(paths []string, threads int) (batch, error) {
	b := batch{paths: paths, sizes: make([]image.Point, len(paths)), deep: make([]bool, len(paths)), levels: m.levels()}
	return b, parallel.Try(parallel.Threads(threads), len(paths), func(_, i int) error {
		header, err := raster.ReadHeader(paths[i])
		b.sizes[i], b.deep[i] = header.Size, header.Deep
		return err
	})
}

// each reads several files at once, and passes each picture to use, with options for its share of the threads.
func (b batch) each(o Options, use func(i int, picture *raster.Image, o Options) error) error {
	threads := parallel.Threads(o.Threads)
	atOnce := max(1, min(threads, len(b.paths)))
	for _, size := range b.sizes {
		atOnce = min(atOnce, max(1, pixelsAtOnce/(size.X*size.Y)))
	}
	o.Threads = threads / atOnce
	return parallel.Try(atOnce, len(b.paths), func(_, i int) error {
		picture, err := b.levels.Read(b.paths[i])
		if err != nil {
			return err
		}
		return use(i, picture, o)
	})
}

// predictEach passes each file's grids to use.
func (m *Model) predictEach(b batch, o Options, use func(i int, grids []raster.Grid) error) error {
	r, err := m.forBatch(b, o)
	if err != nil {
		return err
	}
	return b.each(o, func(i int, picture *raster.Image, o Options) error {
		grids, err := r.grids(picture, o)
		if err != nil {
			return fmt.Errorf("%s: %w", b.paths[i], err)
		}
		return use(i, grids)
	})
}
