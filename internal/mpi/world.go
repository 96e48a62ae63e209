package mpi

import (
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"
	"unsafe"
)

// A World is all the ranks of a job. Its collectives have rank 0 as their
// root. Only the goroutine that called Join may use it.
type World struct {
	lib        *library
	rank, size int
	// pinned holds the memory that MPI knows of, until the operation ends.
	pinned runtime.Pinner
	crowd  int
	waits  map[operation]*[4]time.Duration
	pulse  *pulse
	// turn lets the pulse call MPI between the other calls.
	turn sync.Mutex
}

// Join starts MPI, and locks the calling goroutine to its thread.
func (l Launch) Join() (*World, error) {
	if l.libraries == nil {
		return nil, l.notJoined()
	}
	runtime.LockOSThread()
	defer keepSignals()()
	lib, err := load(l.libraries)
	if err != nil {
		return nil, err
	}
	const threadSerialized = 2
	w := &World{lib: lib, waits: map[operation]*[4]time.Duration{}}
	defer w.pinned.Unpin()
	provided, rank, size := make([]int32, 1), make([]int32, 1), make([]int32, 1)
	if w.raw("MPI_Init_thread", 0, 0, threadSerialized, pin(w, provided)) != 0 {
		return nil, l.notJoined()
	}
	w.raw("MPI_Comm_set_errhandler", lib.world, lib.errorsReturn)
	w.raw("MPI_Comm_rank", lib.world, pin(w, rank))
	w.raw("MPI_Comm_size", lib.world, pin(w, size))
	if w.rank, w.size = int(rank[0]), int(size[0]); w.size < max(l.Size, 1) {
		w.raw("MPI_Finalize")
		return nil, l.notJoined()
	}
	if provided[0] < threadSerialized {
		return nil, errors.New("this MPI library takes calls from one thread only, and the heartbeat needs a second; load one with MPI_THREAD_SERIALIZED")
	}
	return w, nil
}

// Rank returns this process's number.
func (w *World) Rank() int { return w.rank }

// Size returns the number of ranks.
func (w *World) Size() int { return w.size }

// Leave ends MPI. Every rank must call it.
func (w *World) Leave() error {
	if w.pulse != nil {
		w.pulse.stop()
	}
	if w.lib.isMPICH {
		// Over TCP, MPICH hangs if one rank finalizes while another still polls:
		// the first is answered, and leaves before it has answered in turn.
		time.Sleep(50 * time.Millisecond)
	}
	return w.call("MPI_Finalize")
}

// Broadcast copies rank 0's data to every rank's, which has the same length.
func (w *World) Broadcast(data []byte) error {
	return w.complete(len(data), "MPI_Ibcast", pin(w, data), uintptr(len(data)), w.lib.bytes, 0, w.lib.world)
}

// Sum adds every rank's values into rank 0's.
func (w *World) Sum(values []int64) error {
	return w.reduce(pin(w, values), len(values), w.lib.int64s, w.lib.sum)
}

// Max raises rank 0's values to the greatest of any rank's.
func (w *World) Max(values []int32) error {
	return w.reduce(pin(w, values), len(values), w.lib.int32s, w.lib.max)
}

func (w *World) reduce(values uintptr, count int, kind, operation uintptr) error {
	send, receive := values, uintptr(0)
	if w.rank == 0 {
		send, receive = w.lib.inPlace, values
	}
	return w.complete(4*count, "MPI_Ireduce", send, receive, uintptr(count), kind, operation, 0, w.lib.world)
}

// Gather returns every rank's data to rank 0, and nothing to the others.
func (w *World) Gather(data []byte) ([][]byte, error) {
	lengths, starts := make([]int32, w.size), make([]int32, w.size)
	err := w.complete(4, "MPI_Igather", pin(w, []int32{int32(len(data))}), 1, w.lib.int32s, pin(w, lengths), 1, w.lib.int32s, 0, w.lib.world)
	if err != nil {
		return nil, err
	}
	total := 0
	for rank, length := range lengths {
		starts[rank], total = int32(total), total+int(length)
	}
	all := make([]byte, total)
	err = w.complete(len(data), "MPI_Igatherv", pin(w, data), uintptr(len(data)), w.lib.bytes,
		pin(w, all), pin(w, lengths), pin(w, starts), w.lib.bytes, 0, w.lib.world)
	if err != nil || w.rank != 0 {
		return nil, err
	}
	parts := make([][]byte, w.size)
	for rank := range parts {
		parts[rank] = all[starts[rank]:][:lengths[rank]]
	}
	return parts, nil
}

func (w *World) call(name string, args ...uintptr) error {
	code := w.raw(name, args...)
	if code == 0 {
		return nil
	}
	defer w.pinned.Unpin()
	message, length := make([]byte, 4096), make([]int32, 1)
	w.raw("MPI_Error_string", uintptr(code), pin(w, message), pin(w, length))
	return fmt.Errorf("%s failed on rank %d: %s", name, w.rank, message[:length[0]])
}

func (w *World) raw(name string, args ...uintptr) int32 {
	w.turn.Lock()
	defer w.turn.Unlock()
	return w.lib.call(name, args...)
}

// pin returns the address of a slice, which stays valid until w.pinned is released.
func pin[T any](w *World, values []T) uintptr {
	if len(values) == 0 {
		values = make([]T, 1) // MPICH refuses two buffers at one address, even empty ones
	}
	w.pinned.Pin(&values[0])
	return uintptr(unsafe.Pointer(&values[0]))
}
