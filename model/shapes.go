package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"percept-ga/internal/files"
	"percept-ga/internal/parallel"
	"percept-ga/percept/shape"
	"percept-ga/raster"
)

// A Shapes model recognizes what it was taught.
type Shapes struct {
	*shape.Recognizer
	// Ranges has how far from the camera the pictures were taken, where that is known.
	Ranges Meters `json:"ranges,omitempty"`

	measure sync.Once
	spans   map[string]float64
}

func (s *Shapes) check(int) error {
	if s.Recognizer == nil {
		return errors.New("it has no views")
	}
	return cmp.Or(s.Check(), s.Ranges.check(slices.Collect(maps.Keys(s.Discriminators))))
}

// Teach returns a model of the pictures <label>/<view>.png in a folder. A picture
// in the folder itself is the one view of a label. Ranges may be nil.
func Teach(ctx context.Context, folder string, ranges Meters, o shape.TeachOptions) (*Model, error) {
	if !files.IsFolder(folder) {
		return nil, fmt.Errorf("%s: no such folder; give one that holds <label>/<view>.png", folder)
	}
	names, err := files.SomeImages(folder)
	if err != nil {
		return nil, err
	}
	if len(names) > shape.MaxViews {
		return nil, fmt.Errorf("%s has %d pictures, past the limit of %d; give one view for every 30° or so", folder, len(names), shape.MaxViews)
	}
	m, views := &Model{Version: Version, Method: MethodShape}, make([]*shape.View, len(names))
	err = parallel.Try(parallel.Threads(o.Threads), len(names), func(_, i int) (err error) {
		views[i], err = readView(folder, names[i])
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, v := range views {
		m.Classes = append(m.Classes, v.Label)
	}
	m.Classes = slices.Compact(slices.Sorted(slices.Values(m.Classes)))
	if err := ranges.check(m.Classes); err != nil {
		return nil, err
	}
	recognizer, err := shape.Teach(ctx, views, o)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", folder, err)
	}
	m.Shapes = &Shapes{Recognizer: recognizer, Ranges: ranges}
	return m, nil
}

func readView(folder, name string) (*shape.View, error) {
	path := filepath.Join(folder, name)
	picture, err := raster.OwnLevels.Read(path)
	if err != nil {
		return nil, err
	}
	alpha, err := raster.ReadAlpha(path)
	if err != nil {
		return nil, err
	}
	label, view, _ := strings.Cut(strings.ToValidUTF8(files.Stem(name), "?"), "/")
	v, err := shape.NewView(label, cmp.Or(view, label), picture, alpha)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return v, nil
}
