package fitness

import (
	"slices"

	"percept-ga/internal/kernel"
	"percept-ga/saliency"
)

// A run is the cells of a tile that one thread scores at a time, for the whole population.
type run struct {
	tile       *loadedTile
	first, end int
	// regions are those that touch the run, the large ones first. Each large
	// one has a mask over the padded run, and each sample its cells within the run.
	regions []int
	masks   [][]int32
	samples [][]int32
	// maps holds the cached maps, if they fit in the budget.
	maps []int32
}

// cutRuns cuts a tile into runs, and gives each its part of the truth.
func cutRuns(tile *loadedTile, truth Truth) []run {
	var runs []run
	for first := tile.First; first < tile.End; first += saliency.RunCells {
		r := run{tile: tile, first: first, end: min(first+saliency.RunCells, tile.End)}
		for region, cells := range truth.large {
			mask := make([]int32, kernel.Padded(r.end-r.first))
			copy(mask, cells[r.first:r.end])
			if slices.Contains(mask, -1) {
				r.regions, r.masks = append(r.regions, region), append(r.masks, mask)
			}
		}
		runs = append(runs, r)
	}
	for i, sample := range truth.samples {
		region := len(truth.large) + i
		for _, cell := range sample {
			at := int(cell) - tile.First
			if at < 0 || int(cell) >= tile.End {
				continue
			}
			r := &runs[at/saliency.RunCells]
			if r.regions[len(r.regions)-1] != region {
				r.regions, r.samples = append(r.regions, region), append(r.samples, nil)
			}
			last := &r.samples[len(r.samples)-1]
			*last = append(*last, int32(at%saliency.RunCells))
		}
	}
	return runs
}

// A workspace is one thread's memory.
type workspace struct {
	convolver *saliency.Convolver
	// maps serves runs with no cache.
	maps []int32
	sum  [saliency.RunCells]int32
	// found is the evidence of the last run, for the regions that touch it.
	found evidence
}

// measure adds each individual's filters' maps, and leaves the evidence in w.found.
func (w *workspace) measure(r *run, maps, starts []int32) {
	k, individuals := kernel.Active(), len(w.found.totals)
	filters := len(starts) / individuals
	w.found.peaks = slices.Grow(w.found.peaks[:0], len(r.regions)*individuals)[:len(r.regions)*individuals]
	sum := w.sum[:kernel.Padded(r.end-r.first)]
	clear(w.found.totals)
	for i := range individuals {
		k.Combine(sum, maps, starts[i*filters:][:filters])
		for m, mask := range r.masks {
			peak, total := k.Measure(sum, mask)
			w.found.peaks[m*individuals+i] = peak
			if r.regions[m] == 0 {
				w.found.totals[i] = total
			}
		}
		for s, sample := range r.samples {
			var peak int32
			for _, cell := range sample {
				peak = max(peak, sum[cell])
			}
			w.found.peaks[(len(r.masks)+s)*individuals+i] = peak
		}
	}
}

// merge adds the evidence of a run, which covers only the given regions.
func (e evidence) merge(found evidence, regions []int) {
	individuals := len(e.totals)
	for i, total := range found.totals {
		e.totals[i] += total
	}
	for r, region := range regions {
		raise(e.peaks[region*individuals:][:individuals], found.peaks[r*individuals:])
	}
}

func raise(peaks, others []int32) {
	for i, other := range others[:len(peaks)] {
		peaks[i] = max(peaks[i], other)
	}
}
