package dataset

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"percept-ga/internal/files"
)

// A Task is the kind of labels that a set has.
type Task string

const (
	// Masks say which pixels are targets.
	Masks Task = "masks"
	// Fixations say where people looked.
	Fixations Task = "fixations"
	// None is the task of images whose labels are not read.
	None Task = "none"
)

// DefaultClass is the name of the one class of a set that names none.
const DefaultClass = "target"

// MaxClasses is the most classes of a set.
const MaxClasses = 256

// A Set is a list of labelled images.
type Set struct {
	Folder string
	Task   Task
	// Kind is that of its labels: masks, coco, labelme, voc, yolo or fixations.
	Kind string
	// Classes names the maps to learn. Fixations have one.
	Classes []string
	// Others are those that the labels name, and that no image shows.
	Others []string
	// Values has each class's value, for masks that hold all classes in one file.
	Values map[string]string
	// Numbered has the class of each number that annotations use.
	Numbered map[string]string
	// Samples are sorted by file name.
	Samples []Sample
	// Notes say what was left out, and why.
	Notes []string
}

// A Sample is one image and its labels.
type Sample struct {
	// Name is the image's path within the set, without the folder of images or its extension.
	Name string
	// Image is the image's file, or the labelme file that holds it.
	Image string
	// Masks has a layer for each class.
	Masks []Layer
	// Shapes are what the file Source draws on it, which takes it to have the size Declared, if that is set.
	Shapes   []Shape
	Source   string
	Declared image.Point
	// Part, if set, is a mask of the part that was labelled.
	Part      string
	Fixations []Fixation
}

// A Layer says where one class's mask comes from.
type Layer struct {
	// File is a mask, and Pick the one value or color to take from it, if any.
	File, Pick string
	Invert     bool
	// With no File, the mask is drawn from the sample's shapes of Class.
	Class string
}

// WithClasses returns the set with the given classes, in their order. For masks in one file, a class may be a value or a color.
func (s *Set) WithClasses(classes []string) (*Set, error) {
	narrowed := *s
	narrowed.Classes, narrowed.Samples, narrowed.Notes = nil, slices.Clone(s.Samples), slices.Clone(s.Notes)
	for i := range narrowed.Samples {
		narrowed.Samples[i].Masks = nil
	}
	for _, class := range classes {
		name, layer := s.find(class)
		if layer == nil {
			return nil, fmt.Errorf("%s has no class %q; it has %q", s.Folder, class, s.Classes)
		}
		if slices.Contains(narrowed.Classes, name) {
			continue
		}
		narrowed.Classes = append(narrowed.Classes, name)
		for i := 0; s.Task == Masks && i < len(s.Samples); i++ {
			narrowed.Samples[i].Masks = append(narrowed.Samples[i].Masks, layer(s.Samples[i]))
		}
	}
	return &narrowed, nil
}

// find returns a class's name as the set spells it, and its layer in any sample.
func (s *Set) find(class string) (string, func(Sample) Layer) {
	same := func(name string) bool { return files.Fold(name) == files.Fold(class) }
	if i := slices.IndexFunc(s.Classes, same); i >= 0 {
		return s.Classes[i], func(sample Sample) Layer { return sample.Masks[i] }
	}
	pick := class
	if i := slices.IndexFunc(s.Others, same); i >= 0 {
		class, pick = s.Others[i], s.Values[s.Others[i]]
	} else if name, numbered := s.Numbered[class]; numbered && slices.Contains(s.Classes, name) {
		return s.find(name)
	} else if _, ok := parsePick(pick); !ok || s.Values == nil {
		return "", nil
	}
	return class, func(sample Sample) Layer {
		return Layer{File: sample.Masks[0].File, Invert: sample.Masks[0].Invert, Pick: pick, Class: class}
	}
}

// Note adds a remark on some things, naming the first few. With no things it adds nothing.
func (s *Set) Note(remark string, things []string) {
	const shown = 3
	switch {
	case len(things) > shown:
		s.Notes = append(s.Notes, fmt.Sprintf("%s: %s and %d more", remark, strings.Join(things[:shown], ", "), len(things)-shown))
	case len(things) > 0:
		s.Notes = append(s.Notes, remark+": "+strings.Join(things, ", "))
	}
}

// For returns a copy of the set with one class for each of a model's. A class with no name matches
// any single one. Of several classes, annotations need not show all.
func (s *Set) For(classes []string) (*Set, error) {
	known := func(class string) bool { _, layer := s.find(class); return layer != nil }
	if len(classes) == 1 && len(s.Classes) == 1 && !known(classes[0]) && (classes[0] == DefaultClass || s.Classes[0] == DefaultClass) {
		classes = s.Classes
	}
	wider := *s
	if s.Kind != "masks" && slices.ContainsFunc(classes, known) {
		wider.Others = slices.Concat(s.Others, classes)
	}
	return wider.WithClasses(classes)
}

// ErrNothingLabelled marks the errors of Set.NothingLabelled.
var ErrNothingLabelled = errors.New("nothing is labelled")

// NothingLabelled returns the error for a class of which no image shows anything.
func (s *Set) NothingLabelled(class string) error {
	cause := "no mask has a target; paint targets in any color but black"
	if s.Task == Fixations {
		cause = "no fixation lies on its image; give x and y in the image's pixels, or say what they are with --origin and --placement"
	} else if class != DefaultClass {
		cause = fmt.Sprintf("no mask of the class %q has a target; choose other classes with --class, which percept-ga check lists", class)
	}
	return fmt.Errorf("%s: %w: %s", s.Folder, ErrNothingLabelled, cause)
}
