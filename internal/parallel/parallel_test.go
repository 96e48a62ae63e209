package parallel

import (
	"fmt"
	"slices"
	"testing"
)

func TestEachDoesEveryJobOnce(t *testing.T) {
	done := make([]int, 1000)
	Each(7, len(done), func(_, job int) { done[job]++ })
	if slices.Min(done) != 1 || slices.Max(done) != 1 {
		t.Fatalf("jobs ran between %d and %d times", slices.Min(done), slices.Max(done))
	}
}

func TestTryReturnsTheLowestFailure(t *testing.T) {
	laterFailed := make(chan struct{})
	err := Try(2, 2, func(_, job int) error {
		if job == 0 {
			<-laterFailed
		} else {
			defer close(laterFailed)
		}
		return fmt.Errorf("job %d", job)
	})
	if err == nil || err.Error() != "job 0" {
		t.Fatalf("got %v, want job 0", err)
	}
}
