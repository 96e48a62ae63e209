package saliency

import (
	"fmt"
	"slices"

	"percept-ga/ga"
	"percept-ga/internal/kernel"
	"percept-ga/internal/parallel"
	"percept-ga/raster"
	"percept-ga/wavelet"
)

// MaxFilters is the size of the largest bank, whose map still fits in 32 bits.
const MaxFilters = 1024

// FilterGenes returns the number of genes in a filter of 1 or 3 channels.
func FilterGenes(channels int) int { return channels * Side * Side }

// A Bank is the filters that make one map.
type Bank struct {
	// Channels is 1 for gray filters, and 3 for RGB.
	Channels  int       `json:"channels"`
	Rectifier Rectifier `json:"rectifier"`
	// Filters holds each filter's genes: 64 Haar coefficients for each channel.
	Filters []ga.Chromosome `json:"filters"`
}

// NewBank returns the bank that an individual's chromosome stands for.
func NewBank(chromosome ga.Chromosome, channels int, rectifier Rectifier) Bank {
	filters := slices.Collect(slices.Chunk(slices.Clone(chromosome), FilterGenes(channels)))
	return Bank{Channels: channels, Rectifier: rectifier, Filters: filters}
}

// Check returns an error unless the bank can make a map.
func (b Bank) Check() error {
	switch {
	case b.Channels != 1 && b.Channels != 3:
		return fmt.Errorf("channels is %d; want 1 or 3", b.Channels)
	case !slices.Contains(Rectifiers, b.Rectifier):
		return fmt.Errorf("rectifier is %q; want one of %q", b.Rectifier, Rectifiers)
	case len(b.Filters) < 1 || len(b.Filters) > MaxFilters:
		return fmt.Errorf("there are %d filters; want 1 to %d", len(b.Filters), MaxFilters)
	}
	for i, genes := range b.Filters {
		if len(genes) != FilterGenes(b.Channels) || slices.Min(genes) < -1 || slices.Max(genes) > 1 {
			return fmt.Errorf("filter %d is not %d genes of -1, 0 or 1", i+1, FilterGenes(b.Channels))
		}
	}
	return nil
}

// Weights returns one filter's weights, by channel and row.
func (b Bank) Weights(filter int) []int8 {
	weights := make([]int8, FilterGenes(b.Channels))
	decode(weights, b.Filters[filter])
	return weights
}

func decode(weights []int8, genes ga.Chromosome) {
	const block = Side * Side
	for i := 0; i < len(genes); i += block {
		wavelet.Decode(weights[i:i+block], genes[i:i+block], Side)
	}
}

// Map returns the saliency of each of the image's [Cells], in row order.
// Zero threads means one for each processor.
func (b Bank) Map(m *raster.Image, threads int) []int32 {
	p := NewPyramid(m.WithChannels(b.Channels))
	var batch Batch
	batch.Reset(b.Channels)
	starts := make([]int32, len(b.Filters))
	for i, genes := range b.Filters {
		starts[i] = int32(i * RunCells)
		batch.Add(genes, i*RunCells)
	}
	threads = parallel.Threads(threads)
	convolvers, maps := make([]*Convolver, threads), make([][]int32, threads)
	cells := p.Cols * p.Rows
	sum := make([]int32, kernel.Padded(cells))
	parallel.Each(threads, (cells+RunCells-1)/RunCells, func(thread, run int) {
		if convolvers[thread] == nil {
			convolvers[thread], maps[thread] = NewConvolver(b.Channels, b.Rectifier), make([]int32, len(starts)*RunCells)
		}
		first, end := run*RunCells, min((run+1)*RunCells, cells)
		convolvers[thread].Convolve(maps[thread], &batch, p, first, end)
		kernel.Active().Combine(sum[first:kernel.Padded(end)], maps[thread], starts)
	})
	return sum[:cells]
}
