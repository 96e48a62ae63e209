package mpi

import (
	"slices"
	"time"
)

// SetCrowd says how many ranks share each processor of this node. The more there are, the longer each sleeps.
func (w *World) SetCrowd(ranks int) { w.crowd = ranks }

// An operation is a collective and its size. Rounds repeat, so its next wait will be much like its last few.
type operation struct {
	name  string
	bytes int
}

func (w *World) recentWaits(o operation) *[4]time.Duration {
	if w.waits[o] == nil {
		w.waits[o] = new([4]time.Duration)
	}
	return w.waits[o]
}

// complete starts a non-blocking operation on about so many bytes, and waits for it.
// MPI's own waits spin, which takes a core from a worker whenever ranks outnumber cores.
func (w *World) complete(bytes int, name string, args ...uintptr) error {
	const (
		// An operation has several stages, and a poll may advance only one. So polls come in bursts.
		burst = 4
		// Much data moves in many pieces, each of which would wait for a sleeping rank. So a rank with a core of its own stays awake.
		muchData, awakeForMuch, awakeForLittle = 4096, 2 * time.Millisecond, 50 * time.Microsecond
		usualNap, longestNap                   = 150 * time.Microsecond, 20 * time.Millisecond
	)
	defer w.pinned.Unpin()
	done := make([]int32, 1)
	request, flag := pin(w, make([]uintptr, 1)), pin(w, done)
	if err := w.call(name, append(args, request)...); err != nil {
		return err
	}
	start, recent := time.Now(), w.recentWaits(operation{name, bytes})
	surely := min(slices.Min(recent[:])*3/4, longestNap)
	for polls := 1; ; polls++ {
		if err := w.call("MPI_Test", request, flag, w.lib.ignoreStatus); err != nil || done[0] != 0 {
			copy(recent[:], append(recent[1:], time.Since(start)))
			return err
		}
		switch waited := time.Since(start); {
		case polls%burst != 0:
		case w.crowd > 1 && bytes < muchData && surely-waited > usualNap:
			// Each poll takes a worker's core, and this wait has lately always been longer.
			nap(surely - waited)
		case waited < awakeForLittle, w.crowd == 1 && bytes >= muchData && waited < awakeForMuch:
			w.lib.call("sched_yield")
		default:
			// A small share of the wait so far never adds much to it.
			nap(min(waited/32, max(usualNap*time.Duration(w.crowd), min(waited/500, longestNap))))
		}
	}
}
