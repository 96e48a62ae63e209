package train

import (
	"context"
	"time"

	"percept-ga/internal/rundir"
)

// TimingFile is the name of the last call's Timing in a run folder.
const TimingFile = rundir.TimingFile

// A Timing says where the time of a call's generations went, in seconds. Its four parts add up to Work.Elapsed.
type Timing struct {
	// Master is rank 0's own work, and Workers the mean worker's.
	Master  float64 `json:"master"`
	Workers float64 `json:"workers"`
	// Waiting is what the slowest worker of each round took beyond the mean.
	Waiting float64 `json:"waiting"`
	// Communication is the rest: sending, reducing, and noticing that it is done.
	Communication float64 `json:"communication"`

	// Rounds counts the exchanges, and Bytes what one worker received and sent in them.
	Rounds int   `json:"rounds"`
	Bytes  int64 `json:"bytes"`
	// Pieces is the number of pieces into which a round's work divides.
	Pieces int `json:"pieces"`
	// Efforts has what each worker did.
	Efforts []Effort `json:"efforts"`
}

// An Effort is what one worker did.
type Effort struct {
	Seconds float64 `json:"seconds"`
	Threads int     `json:"threads"`
	// Pieces counts the crops, or the runs of cells, that it worked on.
	Pieces int64 `json:"pieces"`
}

// A stopwatch is an Evaluator that times its tallies.
type stopwatch struct {
	Evaluator
	inTallies, slowest time.Duration
	rounds             int
	bytes              int64
}

func (s *stopwatch) Tally(ctx context.Context, request []byte, sums []int64, maxima []int32) (time.Duration, error) {
	start := time.Now()
	slowest, err := s.Evaluator.Tally(ctx, request, sums, maxima)
	s.inTallies, s.slowest = s.inTallies+time.Since(start), s.slowest+slowest
	s.rounds, s.bytes = s.rounds+1, s.bytes+int64(len(request)+8*len(sums)+4*len(maxima))
	return slowest, err
}

// timing asks the workers what they did, and divides the elapsed time.
func (s *stopwatch) timing(ctx context.Context, elapsed time.Duration, pieces int) (Timing, error) {
	t := Timing{
		Master: (elapsed - s.inTallies).Seconds(), Communication: (s.inTallies - s.slowest).Seconds(),
		Rounds: s.rounds, Bytes: s.bytes, Pieces: pieces,
	}
	var err error
	t.Efforts, err = gather[Effort](context.WithoutCancel(ctx), s, request{Effort: true})
	for _, effort := range t.Efforts {
		t.Workers += effort.Seconds / float64(len(t.Efforts))
	}
	t.Waiting = max(s.slowest.Seconds()-t.Workers, 0)
	return t, err
}
