// Package bench measures this machine.
package bench

import (
	"image"
	"time"

	"percept-ga/ga"
	"percept-ga/internal/kernel"
	"percept-ga/internal/kernel/layout"
	"percept-ga/saliency"
)

// A Rate is one kernel's speed on one core, in multiply-adds a second.
type Rate struct {
	Kernel string  `json:"kernel"`
	Rate   float64 `json:"rate"`
	// Limit is the rate of the Bare loop, which only multiplies and adds. The plain kernel has none.
	Limit float64 `json:"limit,omitempty"`
	Bare  string  `json:"bare,omitempty"`
}

// Kernel times the active kernel as training uses it: gathering the pixels,
// correlating, rectifying and pooling, for a generation's RGB filters.
// It takes turns with the bare loop, and keeps the best turn of each.
func Kernel(duration time.Duration) Rate {
	const filters, channels = 600, 3
	k, rng := kernel.Active(), ga.Source(1)
	picture := noise(image.Pt(320, 240))
	population := ga.RandomPopulation(filters, saliency.FilterGenes(channels), ga.Even, rng)
	var batch saliency.Batch
	batch.Reset(channels)
	for i := range filters {
		batch.Add(population.At(i), i*saliency.RunCells)
	}
	pyramid, convolver := saliency.NewPyramid(picture), saliency.NewConvolver(channels, saliency.HalfWave)
	maps := make([]int32, filters*saliency.RunCells)

	result := Rate{Kernel: k.Name, Bare: k.Bare}
	for start := time.Now(); time.Since(start) < duration; {
		result.Rate = max(result.Rate, rate(func() int {
			convolver.Convolve(maps, &batch, pyramid, 0, saliency.RunCells)
			return saliency.RunCells * len(layout.Positions) * len(population.Genes)
		}))
		if k.Bare != "" {
			result.Limit = max(result.Limit, rate(func() int { return k.RunBare(1_000_000) }))
		}
	}
	return result
}

func rate(work func() (multiplyAdds int)) float64 {
	start := time.Now()
	return float64(work()) / time.Since(start).Seconds()
}
