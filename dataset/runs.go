package dataset

import (
	"encoding/binary"

	"percept-ga/raster"
)

// A run is pixels of one entry that follow each other in row order. A mask has few, so work on them is quick.
type run struct{ end, entry int32 }

// add appends some pixels of one entry.
func (c *coded) add(entry int32, pixels int) {
	last := len(c.runs) - 1
	switch {
	case last < 0:
		c.runs = append(c.runs, run{int32(pixels), entry})
	case c.runs[last].entry == entry:
		c.runs[last].end += int32(pixels)
	default:
		c.runs = append(c.runs, run{c.runs[last].end + int32(pixels), entry})
	}
	c.entries[entry].used = true
}

// runLength returns for how many bytes a row repeats its first.
func runLength(row []uint8) int {
	n, eight := 1, uint64(row[0])*0x0101010101010101
	for n+8 <= len(row) && binary.LittleEndian.Uint64(row[n:]) == eight {
		n += 8
	}
	for n < len(row) && row[n] == row[0] {
		n++
	}
	return n
}

// census counts as flat a pixel that is like the one before it and the one above.
func (c *coded) census() *levelCensus {
	census, width := &levelCensus{}, int32(c.size.X)
	start, above := int32(0), 0
	for _, r := range c.runs {
		if level := c.entries[r.entry].level; level > 0 {
			census.all[level] += int(r.end - start)
			for at := max(start+1, width); at < r.end; {
				for c.runs[above].end <= at-width {
					above++
				}
				end := min(c.runs[above].end+width, r.end)
				if c.runs[above].entry == r.entry {
					census.flat[level] += int(end - at)
				}
				at = end
			}
		}
		start = r.end
	}
	return census
}

func (c *coded) apply(labels []Label) *raster.Image {
	m, start := raster.New(c.size.X, c.size.Y, 1), int32(0)
	for _, r := range c.runs {
		for i := start; i < r.end && labels[r.entry] != Background; i++ {
			m.Pix[i] = labels[r.entry]
		}
		start = r.end
	}
	return m
}
