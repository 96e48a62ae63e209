// Package kernel holds the loops that all the time goes into, for
// each instruction set. Every kernel gives the same bits as the plain Go one.
package kernel

//go:generate go -C gen run . -out ../kernel_amd64.s -stubs ../stubs_amd64.go -pkg kernel -arm ../kernel_arm64.s

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
)

// MaxLanes is the widest kernel's number of lanes. Runs of cells are padded to a multiple of it.
const MaxLanes = 16

// A Kernel is the set of loops for one instruction set.
type Kernel struct {
	Name string
	// Lanes is the number of 32-bit values in a vector.
	Lanes int
	// Bare describes the loop of bare multiply-adds that is this kernel's limit. It may be empty.
	Bare string

	// signed kernels multiply signed bytes only, so they take pixels less 128.
	signed   bool
	spread   spreadFunc
	halfWave poolFunc
	absolute poolFunc
	combine  func(dst, maps []int32, starts []int32)
	measure  func(values, mask []int32) (peak int32, total int64)
	bare     func(rounds int) (products int)

	// multiply does Columns columns, and multiplyWide, if there is one, twice as many.
	multiply, multiplyWide multiplyFunc
	gate                   func(gradients, activations, sums []float32)
	addRounded             func(sums []int32, values []float32, scale, limit float32)
	scan                   func(rows []float32, probe []Lanes, least, limits *Lanes, counts *[Columns]int32)
	reaches                func(box []float32, probe []Lanes, limits *Lanes) bool
	blend                  func(dst, values []float32, taps []Tap)
	blendBytes             func(dst []float32, values []uint8, taps []Tap)
	narrow                 func(dst []uint8, values []float32, offset float32)
	greatest               func(dst, matrix []float32)
	fold                   func(sums, differences, values []float32, pairs []Offsets, width int)
	truncate               func(dst []uint16, values []float32)
}

var (
	available = append(native(), plain)
	active    atomic.Pointer[Kernel]
)

func init() { active.Store(available[0]) }

// Available returns the kernels that this processor can run, fastest first.
func Available() []*Kernel { return slices.Clone(available) }

// Active returns the kernel that new work uses.
func Active() *Kernel { return active.Load() }

// Use makes the named kernel the active one. "auto" names the fastest.
func Use(name string) error {
	names := []string{"auto"}
	for _, k := range available {
		if name == k.Name || name == "auto" {
			active.Store(k)
			return nil
		}
		names = append(names, k.Name)
	}
	return fmt.Errorf("this processor has no kernel %q; choose one of %s", name, strings.Join(names, ", "))
}

// RunBare runs the Bare loop, and returns how many multiply-adds it did.
func (k *Kernel) RunBare(rounds int) int { return k.bare(rounds) }

// Combine sets dst to the sum of the runs of maps that begin at starts.
// The length of dst is a positive multiple of MaxLanes.
func (k *Kernel) Combine(dst, maps []int32, starts []int32) {
	checkRun(len(dst))
	_, _ = maps[slices.Min(starts)], maps[int(slices.Max(starts))+len(dst)-1]
	k.combine(dst, maps, starts)
}

// Measure returns the greatest and the sum of the values whose mask is -1; the
// rest have a mask of 0. No value is negative, and their number is a positive
// multiple of MaxLanes.
func (k *Kernel) Measure(values, mask []int32) (peak int32, total int64) {
	checkRun(len(values))
	return k.measure(values, mask[:len(values)])
}

// Padded rounds a number of cells up to whole vectors.
func Padded(cells int) int { return (cells + MaxLanes - 1) / MaxLanes * MaxLanes }

func checkRun(cells int) {
	if cells == 0 || cells%MaxLanes != 0 {
		panic("kernel: a run of cells is not whole vectors")
	}
}
