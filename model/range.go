package model

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"percept-ga/percept"
)

// rangeOf returns 0 if the range is not known.
func (p *Perceiver) rangeOf(t percept.Target) float64 {
	size, shapes := p.RealSizes.of(t.Label), p.Model.Shapes
	switch {
	case shapes == nil:
		return p.Focal * size / max(t.Width, t.Height)
	case size == 0:
		return shapes.Ranges.of(t.Label) * cmp.Or(p.Scale, 1) / t.Scale
	}
	return p.Focal * size / (shapes.span(t.Label) * t.Scale)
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
