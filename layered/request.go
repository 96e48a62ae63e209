package layered

import (
	"context"
	"encoding/binary"
	"unsafe"
)

// A TallyFunc passes a request to every Shard, and sets sums to the total of theirs.
type TallyFunc func(ctx context.Context, request []byte, sums []int64) error

// The questions that a Master asks.
const (
	askColors = iota
	askGradient
	askMoments
	askWindows
	askFit
)

// A request is followed by the network's parameters, where it needs them.
type request struct {
	Question, Step, Class int64
	// Crops is how many to draw, and the question is about the layers from First to End-1.
	Crops, First, End int64
	Mean, Spread      [3]float32
	Fits              fits
}

func (r request) colors(channels int) Colors {
	return Colors{Mean: r.Mean[:channels], Spread: r.Spread[:channels]}
}

func (m *Master) ask(ctx context.Context, r request, parameters []float32, sums []int64) (err error) {
	copy(r.Mean[:], m.colors.Mean)
	copy(r.Spread[:], m.colors.Spread)
	if m.request, err = binary.Append(m.request[:0], binary.NativeEndian, r); err != nil {
		return err
	}
	m.request = append(m.request, bytesOf(parameters)...)
	return m.tally(ctx, m.request, sums)
}

func decodeRequest(encoded []byte, parameters []float32) (r request, err error) {
	n, err := binary.Decode(encoded, binary.NativeEndian, &r)
	copy(bytesOf(parameters), encoded[n:])
	return r, err
}

func bytesOf(values []float32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), 4*len(values))
}
