package train

import (
	"bytes"
	"context"
	"encoding/gob"
	"time"
)

// An Evaluator passes each request to all its Workers.
type Evaluator interface {
	// Shares has, for each worker, the proportion of the work that it should get.
	Shares() []int
	// Ask returns each worker's answer, or the error of the first that failed.
	Ask(ctx context.Context, request []byte) ([][]byte, error)
	// Tally sets sums to the total of the workers' sums, and maxima to the greatest of theirs.
	// It returns the time of the slowest worker.
	Tally(ctx context.Context, request []byte, sums []int64, maxima []int32) (time.Duration, error)
}

// local is the Evaluator whose one worker is in this process.
type local struct{ *Worker }

func (local) Shares() []int { return []int{1} }

func (l local) Ask(ctx context.Context, request []byte) ([][]byte, error) {
	answer, err := l.Answer(ctx, request)
	return [][]byte{answer}, err
}

func (l local) Tally(ctx context.Context, request []byte, sums []int64, maxima []int32) (time.Duration, error) {
	start := time.Now()
	err := l.Worker.Tally(ctx, request, sums, maxima)
	return time.Since(start), err
}

// gather joins what the workers' answerShare returned.
func gather[Answer any](ctx context.Context, workers Evaluator, r request) (all []Answer, err error) {
	shares, err := ask(ctx, workers, r)
	for i := 0; err == nil && i < len(shares); i++ {
		var share []Answer
		err = decode(shares[i], &share)
		all = append(all, share...)
	}
	return all, err
}

func ask(ctx context.Context, workers Evaluator, r request) ([][]byte, error) {
	encoded, err := encode(r)
	if err != nil {
		return nil, err
	}
	return workers.Ask(ctx, encoded)
}

func encode(value any) ([]byte, error) {
	var buffer bytes.Buffer
	err := gob.NewEncoder(&buffer).Encode(value)
	return buffer.Bytes(), err
}

func decode(encoded []byte, value any) error {
	return gob.NewDecoder(bytes.NewReader(encoded)).Decode(value)
}
