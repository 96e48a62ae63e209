// Package parallel spreads numbered jobs over threads.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Threads returns how many threads to use when asked for that many. Zero asks
// for all, and there are never more than the process has processors.
func Threads(asked int) int {
	if available := runtime.GOMAXPROCS(0); asked <= 0 || asked > available {
		return available
	}
	return asked
}

// Each calls do for each job in [0, jobs), in order of starting, on the given
// number of threads. The thread's number lets do reuse a workspace.
func Each(threads, jobs int, do func(thread, job int)) {
	var next atomic.Int64
	work := func(thread int) {
		for job := int(next.Add(1) - 1); job < jobs; job = int(next.Add(1) - 1) {
			do(thread, job)
		}
	}
	var others sync.WaitGroup
	for thread := 1; thread < min(threads, jobs); thread++ {
		others.Go(func() { work(thread) })
	}
	work(0)
	others.Wait()
}

// Try is Each for jobs that can fail. It passes over the jobs after a failed
// one, and returns the error of the lowest job, whatever the timing.
func Try(threads, jobs int, do func(thread, job int) error) error {
	var mu sync.Mutex
	var failure error
	failed := jobs
	Each(threads, jobs, func(thread, job int) {
		mu.Lock()
		needless := job > failed
		mu.Unlock()
		if needless {
			return
		}
		if err := do(thread, job); err != nil {
			mu.Lock()
			defer mu.Unlock()
			if job < failed {
				failed, failure = job, err
			}
		}
	})
	return failure
}
