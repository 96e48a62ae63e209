package train

import (
	"context"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"os"
	"slices"

	"percept-ga/dataset"
	"percept-ga/internal/parallel"
)

// digests returns the digest of each sample, as this rank sees it. It keeps no pixels.
func digests(ctx context.Context, set *dataset.Set, threads int) ([]string, error) {
	all := make([]string, len(set.Samples))
	return all, parallel.Try(parallel.Threads(threads), len(all), func(_, i int) (err error) {
		if all[i], err = digest(set.Samples[i]); err != nil {
			return err
		}
		return context.Cause(ctx)
	})
}

// labelsMark parts a digest into that of the image alone, and that of all.
const labelsMark = "/"

// digest sums up a sample's files and labels. It guards against accidents, so a quick checksum serves.
func digest(sample dataset.Sample) (string, error) {
	sum := crc32.NewIEEE()
	length, err := copyFile(sum, sample.Image)
	if err != nil {
		return "", err
	}
	image := spell(sum, length)
	var paths []string
	for _, layer := range sample.Masks {
		paths = append(paths, layer.File)
		if layer.Pick != "" || layer.Invert {
			_, _ = fmt.Fprintln(sum, layer.Pick, layer.Invert)
		}
	}
	for _, path := range slices.DeleteFunc(slices.Compact(append(paths, sample.Part)), func(path string) bool { return path == "" }) {
		n, err := copyFile(sum, path)
		if length += n; err != nil {
			return "", err
		}
	}
	for _, shape := range sample.Shapes {
		_, _ = fmt.Fprintln(sum, shape)
	}
	for _, fixation := range sample.Fixations {
		_, _ = fmt.Fprintln(sum, fixation.X, fixation.Y) // a hash never fails
	}
	return image + labelsMark + spell(sum, length), nil
}

func spell(sum hash.Hash32, length int64) string { return fmt.Sprintf("%08x-%d", sum.Sum32(), length) }

func copyFile(to io.Writer, path string) (int64, error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return io.Copy(to, file)
}

// sample returns one of the job's samples, once its files are known to be those that the master saw.
func (w *Worker) sample(i int) (dataset.Sample, error) {
	const remedy = "give every rank the same unchanging data, at the same path"
	sample := w.job.Set.Samples[i]
	found, err := digest(sample)
	if err != nil {
		return sample, fmt.Errorf("rank %d: %w; %s", w.index+1, err, remedy)
	}
	if found != w.job.Digests[i] {
		return sample, fmt.Errorf("%s or its labels differ between rank %d and rank 0; %s", sample.Image, w.index+1, remedy)
	}
	return sample, nil
}
