package dataset

import (
	"bytes"
	"fmt"
	"image"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"percept-ga/internal/files"
	"percept-ga/raster"
)

// A Label says what one pixel is, for one class.
type Label = uint8

// The three labels. Ignored pixels count for nothing, in training and in scores.
const (
	Background Label = iota
	Target
	Ignored
)

// A Mask is an image whose one channel holds a Label for each pixel.
type Mask struct{ *raster.Image }

// Count returns the number of pixels with a label.
func (m Mask) Count(label Label) int { return bytes.Count(m.Pix, []byte{label}) }

// Edges returns the length of the targets' outlines: the number of pairs of
// neighbors of which just one is target.
func (m Mask) Edges() (count int) {
	between := func(a, b []Label) {
		for i, label := range b {
			if a[i] == Target != (label == Target) {
				count++
			}
		}
	}
	for y := range m.Height {
		between(m.Row(0, y), m.Row(0, y)[1:])
	}
	between(m.Pix, m.Pix[m.Width:])
	return count
}

// findMasks gives each sample a mask for each class.
func (s *Set) findMasks(folder string) error {
	names, err := files.Images(folder)
	if err != nil {
		return err
	}
	byStem := map[string]string{}
	for _, name := range names {
		if strings.EqualFold(path.Ext(name), ".png") {
			byStem[files.Fold(files.Stem(name))] = filepath.Join(folder, name)
		}
	}
	subfolders := []string{""}
	if classes := s.classFolders(names); len(classes) > 0 {
		s.Classes, subfolders = classes, classes
	}
	for i, sample := range s.Samples {
		for _, subfolder := range subfolders {
			stem := path.Join(subfolder, sample.Name)
			file, ok := byStem[files.Fold(stem)]
			if !ok {
				if i := slices.IndexFunc(names, func(name string) bool { return files.Fold(files.Stem(name)) == files.Fold(stem) }); i >= 0 {
					return fmt.Errorf("%s is not a PNG; save the mask as one", filepath.Join(folder, names[i]))
				}
				return fmt.Errorf("%s has no mask; add %s.png (all black if there is no target), or remove the image",
					sample.Image, filepath.Join(folder, stem))
			}
			s.Samples[i].Masks = append(s.Samples[i].Masks, file)
			delete(byStem, files.Fold(stem))
		}
	}
	s.Note("masks with no image are left out", slices.Sorted(maps.Values(byStem)))
	return nil
}

// classFolders returns the subfolders of masks/ that each mirror images/,
// unless masks/ itself does.
func (s *Set) classFolders(masks []string) (classes []string) {
	images := map[string]bool{}
	for _, sample := range s.Samples {
		images[files.Fold(sample.Name)] = true
	}
	for _, name := range masks {
		if images[files.Fold(files.Stem(name))] {
			return nil
		}
		if class, rest, ok := strings.Cut(name, "/"); ok && images[files.Fold(files.Stem(rest))] {
			classes = append(classes, class)
		}
	}
	return slices.Compact(classes)
}

// ReadMask returns the mask of one class, which must have the image's size.
func (s Sample) ReadMask(class int, size image.Point) (Mask, error) {
	file := s.Masks[class]
	if raster.IsMapFile(file) {
		return Mask{}, fmt.Errorf("%s is a map that predict wrote, and not a label; threshold it into black and white, or remove it", file)
	}
	labels, err := raster.ReadWith(file, toLabels)
	if err == nil && labels.Size() != size {
		err = fmt.Errorf("%s is %d×%d, but %s is %d×%d when upright; save the mask at the image's size",
			file, labels.Width, labels.Height, s.Image, size.X, size.Y)
	}
	return Mask{labels}, err
}

// FixationMask returns a mask whose targets are discs round the fixations. The radius is a share of the long side.
func (s Sample) FixationMask(size image.Point, radius float64) Mask {
	mask, reach := raster.New(size.X, size.Y, 1), int(radius*float64(max(size.X, size.Y)))
	for _, fixation := range s.FixationsOn(size) {
		at := image.Pt(int(fixation.X+0.5), int(fixation.Y+0.5))
		for y := max(at.Y-reach, 0); y < min(at.Y+reach+1, size.Y); y++ {
			for x := max(at.X-reach, 0); x < min(at.X+reach+1, size.X); x++ {
				if (x-at.X)*(x-at.X)+(y-at.Y)*(y-at.Y) <= reach*reach {
					mask.Row(0, y)[x] = Target
				}
			}
		}
	}
	return Mask{mask}
}
