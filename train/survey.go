package train

import (
	"context"
	"crypto/sha256"
	"fmt"
	"image"
	"io"
	"os"
	"slices"

	"percept-ga/dataset"
	"percept-ga/internal/parallel"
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
}

// survey has the workers check every sample of a set, and returns what they found.
func survey(ctx context.Context, workers Evaluator, j job) ([]facts, error) {
	answers, err := ask(ctx, workers, request{Survey: &j})
	if err != nil {
		return nil, err
	}
	var all []facts
	for _, answer := range answers {
		var part []facts
		if err := decode(answer, &part); err != nil {
			return nil, err
		}
		all = append(all, part...)
	}
	return all, checkLabels(j.Set, all)
}

// checkLabels refuses a class with nothing to learn, and notes fixations that were dropped.
func checkLabels(set *dataset.Set, all []facts) error {
	for class, name := range set.Classes {
		if !slices.ContainsFunc(all, func(f facts) bool { return f.Classes[class].Targets > 0 }) {
			return set.NothingLabelled(name)
		}
		if set.Task == dataset.Masks && !slices.ContainsFunc(all, func(f facts) bool { return f.Classes[class].Background > 0 }) {
			return fmt.Errorf("%s and the other masks have no background; make all but the targets black", set.Samples[0].Masks[class])
		}
	}
	sizes := make([]image.Point, len(all))
	for i, f := range all {
		sizes[i] = f.Size
	}
	set.NoteStrayFixations(sizes)
	return nil
}

// survey checks the worker's run of the samples. Runs are in order, so the
// first error is the same for any number of workers.
func (w *Worker) survey(ctx context.Context) ([]byte, error) {
	all := w.job.Set.Samples
	samples := all[w.index*len(all)/w.count : (w.index+1)*len(all)/w.count]
	found := make([]facts, len(samples))
	err := parallel.Try(w.threadCount(), len(samples), func(_, i int) (err error) {
		if found[i], err = examine(samples[i]); err != nil {
			return err
		}
		return context.Cause(ctx)
	})
	if err != nil {
		return nil, err
	}
	return encode(found)
}

func examine(sample dataset.Sample) (f facts, err error) {
	if f.Size, err = raster.ReadSize(sample.Image); err != nil {
		return f, err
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
		f.Classes = append(f.Classes, classFacts{Targets: mask.Count(dataset.Target), Background: mask.Count(dataset.Background)})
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

// readSample returns a sample's image, which must still have the size that the survey found.
func readSample(sample dataset.Sample, size image.Point) (*raster.Image, error) {
	picture, err := raster.Read(sample.Image)
	if err == nil && picture.Size() != size {
		err = fmt.Errorf("%s is %d×%d here, but was %d×%d when it was checked; give every rank the same unchanging data",
			sample.Image, picture.Width, picture.Height, size.X, size.Y)
	}
	return picture, err
}
