package train

import (
	"context"
	"fmt"
	"image"

	"percept-ga/dataset"
	"percept-ga/raster"
)

// facts is what the master, which decodes no image, needs to know of a sample.
type facts struct {
	Size image.Point
	// Digest covers the image and its labels. The master fills it in.
	Digest string
	// Classes has an entry for each class.
	Classes []classFacts
}

type classFacts struct {
	// Targets counts target pixels, or fixations on the image. Background counts background pixels.
	Targets, Background int
	// Edges counts the pairs of neighbors of which just one is target.
	Edges int
}

// survey has the workers check every sample of a set, and returns what they found.
func survey(ctx context.Context, workers Evaluator, j job) (_ []facts, err error) {
	if j.Digests, err = digests(ctx, j.Set, j.Config.Threads); err != nil {
		return nil, err
	}
	j.Shares = workers.Shares()
	all, err := gather[facts](ctx, workers, request{Survey: &j})
	if err != nil {
		return nil, err
	}
	for i := range all {
		all[i].Digest = j.Digests[i]
	}
	return all, checkLabels(j.Set, all)
}

// checkLabels refuses a class with nothing to learn, and notes fixations that were dropped.
func checkLabels(set *dataset.Set, all []facts) error {
	for class, name := range set.Classes {
		targets, background := 0, 0
		for _, f := range all {
			targets, background = targets+f.Classes[class].Targets, background+f.Classes[class].Background
		}
		if targets == 0 {
			return set.NothingLabelled(name)
		}
		if set.Task == dataset.Fixations {
			continue
		}
		if background == 0 {
			return fmt.Errorf("%s and the other masks have no background; make all but the targets black", set.Samples[0].Masks[class])
		}
		if targets > background {
			set.Note(fmt.Sprintf("targets cover %d%% of the masks; if black marks the targets, invert the masks of the class", 100*targets/(targets+background)), []string{name})
		}
	}
	sizes := make([]image.Point, len(all))
	for i, f := range all {
		sizes[i] = f.Size
	}
	set.NoteStrayFixations(sizes)
	return nil
}

func (w *Worker) examine(i int) (f facts, err error) {
	sample, err := w.sample(i)
	if err == nil {
		f.Size, err = raster.ReadSize(sample.Image)
	}
	if err == nil && w.job.Decode {
		_, err = raster.Read(sample.Image)
	}
	if err != nil {
		return f, err
	}
	for class := range sample.Masks {
		mask, err := sample.ReadMask(class, f.Size)
		if err != nil {
			return f, err
		}
		f.Classes = append(f.Classes, classFacts{Targets: mask.Count(dataset.Target), Background: mask.Count(dataset.Background), Edges: mask.Edges()})
	}
	if len(sample.Masks) == 0 {
		f.Classes = []classFacts{{Targets: len(sample.FixationsOn(f.Size))}}
	}
	return f, nil
}

// read returns an image at its working size.
func (w *Worker) read(ctx context.Context, entry workingImage) (*raster.Image, error) {
	sample, err := w.sample(entry.Sample)
	if err != nil {
		return nil, err
	}
	picture, err := raster.Read(sample.Image)
	if err != nil {
		return nil, err
	}
	return picture.Resize(entry.Working), context.Cause(ctx)
}
