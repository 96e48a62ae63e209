package cluster

import (
	"maps"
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

func TestEveryProcessorOfACrowdedNodeGetsAnEqualShare(t *testing.T) {
	for workers := 1; workers <= 12; workers++ {
		seats := slices.Repeat([]Seat{{Host: "a", CPUs: []int{4, 5, 7}, Quota: 3}}, workers)
		seats = append(seats, Seat{Host: "b", CPUs: []int{0}, Quota: 1})
		bind(seats)
		loads, alone := map[int]int{}, seats[workers]
		for _, seat := range seats[:workers] {
			for _, id := range seat.Bound {
				loads[id] += seat.Share
			}
		}
		want := map[int]int{4: alone.Share, 5: alone.Share, 7: alone.Share}
		if workers <= 3 {
			clear(want)
		}
		if !maps.Equal(loads, want) || alone.Bound != nil {
			t.Errorf("%d workers: the processors' loads are %v, want %v", workers, loads, want)
		}
	}
}
