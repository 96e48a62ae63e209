package train

import (
	"context"
	"errors"
	"fmt"
	"time"

	"percept-ga/dataset"
	"percept-ga/internal/kernel"
	"percept-ga/internal/parallel"
	"percept-ga/layered"
	"percept-ga/percept"
)

// A Worker holds one shard of the images, and scores on it what the master sends.
type Worker struct {
	index, threads int

	job    job
	shard  shard
	effort Effort
}

// A shard is the part of a method that runs on each worker.
type shard interface {
	// tally returns how many pieces of work it did.
	tally(ctx context.Context, request []byte, sums []int64, maxima []int32) (pieces int, err error)
}

// NewWorker returns worker number index, from 0. Zero threads is one on each processor.
func NewWorker(index, threads int) *Worker {
	return &Worker{index: index, threads: parallel.Threads(threads)}
}

// A job is what every worker needs to know of a run.
type job struct {
	Config Config
	Set    *dataset.Set
	// Digests has the master's digest of each sample.
	Digests []string
	Shares  []int
	// Kernel names the kernel that every worker must use, or is empty.
	Kernel string
	// Decode has the survey read whole images, for a set that is not loaded before training.
	Decode bool
}

// A request has one field set. Scoring is too frequent for it, and goes through Tally.
type request struct {
	Survey                 *job
	LoadClassic            *classicLoad
	Census, LoadLayered    *layeredLoad
	DrawExamples, TryBlurs *cueLoad
	LoadSparse             *sparseLoad
	TryCuts                *cutLoad
	Effort                 bool
}

// Answer does a request that came through Evaluator.Ask.
func (w *Worker) Answer(ctx context.Context, encoded []byte) ([]byte, error) {
	var r request
	if err := decode(encoded, &r); err != nil {
		return nil, err
	}
	w.shard = nil
	switch {
	case r.Survey != nil:
		if w.job = *r.Survey; w.job.Kernel != "" {
			if err := kernel.Use(w.job.Kernel); err != nil {
				return nil, fmt.Errorf("worker %d: %w", w.index+1, err)
			}
		}
		return answerShare(ctx, w, len(w.job.Set.Samples), w.examine)
	case r.Effort:
		return encode([]Effort{w.effort})
	case r.Census != nil:
		return answerShare(ctx, w, len(r.Census.Images), func(i int) (layered.Census, error) { return w.takeCensus(r.Census.Images[i]) })
	case r.DrawExamples != nil:
		return answerShare(ctx, w, len(r.DrawExamples.Images), func(i int) ([][]percept.Example, error) { return w.drawExamples(r.DrawExamples, i) })
	case r.TryBlurs != nil:
		return answerShare(ctx, w, len(r.TryBlurs.Images), func(i int) ([][]percept.Tally, error) { return w.tryBlurs(r.TryBlurs, i) })
	case r.TryCuts != nil:
		return w.tryCuts(ctx, r.TryCuts)
	case r.LoadLayered != nil:
		return nil, w.loadLayered(ctx, *r.LoadLayered)
	case r.LoadSparse != nil:
		return w.loadSparse(ctx, *r.LoadSparse)
	case r.LoadClassic != nil:
		return nil, w.loadClassic(ctx, *r.LoadClassic)
	}
	return nil, errors.New("a worker got a request that it does not know; run one version of percept-ga on every rank")
}

// Tally does a request that came through Evaluator.Tally.
func (w *Worker) Tally(ctx context.Context, request []byte, sums []int64, maxima []int32) error {
	start := time.Now()
	pieces, err := w.shard.tally(ctx, request, sums, maxima)
	w.effort = Effort{Seconds: w.effort.Seconds + time.Since(start).Seconds(), Threads: w.threadCount(), Pieces: w.effort.Pieces + int64(pieces)}
	return err
}

// threadCount is the worker's share of the processors, or fewer if the run asks for fewer.
func (w *Worker) threadCount() int {
	return min(w.threads, parallel.Threads(w.job.Config.Threads))
}

// answerShare answers for the worker's run of a list. Runs are in order, so
// the first error is the same for any number of workers.
func answerShare[Answer any](ctx context.Context, w *Worker, length int, answer func(i int) (Answer, error)) ([]byte, error) {
	cuts := parallel.Cuts(int64(length), w.job.Shares)
	first, answers := int(cuts[w.index]), make([]Answer, cuts[w.index+1]-cuts[w.index])
	err := parallel.Try(w.threadCount(), len(answers), func(_, i int) (err error) {
		if answers[i], err = answer(first + i); err != nil {
			return err
		}
		return context.Cause(ctx)
	})
	if err != nil {
		return nil, err
	}
	return encode(answers)
}
