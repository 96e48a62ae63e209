package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"percept-ga/internal/files"
	"percept-ga/internal/parallel"
	"percept-ga/percept"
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

// span returns the longer side of a label's widest view. In the others the shape is foreshortened.
func (s *Shapes) span(label string) float64 {
	s.measure.Do(func() {
		s.spans = map[string]float64{}
		for _, v := range s.Views {
			s.spans[v.Label] = max(s.spans[v.Label], percept.Span(v))
		}
	})
	return s.spans[label]
}

func (s *Shapes) check(int) error {
	if s.Recognizer == nil {
		return errors.New("it has no views")
	}
	return cmp.Or(s.Check(), s.Ranges.check(slices.Collect(maps.Keys(s.Discriminators))))
}

// Meters has a length for each label. That of "" stands for any other.
type Meters map[string]float64

func (m Meters) of(label string) float64 { return cmp.Or(m[label], m[""]) }

func (m Meters) check(labels []string) error {
	for _, label := range slices.Sorted(maps.Keys(m)) {
		if label != "" && !slices.Contains(labels, label) {
			return fmt.Errorf("a length is given for %q, and the labels are %q; spell it as one of them", label, labels)
		}
		if !(m[label] > 0 && m[label] < math.MaxFloat32) {
			return fmt.Errorf("a length is %v; give a positive number of meters", m[label])
		}
	}
	return nil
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
