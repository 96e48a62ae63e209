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
	Allotment
}

// An Allotment is what rank 0 decides for a seat.
type Allotment struct {
	// Threads is the rank's fair share of its processors.
	Threads int
	// Crowd is how many ranks there are to each of them, rounded up.
	Crowd int
	// Share is a worker's proportion of the work, and Bound the one processor that it is to keep to, if any.
	Share int
	Bound []int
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
	seats, allotments := make([]Seat, comm.Size()), make([]Allotment, comm.Size())
	for rank, report := range reports {
		if err := json.Unmarshal(report, &seats[rank]); err != nil {
			return nil, err
		}
	}
	share(seats)
	bind(seats[1:])
	for rank, seat := range seats {
		allotments[rank] = seat.Allotment
	}
	encoded, err := json.Marshal(allotments)
	if err == nil {
		_, encoded, err = broadcast(comm, header{}, encoded)
	}
	if err == nil {
		err = json.Unmarshal(encoded, &allotments)
	}
	seats[comm.Rank()].Allotment = allotments[comm.Rank()]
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

// bind deals workers that outnumber their processors out among them, and gives
// each processor an equal share of the work. A round can be over in a few
// milliseconds, too soon for the system to even out three workers on two cores.
func bind(workers []Seat) {
	const whole = 5040 // few numbers fail to divide it
	groups := map[string][]*Seat{}
	for i := range workers {
		seat := &workers[i]
		if seat.Share = whole; len(seat.CPUs) > 0 && seat.Quota >= len(seat.CPUs) {
			key := fmt.Sprint(seat.Host, seat.CPUs)
			groups[key] = append(groups[key], seat)
		}
	}
	for _, group := range groups {
		cpus := group[0].CPUs
		if len(group) <= len(cpus) {
			continue
		}
		// Neighbors go together. A broadcast passes from one to the next, and would otherwise wait for a busy core.
		for i := range cpus {
			mates := group[i*len(group)/len(cpus) : (i+1)*len(group)/len(cpus)]
			for _, seat := range mates {
				seat.Share, seat.Bound = max(whole/len(mates), 1), cpus[i:i+1]
			}
		}
	}
}

// Take keeps the calling thread to the processor that the seat is bound to, if any.
func (s Seat) Take() {
	for _, id := range s.Bound {
		keepTo(id)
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
