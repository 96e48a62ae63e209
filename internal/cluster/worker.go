package cluster

import (
	"context"
	"math"
	"time"
)

// Serve does the master's requests until it says stop. A worker's own errors
// go to the master, so Serve fails only if MPI does, and then the job must be aborted.
func Serve(comm Comm, worker Worker) error {
	ctx := context.Background()
	var (
		request []byte
		sums    []int64
		maxima  []int32
		failure error
	)
	for {
		h, received, err := broadcast(comm, header{}, request)
		if request = received; err != nil {
			return err
		}
		switch h.Round {
		case roundAnswer:
			_, err = comm.Gather(seal(worker.Answer(ctx, request)))
		case roundTally:
			sums, maxima = zeroed(sums, h.Sums), zeroed(maxima, h.Maxima)
			start, o := time.Now(), outcome{}
			if failure = worker.Tally(ctx, request, sums, maxima); failure != nil {
				o[0] = 1
			}
			o[1] = int32(min(time.Since(start).Microseconds(), math.MaxInt32))
			err = reduce(comm, &o, sums, maxima)
		case roundExplain:
			_, err = comm.Gather(seal(nil, failure))
		case roundStop:
			return nil
		}
		if err != nil {
			return err
		}
	}
}
