package dataset

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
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

// findMasks gives each sample a mask for each class.
func (s *Set) findMasks(folder string) error {
	names, err := files.Images(folder)
	if err != nil {
		return err
	}
	byStem := map[string]string{}
	for _, name := range names {
		if strings.EqualFold(path.Ext(name), ".png") {
			byStem[key(files.Stem(name))] = filepath.Join(folder, name)
		}
	}
	subfolders := []string{""}
	if classes := s.classFolders(names); len(classes) > 0 {
		s.Classes, subfolders = classes, classes
	}
	for i, sample := range s.Samples {
		for _, subfolder := range subfolders {
			stem := path.Join(subfolder, sample.Name)
			file, ok := byStem[key(stem)]
			if !ok {
				return fmt.Errorf("%s has no mask; add %s.png (all black if there is no target), or remove the image",
					sample.Image, filepath.Join(folder, stem))
			}
			s.Samples[i].Masks = append(s.Samples[i].Masks, file)
			delete(byStem, key(stem))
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
		images[key(sample.Name)] = true
	}
	for _, name := range masks {
		if images[key(files.Stem(name))] {
			return nil
		}
		if class, rest, ok := strings.Cut(name, "/"); ok && images[key(files.Stem(rest))] {
			classes = append(classes, class)
		}
	}
	return slices.Compact(classes)
}

// ReadMask returns the mask of one class, which must have the image's size.
func (s Sample) ReadMask(class int, size image.Point) (Mask, error) {
	labels, err := raster.ReadWith(s.Masks[class], toLabels)
	if err == nil && labels.Size() != size {
		err = fmt.Errorf("%s is %d×%d, but %s is %d×%d when upright; save the mask at the image's size",
			s.Masks[class], labels.Width, labels.Height, s.Image, size.X, size.Y)
	}
	return Mask{labels}, err
}

// vocVoid is the color that Pascal VOC's palette gives to index 255, its "ignore".
var vocVoid = color.RGBA{224, 224, 192, 255}

// toLabels goes by raw values and never by luminance, in which a mask of 0 and 1 is all black.
func toLabels(src image.Image) *raster.Image {
	size := src.Bounds().Size()
	labels := raster.New(size.X, size.Y, 1)
	switch src := src.(type) {
	case *image.Gray:
		for i := range labels.Pix {
			labels.Pix[i] = min(src.Pix[i], Target)
		}
	case *image.Paletted:
		byIndex := paletteLabels(src.Palette)
		for i := range labels.Pix {
			labels.Pix[i] = byIndex[src.Pix[i]]
		}
	default:
		colorLabels(labels, src)
	}
	return labels
}

// paletteLabels takes index 0 as the background, unless the palette is a paint
// program's, which may put black or transparent anywhere.
func paletteLabels(palette color.Palette) (labels [256]Label) {
	blank := func(c color.Color) bool {
		r, g, b, _ := c.RGBA()
		return r|g|b == 0
	}
	reordered := len(palette) > 0 && !blank(palette[0]) && slices.ContainsFunc(palette, blank)
	for i := range labels {
		if reordered && i < len(palette) && !blank(palette[i]) || !reordered && i > 0 {
			labels[i] = Target
		}
	}
	if len(palette) == len(labels) && color.RGBAModel.Convert(palette[255]) == vocVoid {
		labels[255] = Ignored
	}
	return labels
}

// colorLabels takes whatever is neither black nor transparent as the target.
// If nothing is, black paint on a transparent layer is.
func colorLabels(labels *raster.Image, src image.Image) {
	painted := make([]Label, len(labels.Pix))
	for i := range labels.Pix {
		r, g, b, a := src.At(i%labels.Width, i/labels.Width).RGBA()
		labels.Pix[i], painted[i] = Label(min(r|g|b, 1)), Label(min(a, 1))
	}
	if !slices.Contains(labels.Pix, Target) && slices.Contains(painted, Background) {
		labels.Pix = painted
	}
}
