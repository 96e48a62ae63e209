package train

import (
	"context"

	"percept-ga/dataset"
	"percept-ga/layered"
	"percept-ga/raster"
)

// A layeredLoad tells the workers which images to learn from.
type layeredLoad struct {
	Images []workingImage
	Plan   layered.Plan
}

func (w *Worker) layeredTruths(entry workingImage) ([]layered.Truth, error) {
	sample := w.job.Set.Samples[entry.Sample]
	if w.job.Set.Task == dataset.Fixations {
		return []layered.Truth{layered.FixationTruth(sample.FixationsOn(entry.Size), entry.Size, entry.Working)}, nil
	}
	truths := make([]layered.Truth, len(sample.Masks))
	for class := range truths {
		mask, err := sample.ReadMask(class, entry.Size)
		if err != nil {
			return nil, err
		}
		truths[class] = layered.MaskTruth(mask, entry.Working)
	}
	return truths, nil
}

func (w *Worker) takeCensus(entry workingImage) (layered.Census, error) {
	if _, err := w.sample(entry.Sample); err != nil {
		return layered.Census{}, err
	}
	truths, err := w.layeredTruths(entry)
	if err != nil {
		return layered.Census{}, err
	}
	return layered.TakeCensus(truths), nil
}

type layeredShard struct{ *layered.Shard }

func (w *Worker) loadLayered(ctx context.Context, load layeredLoad) error {
	loaded, err := layered.NewShard(load.Plan, w.index, w.job.Shares, w.threadCount(), func(i int) (*raster.Image, []layered.Truth, error) {
		picture, err := w.read(ctx, load.Images[i])
		if err != nil {
			return nil, nil, err
		}
		truths, err := w.layeredTruths(load.Images[i])
		return picture, truths, err
	})
	w.shard = layeredShard{loaded}
	return err
}

func (s layeredShard) tally(ctx context.Context, request []byte, sums []int64, _ []int32) (int, error) {
	before := s.Crops()
	err := s.Tally(ctx, request, sums)
	return s.Crops() - before, err
}
