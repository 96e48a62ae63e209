package cluster

import (
	"cmp"
	"context"
	"errors"
	"time"
)

// A Master is rank 0's side of the protocol. Ranks 1 to N are workers 0 to N-1.
// A context that ends stops the next round, and never the one under way.
type Master struct {
	comm   Comm
	shares []int
	// broken is set once MPI itself has failed, and no further round can be made.
	broken error
}

// NewMaster returns the master of a job with at least 2 ranks.
func NewMaster(comm Comm, seats []Seat) *Master {
	m := &Master{comm: comm}
	for _, seat := range seats[1:] {
		m.shares = append(m.shares, seat.Share)
	}
	return m
}

// Shares has, for each worker, the proportion of the work that it should get.
func (m *Master) Shares() []int { return m.shares }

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
// It returns the time of the slowest worker.
func (m *Master) Tally(ctx context.Context, request []byte, sums []int64, maxima []int32) (time.Duration, error) {
	if err := context.Cause(ctx); err != nil {
		return 0, err
	}
	clear(sums)
	clear(maxima)
	var o outcome
	h := header{Round: roundTally, Sums: int64(len(sums)), Maxima: int64(len(maxima))}
	if _, _, m.broken = broadcast(m.comm, h, request); m.broken == nil {
		m.broken = reduce(m.comm, &o, sums, maxima)
	}
	if m.broken != nil || o[0] == 0 {
		return time.Duration(o[1]) * time.Microsecond, m.broken
	}
	_, err := m.gather(roundExplain, nil)
	return 0, cmp.Or(err, errors.New("a worker failed, and did not say why"))
}

// Stop lets the workers go. If it fails, the job must be aborted.
func (m *Master) Stop() error {
	if m.broken == nil {
		_, _, m.broken = broadcast(m.comm, header{Round: roundStop}, nil)
	}
	return m.broken
}
