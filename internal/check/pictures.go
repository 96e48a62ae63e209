package check

import (
	"cmp"
	"fmt"
	"image/color"
	"path/filepath"
	"slices"
	"strings"

	"percept-ga/dataset"
	"percept-ga/internal/outputs"
	"percept-ga/percept"
	"percept-ga/raster"
)

// pictures says where a set's masks and overlays go. With no folder, there are none.
type pictures struct {
	set    *dataset.Set
	folder string
}

func (p pictures) path(sample dataset.Sample, folders ...string) string {
	return filepath.Join(p.folder, filepath.Join(folders...), sample.Name+".png")
}

// classFolders returns the classes that get masks of their own, beside that of all together.
func (p pictures) classFolders() []string {
	if len(p.set.Classes) < 2 {
		return nil
	}
	return p.set.Classes
}

func (p pictures) claim() error {
	if p.folder == "" {
		return nil
	}
	if strings.HasPrefix(outputs.Resolved(p.folder)+"/", outputs.Resolved(p.set.Folder)+"/") {
		return fmt.Errorf("%s lies in %s, where its masks would be taken as labels; give a folder elsewhere with --out", p.folder, p.set.Folder)
	}
	g := outputs.NewGuard(nil)
	for _, sample := range p.set.Samples {
		g.Claim(p.path(sample, "overlays"), sample.Image, raster.MapMark.IsOn)
		for _, class := range append(slices.Clone(p.classFolders()), "") {
			g.Claim(p.path(sample, "masks", class), sample.Image, raster.MaskMark.IsOn)
		}
	}
	return g.Err
}

// A sheet is one sample's pictures, as they are drawn. A nil one draws nothing.
type sheet struct {
	pictures
	sample  dataset.Sample
	overlay *raster.Image
	union   dataset.Mask
	err     error
}

func (p pictures) start(sample dataset.Sample, picture *raster.Image) *sheet {
	if p.folder == "" {
		return nil
	}
	return &sheet{pictures: p, sample: sample, overlay: picture.WithChannels(3), union: dataset.Mask{Image: raster.New(picture.Width, picture.Height, 1)}}
}

func (s *sheet) tint(pixel int, paint color.RGBA, share float32) {
	for c, level := range [3]uint8{paint.R, paint.G, paint.B} {
		old := &s.overlay.Plane(c)[pixel]
		*old = uint8(float32(*old) + share*(float32(level)-float32(*old)))
	}
}

// paint tints a mask's targets, and draws their edges in white.
func (s *sheet) paint(class int, mask dataset.Mask) {
	paint := percept.ColorOf(class)
	for i, label := range mask.Pix {
		if label != dataset.Target {
			continue
		}
		if mask.TouchesBackground(i) {
			s.tint(i, color.RGBA{255, 255, 255, 255}, 1)
		} else {
			s.tint(i, paint, 0.45)
		}
	}
}

func (s *sheet) add(class int, mask dataset.Mask) {
	if s == nil {
		return
	}
	s.paint(class, mask)
	for i, label := range mask.Pix {
		if label != dataset.Background && s.union.Pix[i] != dataset.Target {
			s.union.Pix[i] = label
		}
	}
	if folders := s.classFolders(); folders != nil {
		s.err = cmp.Or(s.err, mask.Write(s.path(s.sample, "masks", folders[class])))
	}
}

// finish hatches what is ignored, and writes the pictures. A fixation is one pixel of the mask, and a dot on the overlay.
func (s *sheet) finish() error {
	if s == nil {
		return nil
	}
	if s.set.Task == dataset.Fixations {
		s.union = s.sample.FixationMask(s.overlay.Size(), 0)
		s.paint(0, s.sample.FixationMask(s.overlay.Size(), 0.007))
	}
	period := max(s.overlay.Width/80, 6)
	for i, label := range s.union.Pix {
		if label == dataset.Ignored && (i%s.overlay.Width+i/s.overlay.Width)%period < period/2 {
			s.tint(i, color.RGBA{90, 90, 90, 255}, 0.85)
		}
	}
	return cmp.Or(s.err, s.union.Write(s.path(s.sample, "masks")), s.overlay.WriteMarked(s.path(s.sample, "overlays"), raster.MapMark))
}
