package train

import (
	"context"
	"encoding/json"

	"percept-ga/model"
	"percept-ga/percept"
)

// A cutLoad has the workers try the ways to cut a finished model's maps into targets.
type cutLoad struct {
	Model  []byte
	Images []workingImage
}

// finishedModel returns the method's model, with the thresholds that suit the training images.
func finishedModel(ctx context.Context, m method, d data, workers Evaluator) (*model.Model, []Outcome, error) {
	const enoughImages = 100
	trained, outcomes := m.result()
	if trained.Levels = d.levels; trained.IsBottomUp() {
		return trained, outcomes, nil
	}
	images, err := workingImages(d, model.Scaling{Zoom: 1})
	if err != nil {
		return nil, nil, err
	}
	// An even sample, and the first image to show each class, however rare.
	var load cutLoad
	shown := make([]bool, len(trained.Classes))
	for i, entry := range images {
		wanted := i*enoughImages%len(images) < enoughImages
		for class, f := range d.facts[entry.Sample].Classes {
			if f.Targets > 0 && !shown[class] {
				wanted, shown[class] = true, true
			}
		}
		if wanted {
			load.Images = append(load.Images, entry)
		}
	}
	if load.Model, err = json.Marshal(trained); err != nil {
		return nil, nil, err
	}
	byImage, err := gather[[]percept.CutTrial](ctx, workers, request{TryCuts: &load})
	for class := range trained.Classes {
		var all percept.CutTrial
		for _, trials := range byImage {
			all.Add(&trials[class])
		}
		trained.Cuts = append(trained.Cuts, all.Best())
	}
	return trained, outcomes, err
}

func (w *Worker) tryCuts(ctx context.Context, load *cutLoad) ([]byte, error) {
	trained, err := model.Parse(load.Model)
	if err != nil {
		return nil, err
	}
	return answerShare(ctx, w, len(load.Images), func(i int) ([]percept.CutTrial, error) {
		picture, masks, err := w.readLabelled(load.Images[i])
		if err != nil {
			return nil, err
		}
		return trained.TryCuts(picture, masks)
	})
}
