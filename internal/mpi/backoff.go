package mpi

import (
	"time"

	"golang.org/x/sys/unix"
)

// A backoff spaces out the polls of a waiting rank. MPI's own waits spin,
// which takes a core from a worker whenever ranks outnumber cores.
type backoff struct {
	start time.Time
	polls int
	// crowd is how many ranks share a processor.
	crowd int
}

// SetCrowd says how many ranks share each processor of this node. The more there are, the longer each sleeps.
func (w *World) SetCrowd(ranks int) { w.backoff.crowd = ranks }

func (b *backoff) reset() { b.start, b.polls = time.Now(), 0 }

// pause sleeps for a small share of the wait so far, so that sleeping never adds much to it.
func (b *backoff) pause() {
	// An operation has several stages, and a poll may advance only one. So polls come in bursts.
	const spin, burst, longest = 100 * time.Microsecond, 8, 100 * time.Microsecond
	waited := time.Since(b.start)
	if b.polls++; waited < spin || b.polls%burst != 0 {
		return
	}
	nap := min(waited/32, max(longest*time.Duration(b.crowd), min(waited/500, 20*time.Millisecond)))
	// time.Sleep would round up to a millisecond, and hand the thread over.
	timeout := unix.NsecToTimeval(int64(nap))
	_, _ = unix.Select(0, nil, nil, nil, &timeout) // an interruption only polls sooner
}
