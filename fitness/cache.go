package fitness

import (
	"unsafe"

	"percept-ga/ga"
	"percept-ga/saliency"
)

// A cache gives each distinct filter of a population a slot, which says where
// its map lies in a run's memory. A filter keeps its slot for as long as it
// survives, so runs that keep their memory convolve only the fresh ones.
type cache struct {
	channels int
	// off makes every filter count as distinct and fresh.
	off bool

	slots map[string]int
	// held has the genes in each slot, or "", and seen the last round that used them.
	held  []string
	seen  []int
	round int

	// starts has the start of the map of each filter of each individual.
	starts []int32
	// fresh holds the filters that got their slot this round, and distinct all of them.
	fresh, distinct saliency.Batch
}

func newCache(filters, channels int, off bool) *cache {
	return &cache{
		channels: channels, off: off, slots: make(map[string]int, filters),
		held: make([]string, filters), seen: make([]int, filters), starts: make([]int32, filters),
	}
}

// admit takes in a population. Newcomers take the slots of filters that it lacks.
// It fills the distinct batch only if asked to.
func (c *cache) admit(genes ga.Chromosome, wantDistinct bool) {
	size := saliency.FilterGenes(c.channels)
	filter := func(i int) ga.Chromosome { return genes[i*size:][:size] }
	key := func(i int) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(&genes[i*size])), size) }
	c.round++
	c.fresh.Reset(c.channels)
	c.distinct.Reset(c.channels)
	use := func(i, slot int) {
		c.starts[i] = int32(slot * saliency.RunCells)
		if c.seen[slot] != c.round && wantDistinct {
			c.distinct.Add(filter(i), slot*saliency.RunCells)
		}
		c.seen[slot] = c.round
	}
	// Survivors claim their slots first, so that no newcomer evicts one.
	for i := range c.starts {
		c.starts[i] = -1
		if slot, ok := c.slots[string(key(i))]; ok {
			use(i, slot)
		}
	}
	free := 0
	for i, start := range c.starts {
		if start >= 0 {
			continue
		}
		slot, ok := c.slots[string(key(i))]
		if !ok {
			for c.seen[free] == c.round {
				free++
			}
			slot = free
			c.fresh.Add(filter(i), slot*saliency.RunCells)
			if !c.off {
				delete(c.slots, c.held[slot])
				c.held[slot] = string(key(i))
				c.slots[c.held[slot]] = slot
			}
		}
		use(i, slot)
	}
}
