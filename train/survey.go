package train

import (
	"context"
	"crypto/sha256"
	"fmt"
	"image"
	"io"
	"os"

	"percept-ga/dataset"
	"percept-ga/raster"
)

// facts is what the master, which reads no pixels, needs to know of a sample.
type facts struct {
	Size image.Point
	// Digest covers the image and its labels.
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
func survey(ctx context.Context, workers Evaluator, j job) ([]facts, error) {
	all, err := gather[facts](ctx, workers, request{Survey: &j})
	if err != nil {
		return nil, err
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

func (w *Worker) examine(sample dataset.Sample) (f facts, err error) {
	if f.Size, err = raster.ReadSize(sample.Image); err != nil {
		return f, err
	}
	if w.job.Decode {
		if _, err := raster.Read(sample.Image); err != nil {
			return f, err
		}
	}
	digest := sha256.New()
	if err := copyFile(digest, sample.Image); err != nil {
		return f, err
	}
	for class := range sample.Masks {
		mask, err := sample.ReadMask(class, f.Size)
		if err != nil {
			return f, err
		}
		digest.Write(mask.Pix)
		f.Classes = append(f.Classes, classFacts{Targets: mask.Count(dataset.Target), Background: mask.Count(dataset.Background), Edges: mask.Edges()})
	}
	if len(sample.Masks) == 0 {
		fixations := sample.FixationsOn(f.Size)
		for _, fixation := range fixations {
			digest.Write(fmt.Appendln(nil, fixation.X, fixation.Y))
		}
		f.Classes = []classFacts{{Targets: len(fixations)}}
	}
	f.Digest = fmt.Sprintf("%x", digest.Sum(nil)[:8])
	return f, nil
}

func copyFile(to io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(to, file)
	return err
}

// read returns an image at its working size. It must still have the size that the survey found.
func (w *Worker) read(ctx context.Context, entry workingImage) (*raster.Image, error) {
	path := w.job.Set.Samples[entry.Sample].Image
	picture, err := raster.Read(path)
	if err != nil {
		return nil, err
	}
	if picture.Size() != entry.Size {
		return nil, fmt.Errorf("%s is %d×%d here, but was %d×%d when it was checked; give every rank the same unchanging data",
			path, picture.Width, picture.Height, entry.Size.X, entry.Size.Y)
	}
	return picture.Resize(entry.Working), context.Cause(ctx)
}
