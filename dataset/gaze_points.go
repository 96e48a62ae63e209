package dataset

import (
	"cmp"
	"fmt"
	"slices"

	"percept-ga/internal/parallel"
	"percept-ga/raster"
)

// readPoints reads pictures in which each fixation is a bright pixel.
func (g *gaze) readPoints() bool {
	bySample, samples := map[int][]file{}, []int{}
	for _, one := range g.candidates(raster.Extensions...) {
		i, ok := g.imageOf(pointSuffix.ReplaceAllString(one.name, ""))
		if !ok {
			i, _ = g.classOf(one) // each subject may have a folder
		}
		if i >= 0 && (slices.Contains(pointFolders, one.role) || pointSuffix.MatchString(one.name)) {
			if bySample[i] = append(bySample[i], one); !g.labelled[i] {
				samples, g.labelled[i] = append(samples, i), true
			}
		}
	}
	failures := make([]error, len(samples))
	parallel.Each(parallel.Threads(0), len(samples), func(_, job int) {
		for _, one := range bySample[samples[job]] {
			failures[job] = cmp.Or(failures[job], g.Samples[samples[job]].addPoints(one))
		}
	})
	g.problems = append(g.problems, slices.DeleteFunc(failures, func(err error) bool { return err == nil })...)
	return len(samples) > 0
}

func (s *Sample) addPoints(source file) error {
	size, err := raster.ReadSize(s.Image)
	if err != nil {
		return err
	}
	points, err := s.readLayer(Layer{File: source.path}, size)
	if err != nil {
		return err
	}
	// Lone pixels have four edges each, and blobs far fewer.
	if points.Edges() < 2*points.Count(Target) {
		return fmt.Errorf("%s has blobs, as a blurred map does, and not lone pixels; give the pictures of fixation points, or a table", source.path)
	}
	for i, label := range points.Pix {
		if label == Target {
			s.Fixations = append(s.Fixations, Fixation{X: float64(i % size.X), Y: float64(i / size.X)})
		}
	}
	return nil
}
