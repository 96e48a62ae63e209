package saliency

import (
	"percept-ga/ga"
	"percept-ga/internal/kernel"
)

// A Rectifier makes a filter's response positive.
type Rectifier string

const (
	// HalfWave drops negative responses, so a filter can prefer red to green.
	HalfWave Rectifier = "half-wave"
	// Absolute counts contrast of either sign.
	Absolute Rectifier = "absolute"
)

// Rectifiers lists every Rectifier.
var Rectifiers = []Rectifier{HalfWave, Absolute}

// RunCells is a good number of cells to convolve at once: the maps of a whole
// population stay in the processor's cache, and do not fall on the same sets of it.
const RunCells = 15 * kernel.MaxLanes

// A Batch is filters that are ready to convolve, each with a place for its map.
type Batch struct{ filters kernel.Filters }

// Reset empties the batch, for filters of 1 or 3 channels.
func (b *Batch) Reset(channels int) { b.filters.Reset(channels) }

// Len returns the number of filters.
func (b *Batch) Len() int { return b.filters.Len() }

// Add appends the filter with the given genes. Its map will begin at start.
func (b *Batch) Add(genes ga.Chromosome, start int) {
	var weights [3 * Side * Side]int8
	decode(weights[:len(genes)], genes)
	b.filters.Add(weights[:len(genes)], start)
}

// A Convolver is one thread's workspace for making the maps of single filters.
type Convolver struct{ pooler *kernel.Pooler }

// NewConvolver returns a Convolver for images of 1 or 3 channels.
func NewConvolver(channels int, rectifier Rectifier) *Convolver {
	return &Convolver{kernel.NewPooler(channels, rectifier == Absolute)}
}

// Convolve writes cells first to end-1 of each filter's map to dst, from that
// filter's start on. It may write up to the next multiple of 16 cells.
func (c *Convolver) Convolve(dst []int32, batch *Batch, p *Pyramid, first, end int) {
	if batch.Len() == 0 {
		return
	}
	lanes := c.pooler.Lanes
	c.pooler.Begin(&batch.filters, p.mean)
	for start := first; start < end; start += lanes {
		// The cells of one panel may lie in several rows.
		for cell, stop := start, min(start+lanes, end); cell < stop; {
			col, row := cell%p.Cols, cell/p.Cols
			run := min(p.Cols-col, stop-cell)
			p.fill(c.pooler, cell-start, col, row, run)
			cell += run
		}
		c.pooler.Pool(dst[start-first:])
	}
}

// fill copies the pixels of a run of cells in one row into a panel, from the given lane on.
func (p *Pyramid) fill(panel *kernel.Pooler, lane, col, row, run int) {
	vector := 0
	for c := range p.levels[0].Channels {
		for level, m := range p.levels {
			span := Cell >> level
			corner, rows := m.Pix[(c*m.Height+(row-p.firstRow)*span)*m.Width+col*span:], Side+span-1
			for x := range span {
				panel.Spread(vector, lane, corner[x:], m.Width, rows, span, run)
				vector += 2 * rows
			}
		}
	}
}
