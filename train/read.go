package train

import (
	"context"
	"image"

	"percept-ga/dataset"
	"percept-ga/fitness"
	"percept-ga/raster"
)

// readLabelled returns an image at its own size, and a mask for each class. Fixations are drawn as discs.
func (w *Worker) readLabelled(entry workingImage) (picture *raster.Image, masks []dataset.Mask, err error) {
	sample, err := w.sample(entry.Sample)
	if err == nil {
		picture, err = entry.Levels.Read(sample.Image)
	}
	if err != nil {
		return nil, nil, err
	}
	if len(sample.Masks) == 0 {
		return picture, []dataset.Mask{sample.FixationMask(entry.Size, fitness.SampleRadius)}, nil
	}
	masks, err = sample.ReadMasks(entry.Size)
	return picture, masks, err
}

// read returns an image at its working size.
func (w *Worker) read(ctx context.Context, entry workingImage) (*raster.Image, error) {
	sample, err := w.sample(entry.Sample)
	if err != nil {
		return nil, err
	}
	picture, err := entry.Levels.Read(sample.Image)
	if err != nil {
		return nil, err
	}
	return picture.Resize(entry.Working), context.Cause(ctx)
}

// A workingImage is a sample, its size, and the size at which it is worked on.
type workingImage struct {
	Sample        int
	Size, Working image.Point
	Levels        raster.Levels
}
