package dataset

import (
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"percept-ga/raster"
)

// Facts is what is in one sample.
type Facts struct {
	Size image.Point
	// Span is that of a 16-bit image's values.
	Span raster.Levels
	// Classes has an entry for each class.
	Classes []ClassFacts
}

// ClassFacts is what one sample shows of one class.
type ClassFacts struct {
	// Targets counts target pixels, or fixations on the image. Background counts background pixels.
	Targets, Background int
	// Edges counts the pairs of neighbors of which just one is target.
	Edges int
	// Values and Reading are as in a Mask.
	Values  []string
	Reading Reading
}

// Examine reads a sample's labels, and passes each class's mask to use, which may be nil. Of an 8-bit image it reads only the header.
func (s Sample) Examine(use func(class int, mask Mask)) (f Facts, err error) {
	if f.Size, err = raster.ReadSize(s.Image); err == nil {
		f.Span, err = raster.ReadSpan(s.Image)
	}
	for class := 0; err == nil && class < len(s.Masks); class++ {
		var mask Mask
		if mask, err = s.ReadMask(class, f.Size); err == nil {
			f.Classes = append(f.Classes, ClassFacts{mask.Count(Target), mask.Count(Background), mask.Edges(), mask.Values, mask.Reading})
			if use != nil {
				use(class, mask)
			}
		}
	}
	if len(s.Masks) == 0 {
		f.Classes = []ClassFacts{{Targets: len(s.FixationsOn(f.Size))}}
	}
	return f, err
}

// Review takes the facts of each sample. It returns an error for each class with nothing to learn, and notes what looks like a misreading.
func (s *Set) Review(all []Facts) (problems Problems) {
	for class, name := range s.Classes {
		targets, background, values := 0, 0, map[string]bool{}
		for _, f := range all {
			targets, background = targets+f.Classes[class].Targets, background+f.Classes[class].Background
			for _, value := range f.Classes[class].Values {
				values[value] = true
			}
		}
		switch {
		case s.Task == None:
		case targets == 0:
			problems = append(problems, s.NothingLabelled(name))
		case s.Task == Fixations:
		case background == 0:
			problems = append(problems, fmt.Errorf("%s: the masks of %s have no background; make all but the targets black, give --invert if it is white, or pick the targets' value or color with --class", s.Folder, name))
		case targets > background && s.Kind == "masks":
			s.Notes = append(s.Notes, fmt.Sprintf("the class %s covers %d%% of the masks; if black marks the targets, give --invert", name, 100*targets/(targets+background)))
		}
		problems = append(problems, s.reviewReadings(all, class)...)
		if len(values) > 1 && name == DefaultClass {
			s.Notes = append(s.Notes, "the masks' values "+strings.Join(slices.Sorted(maps.Keys(values))[:min(len(values), 12)], ", ")+" are all taken as one target; for a map of each, give --class for each")
		}
	}
	sizes := make([]image.Point, len(all))
	for i, f := range all {
		sizes[i] = f.Size
	}
	s.NoteStrayFixations(sizes)
	return problems
}

// reviewReadings tells of the rules that were applied to a class's masks, and refuses a set in which 255 would mean two things.
func (s *Set) reviewReadings(all []Facts, class int) Problems {
	files := map[Reading][]string{}
	for i, f := range all {
		if reading := f.Classes[class].Reading; reading != plain {
			files[reading] = append(files[reading], s.Samples[i].Masks[class].File)
		}
	}
	s.Note("masks with soft edges are cut at half of their targets' level", files[soft])
	s.Note("255 beside small class numbers is taken as ignored; --class 255 makes it a class", files[void])
	if len(files[void]) > 0 && len(files[white]) > 0 {
		return Problems{fmt.Errorf("255 seems to mean ignored in %s, and target in %s; give the targets' values with --class", files[void][0], files[white][0])}
	}
	return nil
}

// Levels returns how to read a set's 16-bit images, so that they keep their contrast.
func Levels(all []Facts) (span raster.Levels) {
	for _, f := range all {
		span = span.Union(f.Span)
	}
	return span.Roomy()
}
