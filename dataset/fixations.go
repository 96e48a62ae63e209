package dataset

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"percept-ga/internal/files"
	"percept-ga/internal/table"
	"percept-ga/internal/text"
	"percept-ga/raster"
)

// MaxFixationMegabytes is the size of the largest fixations.csv that is read.
const MaxFixationMegabytes = 256

// A Fixation is where a subject looked, in pixels. The top-left pixel's center is (0, 0).
type Fixation struct {
	X, Y    float64
	Subject string
}

// Share returns the fixation's place as shares of an image's width and height.
func (f Fixation) Share(size image.Point) (x, y float64) {
	return (f.X + 0.5) / float64(size.X), (f.Y + 0.5) / float64(size.Y)
}

// FixationsOn returns the sample's fixations that lie on an image of the given size.
func (s Sample) FixationsOn(size image.Point) []Fixation {
	return slices.DeleteFunc(slices.Clone(s.Fixations), func(f Fixation) bool {
		x, y := f.Share(size)
		return x < 0 || x >= 1 || y < 0 || y >= 1
	})
}

// NoteStrayFixations counts the fixations that FixationsOn drops, for images of the given sizes.
func (s *Set) NoteStrayFixations(sizes []image.Point) {
	var affected []string
	stray, total := 0, 0
	for i, sample := range s.Samples {
		total += len(sample.Fixations)
		if off := len(sample.Fixations) - len(sample.FixationsOn(sizes[i])); off > 0 {
			stray, affected = stray+off, append(affected, sample.Name)
		}
	}
	s.Note(fmt.Sprintf("%d of %d fixations lie off their image and are left out", stray, total), affected)
}

func (s *Set) readFixations(path string) error {
	content, err := text.Read(path, MaxFixationMegabytes)
	if err != nil {
		return err
	}
	if err := s.parseFixations(content); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// parseFixations gives each sample its fixations, and leaves out samples that have none.
func (s *Set) parseFixations(content []byte) error {
	rows, err := table.Parse(content, "image", "x", "y")
	if err != nil {
		return err
	}
	places, err := rows.Numbers(rows.Column("x"), rows.Column("y"))
	if err != nil {
		return err
	}
	imageColumn, subjectColumn := rows.Column("image"), rows.Column("subject")
	index, unknown := newNameIndex(s.Samples), map[string]bool{}
	var blank []string
	spelling, farthest := map[int]string{}, 0.0
	for i, row := range rows.Rows {
		name := row.Cell(imageColumn)
		fixation := Fixation{X: places[0][i], Y: places[1][i], Subject: row.Cell(subjectColumn)}
		switch matches := index.find(name); {
		case math.IsNaN(fixation.X + fixation.Y):
			blank = append(blank, fmt.Sprint("line ", row.Line))
		case name == "":
			return fmt.Errorf("line %d names no image; fill in the image on every line", row.Line)
		case len(matches) == 0:
			unknown[name] = true
		case len(matches) > 1:
			return fmt.Errorf("line %d: %q may be %s or %s; write its path below images/",
				row.Line, name, s.Samples[matches[0]].Image, s.Samples[matches[1]].Image)
		case inOtherFolder(name, spelling[matches[0]]):
			return fmt.Errorf("line %d: %q and %q both name %s; give images/ the same subfolders, or remove the other's lines",
				row.Line, name, spelling[matches[0]], s.Samples[matches[0]].Image)
		default:
			if len(name) > len(spelling[matches[0]]) {
				spelling[matches[0]] = name
			}
			farthest = max(farthest, fixation.X, fixation.Y)
			s.Samples[matches[0]].Fixations = append(s.Samples[matches[0]].Fixations, fixation)
		}
	}
	example := s.Samples[0].Name
	unseen := s.dropUnseen()
	if len(s.Samples) == 0 {
		return fmt.Errorf("no line has an x, a y and the name of a file in images/; the image column should hold names such as %q", example)
	}
	if farthest < 2 {
		return errors.New("x and y look like shares of the image, as none reaches 2; multiply them by its width and height in pixels")
	}
	s.Note("fixations with no x or y are left out", blank)
	s.Note("fixations on images that are not in images/ are left out", slices.Sorted(maps.Keys(unknown)))
	s.Note("images with no fixations are left out", unseen)
	return nil
}

func (s *Set) dropUnseen() (names []string) {
	s.Samples = slices.DeleteFunc(s.Samples, func(sample Sample) bool {
		if len(sample.Fixations) == 0 {
			names = append(names, sample.Name)
		}
		return len(sample.Fixations) == 0
	})
	return names
}

// A nameIndex finds samples by a name with or without its extension and its folders.
type nameIndex struct{ whole, tails, found map[string][]int }

func newNameIndex(samples []Sample) nameIndex {
	index := nameIndex{whole: map[string][]int{}, tails: map[string][]int{}, found: map[string][]int{}}
	for i, sample := range samples {
		name := files.Fold(sample.Name)
		index.whole[name] = []int{i}
		for _, tail := range tails(name)[1:] {
			index.tails[tail] = append(index.tails[tail], i)
		}
	}
	return index
}

func (n nameIndex) find(name string) []int {
	matches, ok := n.found[name]
	if !ok {
		matches = n.search(files.Fold(strings.ReplaceAll(name, `\`, "/")))
		n.found[name] = matches
	}
	return matches
}

func (n nameIndex) search(name string) []int {
	if raster.IsImageName(name) {
		name = files.Stem(name)
	}
	for _, tail := range tails(name) {
		if matches := n.whole[tail]; matches != nil {
			return matches
		}
	}
	return n.tails[name]
}

// inOtherFolder reports whether two paths to one file name disagree on the folder that holds it.
func inOtherFolder(a, b string) bool {
	if a == b {
		return false
	}
	folder := func(name string) string { return path.Dir(files.Fold(strings.ReplaceAll(name, `\`, "/"))) }
	a, b = folder(a), folder(b)
	return a != "." && b != "." && !slices.Contains(tails(a), b) && !slices.Contains(tails(b), a)
}

// tails returns a path, and what is left of it as each leading folder is dropped.
func tails(name string) []string {
	all := []string{name}
	for i, letter := range name {
		if letter == '/' {
			all = append(all, name[i+1:])
		}
	}
	return all
}
