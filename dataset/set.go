package dataset

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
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
)

// DefaultClass is the name of the one class of a set that names none.
const DefaultClass = "target"

// A Set is a list of labelled images.
type Set struct {
	Folder string
	Task   Task
	// Classes names the maps to learn. Fixations have one.
	Classes []string
	// Samples are sorted by file name.
	Samples []Sample
	// Notes say what was left out, and why.
	Notes []string
}

// A Sample is one image and its labels.
type Sample struct {
	// Name is the image's path below images/, without its extension.
	Name string
	// Image is the image's file, and Masks has a file for each class.
	Image     string
	Masks     []string
	Fixations []Fixation
}

// Open lists the labelled images in a folder. It reads no pixels.
func Open(folder string) (*Set, error) {
	if !files.IsFolder(folder) {
		return nil, fmt.Errorf("%s: no such folder; give a folder that holds images/ with masks/ or fixations.csv", folder)
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	find := func(name string) string {
		if i := slices.IndexFunc(entries, func(e os.DirEntry) bool { return strings.EqualFold(e.Name(), name) }); i >= 0 {
			return filepath.Join(folder, entries[i].Name())
		}
		return ""
	}
	images, masks, fixations := find("images"), find("masks"), find("fixations.csv")
	if images == "" {
		return nil, fmt.Errorf("%s has no images/ folder; give the folder that holds images/ with masks/ or fixations.csv", folder)
	}
	set := &Set{Folder: folder, Classes: []string{DefaultClass}}
	if set.Samples, err = listImages(images); err != nil {
		return nil, err
	}
	switch {
	case masks != "":
		set.Task, err = Masks, set.findMasks(masks)
	case fixations != "":
		set.Task, err = Fixations, set.readFixations(fixations)
	default:
		err = fmt.Errorf("%s has no labels; add masks/<stem>.png for each image, or fixations.csv", folder)
	}
	if err != nil {
		return nil, err
	}
	return set, nil
}

func listImages(folder string) ([]Sample, error) {
	names, err := files.SomeImages(folder)
	if err != nil {
		return nil, err
	}
	samples, seen := make([]Sample, len(names)), map[string]string{}
	for i, name := range names {
		samples[i] = Sample{Name: files.Stem(name), Image: filepath.Join(folder, name)}
		if other, ok := seen[files.Fold(samples[i].Name)]; ok {
			return nil, fmt.Errorf("%s and %s would share their labels; rename or remove one", other, samples[i].Image)
		}
		seen[files.Fold(samples[i].Name)] = samples[i].Image
	}
	return samples, nil
}

// WithClasses returns the set narrowed to some of its classes, in the order given.
func (s *Set) WithClasses(classes []string) (*Set, error) {
	narrowed := *s
	narrowed.Classes, narrowed.Samples, narrowed.Notes = nil, slices.Clone(s.Samples), slices.Clone(s.Notes)
	for i := range narrowed.Samples {
		narrowed.Samples[i].Masks = nil
	}
	for _, class := range classes {
		index := slices.IndexFunc(s.Classes, func(name string) bool { return files.Fold(name) == files.Fold(class) })
		if index < 0 {
			return nil, fmt.Errorf("%s has no class %q; it has %q", s.Folder, class, s.Classes)
		}
		if slices.Contains(narrowed.Classes, s.Classes[index]) {
			continue
		}
		narrowed.Classes = append(narrowed.Classes, s.Classes[index])
		for i, sample := range s.Samples {
			if s.Task == Masks {
				narrowed.Samples[i].Masks = append(narrowed.Samples[i].Masks, sample.Masks[index])
			}
		}
	}
	return &narrowed, nil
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

// For returns a copy of the set with one class for each of a model's. A class with no name matches any single one.
func (s *Set) For(classes []string) (*Set, error) {
	if len(classes) == 1 && len(s.Classes) == 1 && (classes[0] == DefaultClass || s.Classes[0] == DefaultClass) {
		classes = s.Classes
	}
	return s.WithClasses(classes)
}

// ErrNothingLabelled marks the errors of Set.NothingLabelled.
var ErrNothingLabelled = errors.New("nothing is labelled")

// NothingLabelled returns the error for a class of which no image shows anything.
func (s *Set) NothingLabelled(class string) error {
	cause := "no mask has a target; paint targets in any color but black"
	if s.Task == Fixations {
		cause = "no fixation lies on its image; give x and y in the image's pixels, from its top left corner"
	} else if len(s.Classes) > 1 {
		cause = fmt.Sprintf("no mask of the class %q has a target; paint targets in any color but black, or choose other classes with --class", class)
	}
	return fmt.Errorf("%s: %w: %s", s.Folder, ErrNothingLabelled, cause)
}
