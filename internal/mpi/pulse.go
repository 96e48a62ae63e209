package mpi

import (
	"fmt"
	"runtime"
	"time"
	"unsafe"
)

// beatsPerTimeout is how many beats a rank may miss. Beats are counted, and not
// seconds, so a job that is suspended whole does not time out when it wakes.
const beatsPerTimeout = 10

// A pulse tells a rank that is busy from one that is gone. Rank 0 and each other
// rank send one another a word at every beat, whatever else they are doing.
type pulse struct {
	world  *World
	links  []link
	pinned runtime.Pinner
	// leaving is closed when this rank is to say goodbye, and ended once all its peers have.
	leaving, ended chan struct{}
}

// A link is the exchange with one peer. MPI holds the addresses of its fields.
type link struct {
	peer, missed            int
	sending, receiving      uintptr // requests
	sent, received, done    int32
	awaited, saidBye, heard bool
}

const goodbye = 1

// Watch calls lost, which must not return, if a peer is silent for the timeout.
// Rank 0 speaks for the job, so the others are more patient.
func (w *World) Watch(timeout time.Duration, lost func(peer int, silent time.Duration)) {
	p := &pulse{world: w, links: []link{{peer: 0}}, leaving: make(chan struct{}), ended: make(chan struct{})}
	if w.rank == 0 {
		p.links = make([]link, w.size-1)
		for i := range p.links {
			p.links[i].peer = i + 1
		}
	}
	p.pinned.Pin(&p.links[0])
	w.pulse = p
	go p.run(timeout/beatsPerTimeout, beatsPerTimeout*(1+min(w.rank, 2)), lost)
}

func (p *pulse) run(beat time.Duration, patience int, lost func(int, time.Duration)) {
	defer close(p.ended)
	defer p.pinned.Unpin()
	ticks := time.NewTicker(beat)
	defer ticks.Stop()
	wake, leaving := p.leaving, false
	var hurry <-chan time.Time
	for open := true; open; {
		isBeat := false
		select {
		case <-ticks.C:
			isBeat = true
		case <-wake:
			wake, leaving = nil, true
		case <-hurry:
		}
		open = false
		for i := range p.links {
			l := &p.links[i]
			if isBeat && (!l.heard || leaving) {
				l.missed++
			}
			if p.exchange(l, leaving) {
				continue
			}
			if open = true; l.missed > patience {
				lost(l.peer, beat*time.Duration(patience))
			}
		}
		if leaving {
			hurry = time.After(time.Millisecond)
		}
	}
}

// exchange takes what has come from a peer, and sends it a word. It reports
// whether both have said goodbye, after which nothing is under way for MPI to wait on.
func (p *pulse) exchange(l *link, leaving bool) (closed bool) {
	w := p.world
	start := func(name string, word *int32, request *uintptr) {
		w.raw(name, uintptr(unsafe.Pointer(word)), 1, w.lib.int32s, uintptr(l.peer), 0, w.lib.world, uintptr(unsafe.Pointer(request)))
	}
	// A request that has failed never finishes, and its peer is lost in due course.
	finished := func(request *uintptr) bool {
		return *request == 0 || w.raw("MPI_Test", uintptr(unsafe.Pointer(request)), uintptr(unsafe.Pointer(&l.done)), w.lib.ignoreStatus) == 0 && l.done != 0
	}
	for !l.heard {
		if !l.awaited {
			start("MPI_Irecv", &l.received, &l.receiving)
		}
		if l.awaited = !finished(&l.receiving); l.awaited {
			break
		}
		l.missed, l.heard = 0, l.received == goodbye
	}
	if !finished(&l.sending) {
		return false
	}
	if l.saidBye {
		return l.heard
	}
	if l.saidBye = leaving; leaving {
		l.sent = goodbye
	}
	start("MPI_Isend", &l.sent, &l.sending)
	return false
}

// stop says goodbye, and waits for every peer's.
func (p *pulse) stop() {
	close(p.leaving)
	<-p.ended
}

// TimeoutVariable names the environment variable that sets how long a rank may be silent.
const TimeoutVariable = "PERCEPT_GA_TIMEOUT"

// ParseTimeout reads the value of TimeoutVariable.
func ParseTimeout(text string) (time.Duration, error) {
	if text == "" {
		return 30 * time.Second, nil
	}
	timeout, err := time.ParseDuration(text)
	if err != nil || timeout < time.Second {
		return 0, fmt.Errorf("%s is %q; give a time of a second or more, such as 90s or 5m", TimeoutVariable, text)
	}
	return timeout, nil
}
