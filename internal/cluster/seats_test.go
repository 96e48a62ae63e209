package cluster

import (
	"slices"
	"testing"
)

func TestWorkersShareTheirNodesProcessors(t *testing.T) {
	on := func(host string, cpus ...int) Seat { return Seat{Host: host, CPUs: cpus, Quota: len(cpus)} }
	six := on("a", 0, 1, 2, 3, 4, 5)
	for name, c := range map[string]struct {
		workers []Seat
		want    []int
	}{
		"one worker takes all": {[]Seat{six}, []int{6}},
		"three share":          {[]Seat{six, six, six}, []int{2, 2, 2}},
		"bound to cores":       {[]Seat{on("a", 0), on("a", 1, 2)}, []int{1, 2}},
		"oversubscribed":       {[]Seat{on("a", 0), on("a", 0)}, []int{1, 1}},
		"a rank a node":        {[]Seat{six, on("b", 0, 1, 2, 3)}, []int{6, 4}},
		"in a container":       {[]Seat{{Host: "a", CPUs: six.CPUs, Quota: 2}, {Host: "a", CPUs: six.CPUs, Quota: 2}}, []int{1, 1}},
	} {
		seats := append([]Seat{six}, c.workers...)
		share(seats)
		if !slices.EqualFunc(seats[1:], c.want, func(s Seat, threads int) bool { return s.Threads == threads }) {
			t.Errorf("%s: got %+v, want threads %v", name, seats[1:], c.want)
		}
	}
}
