package mpi

import (
	"time"

	"golang.org/x/sys/unix"
)

// A backoff spaces out the polls of a waiting rank. MPI's own waits spin,
// which takes a core from a worker whenever ranks outnumber cores.
type backoff struct {
	start time.Time
	// crowd is how many ranks share a processor.
	crowd int
}

// SetCrowd says how many ranks share each processor of this node. The more there are, the longer each sleeps.
func (w *World) SetCrowd(ranks int) { w.backoff.crowd = ranks }

func (b *backoff) reset() { b.start = time.Now() }

// pause sleeps for a small share of the wait so far, so that sleeping never adds much to it.
func (b *backoff) pause() {
	const spin, poll = 30 * time.Microsecond, 200 * time.Microsecond
	waited := time.Since(b.start)
	if waited < spin {
		return
	}
	longest := max(poll*time.Duration(max(b.crowd, 1)), min(waited/1000, 20*time.Millisecond))
	// time.Sleep would round up to a millisecond, and hand the thread over.
	timeout := unix.NsecToTimeval(int64(min(waited/16, longest)))
	_, _ = unix.Select(0, nil, nil, nil, &timeout) // an interruption only polls sooner
}
