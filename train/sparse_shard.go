package train

import (
	"context"
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"percept-ga/ga"
	"percept-ga/internal/parallel"
	"percept-ga/sparse"
)

// A sparseLoad tells the workers which images to draw patches from.
type sparseLoad struct{ Images []workingImage }

// scoreUnit is the value of 1 among the maxima, which are one less the best lot's score, and the worst lot's.
const scoreUnit = 1 << 24

type sparseShard struct {
	config  Config
	threads int
	// lots has the patches of this worker's lots, from the first on.
	lots  [][]float32
	first int
}

// loadSparse answers whether any of the worker's patches is not blank.
func (w *Worker) loadSparse(ctx context.Context, load sparseLoad) ([]byte, error) {
	c, cuts := w.job.Config, parallel.Cuts(lots, w.job.Shares)
	s := &sparseShard{config: c, threads: w.threadCount(), first: int(cuts[w.index]), lots: make([][]float32, cuts[w.index+1]-cuts[w.index])}
	byImage := make([][]int, len(load.Images))
	for i := range s.lots {
		image := (s.first + i) * len(load.Images) / lots
		byImage[image] = append(byImage[image], i)
	}
	err := parallel.Try(s.threads, len(byImage), func(_, image int) error {
		if len(byImage[image]) == 0 {
			return nil
		}
		picture, err := w.read(ctx, load.Images[image])
		if err != nil {
			return err
		}
		white := sparse.Whiten(picture.WithChannels(c.channels()))
		for _, i := range byImage[image] {
			s.lots[i] = sparse.Patches(white, lotPatches, ga.Source(c.Seed, s.first+i))
		}
		return nil
	})
	if w.shard = s; err != nil {
		return nil, err
	}
	return encode([]bool{slices.ContainsFunc(s.lots, func(lot []float32) bool { return slices.Max(lot) > 0 })})
}

// sparseRequest is the generation's turn, and then the basis.
func sparseRequest(generation int, basis sparse.Basis) []byte {
	request, _ := binary.Append([]byte{byte(generation % lotTurns)}, binary.NativeEndian, slices.Concat(basis.Functions...)) // numbers always encode
	return request
}

func (s *sparseShard) tally(ctx context.Context, request []byte, sums []int64, maxima []int32) (int, error) {
	values := make([]float32, len(request)/4)
	if _, err := binary.Decode(request[1:], binary.NativeEndian, values); err != nil {
		return 0, err
	}
	coder := sparse.NewCoder(sparse.Basis{Channels: s.config.channels(), Functions: slices.Collect(slices.Chunk(values, len(values)/s.config.Filters))})
	var due [][]float32
	for i, lot := range s.lots {
		if (s.first+i)%lotTurns == int(request[0]) {
			due = append(due, lot)
		}
	}
	clear(sums)
	clear(maxima)
	var mu sync.Mutex
	parallel.Each(s.threads, len(due), func(_, i int) {
		tally := coder.Measure(due[i], s.config.Sparseness)
		mu.Lock()
		defer mu.Unlock()
		for j, sum := range tally {
			sums[j] += sum
		}
		if score := tally.Score(); !math.IsNaN(score) {
			maxima[0], maxima[1] = max(maxima[0], int32((1-score)*scoreUnit)), max(maxima[1], int32(score*scoreUnit))
		}
	})
	return len(due), context.Cause(ctx)
}
