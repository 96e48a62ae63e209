package cluster

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"runtime"
)

// A Seat is where a rank runs, and what it may use there.
type Seat struct {
	Host string
	// Build names the program's version and processor family.
	Build string
	// CPUs lists the processors that the launcher lets the rank use, and Quota
	// is how many of them a container's limit lets it keep busy.
	CPUs  []int
	Quota int
	// Threads is the rank's fair share of them.
	Threads int
	// Crowd is how many ranks there are to each of them, rounded up.
	Crowd int
}

// Seats tells rank 0 where every rank runs, and each rank its own share, so
// that a node's workers never start more threads than it has processors.
// Rank 0 gets every seat. The others get their own, in its place.
func Seats(comm Comm, build string) ([]Seat, error) {
	host, _ := os.Hostname() // nameless hosts count as one, which errs toward fewer threads
	own, err := json.Marshal(Seat{Host: host, Build: build, CPUs: usableCPUs(), Quota: runtime.GOMAXPROCS(0)})
	if err != nil {
		return nil, err
	}
	reports, err := comm.Gather(own)
	if err != nil {
		return nil, err
	}
	seats, shares := make([]Seat, comm.Size()), make([][2]int, comm.Size())
	for rank, report := range reports {
		if err := json.Unmarshal(report, &seats[rank]); err != nil {
			return nil, err
		}
	}
	share(seats)
	for rank, seat := range seats {
		shares[rank] = [2]int{seat.Threads, seat.Crowd}
	}
	encoded, err := json.Marshal(shares)
	if err == nil {
		_, encoded, err = broadcast(comm, header{}, encoded)
	}
	if err == nil {
		err = json.Unmarshal(encoded, &shares)
	}
	seats[comm.Rank()].Threads, seats[comm.Rank()].Crowd = shares[comm.Rank()][0], shares[comm.Rank()][1]
	return seats, err
}

// share divides each processor among the workers that may use it. The master
// mostly sleeps, so it takes no part.
func share(seats []Seat) {
	type processor struct {
		host string
		id   int
	}
	workers, ranks := map[processor]float64{}, map[processor]float64{}
	for rank, seat := range seats {
		for _, id := range seat.CPUs {
			workers[processor{seat.Host, id}] += float64(min(rank, 1))
			ranks[processor{seat.Host, id}]++
		}
	}
	for rank, seat := range seats {
		const slack = 1e-6 // so that thirds add up to one
		fair, crowd, usable := slack, -slack, float64(max(len(seat.CPUs), 1))
		for _, id := range seat.CPUs {
			fair += 1 / max(workers[processor{seat.Host, id}], 1)
			crowd += ranks[processor{seat.Host, id}] / usable / float64(seat.Quota)
		}
		seats[rank].Threads = max(1, int(fair*float64(seat.Quota)/usable))
		seats[rank].Crowd = max(1, int(math.Ceil(crowd)))
	}
}

// SameBuild returns an error if any rank runs another build than rank 0.
func SameBuild(seats []Seat) error {
	for rank, seat := range seats {
		if seat.Build != seats[0].Build {
			return fmt.Errorf("rank %d on %s runs version %s, and rank 0 runs %s; install one build for every node", rank, seat.Host, seat.Build, seats[0].Build)
		}
	}
	return nil
}

// Like reports whether two ranks have one host, and as much to use there.
func (s Seat) Like(other Seat) bool {
	return s.Host == other.Host && len(s.CPUs) == len(other.CPUs) && s.Threads == other.Threads
}
