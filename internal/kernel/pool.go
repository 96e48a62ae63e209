package kernel

import (
	"crypto/subtle"
	"slices"
	"unsafe"

	"percept-ga/internal/kernel/layout"
)

// A poolFunc correlates, rectifies and pools one panel for whole groups of filters.
type poolFunc func(dst []int32, panel []byte, weights []int8, outputs []output, channels int)

// An output says what to add to each response of a filter, and where in dst its cells go.
type output = struct{ bias, start int32 }

// Filters is a list of ternary Haar filters in the order that kernels read:
// by group, by tap, by filter. The last filter repeats to fill its group.
type Filters struct {
	channels, count int
	weights         []int8
	sums, starts    []int32
}

// Reset empties the list, for filters of the given number of channels.
func (f *Filters) Reset(channels int) {
	*f = Filters{channels: channels, weights: f.weights[:0], sums: f.sums[:0], starts: f.starts[:0]}
}

// Len returns the number of filters added.
func (f *Filters) Len() int { return f.count }

// Add appends a filter, whose weights go by channel and row, and whose map begins at start.
func (f *Filters) Add(weights []int8, start int) {
	size := f.channels * layout.Side * layout.Side
	first := f.count % layout.Group
	if first == 0 {
		f.weights = append(f.weights, make([]int8, layout.Group*size)...)
	}
	var sum int32
	for _, w := range weights[:size] {
		sum += int32(w)
	}
	f.sums, f.starts = f.sums[:f.count], f.starts[:f.count]
	group := f.weights[len(f.weights)-layout.Group*size:]
	for member := first; member < layout.Group; member++ {
		for i := 0; i < size; i += layout.Quad {
			*(*[layout.Quad]int8)(group[i*layout.Group+member*layout.Quad:]) = [layout.Quad]int8(weights[i:])
		}
		f.sums, f.starts = append(f.sums, sum), append(f.starts, int32(start))
	}
	f.count++
}

// A Pooler is one thread's workspace for turning pixels into pooled maps.
type Pooler struct {
	*Kernel
	// panel is for the caller to fill with Spread, in the order of package layout.
	panel    []byte
	pool     poolFunc
	signBits []byte
	filters  *Filters
	outputs  []output
	reach    int
}

// NewPooler returns a workspace on the active kernel. It rectifies by the
// absolute value, or else by dropping negative responses.
func NewPooler(channels int, absolute bool) *Pooler {
	k := Active()
	p := &Pooler{Kernel: k, panel: aligned(channels * layout.ChannelVectors * k.Lanes * layout.Quad), pool: k.halfWave}
	if absolute {
		p.pool = k.absolute
	}
	if k.signed {
		p.signBits = slices.Repeat([]byte{0x80}, len(p.panel))
	}
	return p
}

// Begin readies one or more filters for an image whose mean is to be taken off its pixels.
func (p *Pooler) Begin(filters *Filters, mean uint8) {
	if filters.channels*layout.ChannelVectors*p.Lanes*layout.Quad != len(p.panel) {
		panic("kernel: the filters and the panel differ in channels")
	}
	offset := -int32(mean)
	if p.signed {
		offset += 128
	}
	p.filters, p.outputs, p.reach = filters, p.outputs[:0], int(slices.Max(filters.starts))+p.Lanes
	for i, sum := range filters.sums {
		p.outputs = append(p.outputs, output{bias: offset * sum, start: filters.starts[i]})
	}
}

// Pool writes the panel's cells, for each filter, to dst from that filter's
// start on. The panel must be filled again before the next call.
func (p *Pooler) Pool(dst []int32) {
	if p.signed {
		subtle.XORBytes(p.panel, p.panel, p.signBits)
	}
	p.pool(dst[:p.reach:len(dst)], p.panel, p.filters.weights, p.outputs, p.filters.channels)
}

// aligned returns bytes that start on a cache line, so that no vector straddles two.
func aligned(size int) []byte {
	const line = 64
	memory := make([]byte, size+line)
	skip := -uintptr(unsafe.Pointer(&memory[0])) % line
	return memory[skip:][:size]
}
