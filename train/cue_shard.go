package train

import (
	"percept-ga/ga"
	"percept-ga/percept"
)

// A cueLoad tells the workers what to look for in each image.
type cueLoad struct {
	Images []workingImage
	// Counts has the background and target examples to draw, by image and class.
	Counts [][][2]int
	// Lenses is empty for color.
	Lenses []percept.Lens
	// Segmenter is to be tried with each class's Blurs.
	Segmenter percept.Segmenter
	Blurs     [][]float64
}

func (w *Worker) drawExamples(load *cueLoad, i int) ([][]percept.Example, error) {
	picture, masks, err := w.readLabelled(load.Images[i])
	if err != nil {
		return nil, err
	}
	examples := make([][]percept.Example, len(masks))
	for class, mask := range masks {
		examples[class] = percept.DrawExamples(mask, load.Counts[i][class], percept.FoldsOf(i, len(load.Images)), ga.Source(w.job.Config.Seed, i, class))
	}
	if len(load.Lenses) > 0 {
		percept.SeeTexture(picture, load.Images[i].Working, load.Lenses, examples)
	} else {
		percept.SeeColor(picture.WithChannels(min(picture.Channels, w.job.Config.channels())), examples)
	}
	return examples, nil
}

func (w *Worker) tryBlurs(load *cueLoad, i int) ([][]percept.Tally, error) {
	picture, masks, err := w.readLabelled(load.Images[i])
	if err != nil {
		return nil, err
	}
	return load.Segmenter.Try(picture, load.Images[i].Working, masks, percept.FoldsOf(i, len(load.Images)), load.Blurs), nil
}
