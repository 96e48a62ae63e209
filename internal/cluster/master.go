package cluster

import (
	"context"
	"errors"
)

// A Master is rank 0's side of the protocol. Ranks 1 to N are workers 0 to N-1.
// A context that ends stops the next round, and never the one under way.
type Master struct {
	comm Comm
	// broken is set once MPI itself has failed, and no further round can be made.
	broken error
}

// NewMaster returns the master of a job with at least 2 ranks.
func NewMaster(comm Comm) *Master { return &Master{comm: comm} }

// Workers returns their number.
func (m *Master) Workers() int { return m.comm.Size() - 1 }

// Ask returns each worker's answer to a request, or the error of the first that failed.
func (m *Master) Ask(ctx context.Context, request []byte) ([][]byte, error) {
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	return m.gather(roundAnswer, request)
}

func (m *Master) gather(round int64, request []byte) ([][]byte, error) {
	var replies [][]byte
	if _, _, m.broken = broadcast(m.comm, header{Round: round}, request); m.broken == nil {
		replies, m.broken = m.comm.Gather(nil)
	}
	if m.broken != nil {
		return nil, m.broken
	}
	answers := replies[1:]
	for i, reply := range answers {
		var err error
		if answers[i], err = unseal(reply); err != nil {
			return nil, err
		}
	}
	return answers, nil
}

// Tally sets sums to the total of the workers' sums, and maxima to the greatest of theirs and 0.
func (m *Master) Tally(ctx context.Context, request []byte, sums []int64, maxima []int32) error {
	if err := context.Cause(ctx); err != nil {
		return err
	}
	h := header{Round: roundTally, Sums: int64(len(sums)), Maxima: int64(len(maxima))}
	clear(sums)
	clear(maxima)
	failed := false
	if _, _, m.broken = broadcast(m.comm, h, request); m.broken == nil {
		failed, m.broken = reduce(m.comm, false, sums, maxima)
	}
	if m.broken != nil || !failed {
		return m.broken
	}
	if _, err := m.gather(roundExplain, nil); err != nil {
		return err
	}
	return errors.New("a worker failed, and did not say why")
}

// Stop lets the workers go. If it fails, the job must be aborted.
func (m *Master) Stop() error {
	if m.broken == nil {
		_, _, m.broken = broadcast(m.comm, header{Round: roundStop}, nil)
	}
	return m.broken
}
