// Package cluster carries the master's requests to the workers, and their
// answers back. It knows nothing of what they mean.
//
// Every round starts with a broadcast header, and then the request. It ends
// with a gather of answers or with reductions. A worker that fails still
// finishes the round, so no rank is left waiting.
package cluster

import (
	"context"
	"encoding/binary"
	"errors"
)

// Comm is the part of MPI that the protocol needs. Rank 0 is the root of every call.
type Comm interface {
	Rank() int
	Size() int
	Broadcast(data []byte) error
	Gather(data []byte) ([][]byte, error)
	Sum(values []int64) error
	Max(values []int32) error
}

// A Worker does one rank's share of each request.
type Worker interface {
	Answer(ctx context.Context, request []byte) ([]byte, error)
	Tally(ctx context.Context, request []byte, sums []int64, maxima []int32) error
}

const (
	roundAnswer = iota
	roundTally
	roundExplain // why the last tally failed
	roundStop
)

type header struct{ Round, RequestBytes, Sums, Maxima int64 }

// broadcast sends rank 0's header and request to the others, which pass in a buffer to reuse.
func broadcast(comm Comm, h header, request []byte) (header, []byte, error) {
	h.RequestBytes = int64(len(request))
	encoded, err := binary.Append(nil, binary.LittleEndian, h)
	if err == nil {
		err = comm.Broadcast(encoded)
	}
	if err == nil {
		_, err = binary.Decode(encoded, binary.LittleEndian, &h)
	}
	if err != nil || h.RequestBytes == 0 {
		return h, request[:0], err
	}
	if comm.Rank() > 0 {
		request = zeroed(request, h.RequestBytes)
	}
	return h, request, comm.Broadcast(request)
}

// An outcome says whether a worker failed, and how many microseconds it took. Reduced, it speaks of any, and of the slowest.
type outcome [2]int32

// reduce combines every rank's outcome and values into rank 0's.
//
// The outcome goes first. The long wait for it is spent asleep, and the values,
// which may take many polls to move, then find every rank awake.
func reduce(comm Comm, o *outcome, sums []int64, maxima []int32) error {
	err := comm.Max(o[:])
	if err == nil && len(sums) > 0 {
		err = comm.Sum(sums)
	}
	if err == nil && len(maxima) > 0 {
		err = comm.Max(maxima)
	}
	return err
}

func zeroed[T any](buffer []T, length int64) []T { return append(buffer[:0], make([]T, length)...) }

// A reply is an answer or an error's text, and then a byte that says which.
func seal(answer []byte, err error) []byte {
	if err != nil {
		return append([]byte(err.Error()), 1)
	}
	return append(answer, 0)
}

func unseal(reply []byte) ([]byte, error) {
	last := len(reply) - 1
	if reply[last] == 1 {
		return nil, errors.New(string(reply[:last]))
	}
	return reply[:last], nil
}
