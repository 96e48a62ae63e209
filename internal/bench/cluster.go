package bench

import (
	"context"
	"encoding/json"
	"image"
	"slices"
	"time"

	"percept-ga/dataset"
	"percept-ga/fitness"
	"percept-ga/ga"
	"percept-ga/model"
	"percept-ga/raster"
	"percept-ga/saliency"
	"percept-ga/train"
)

// A ClusterGeneration is the predicted cost, in seconds, of a default classic generation on a cluster.
type ClusterGeneration struct {
	Images  int `json:"images"`
	Workers int `json:"workers"`
	// Master is its serial share, and Worker the time of the busiest one. Both are measured.
	Master  float64 `json:"master"`
	Worker  float64 `json:"worker"`
	Network float64 `json:"network"`
	// Efficiency is against one worker whose cache holds every image.
	Efficiency float64 `json:"efficiency"`
}

// Cluster predicts a generation on images of 320×320 pixels. It evolves a real
// population on the busiest worker's real share, so cache hits and each worker's fixed costs count.
func Cluster(images, workers int, network Network) (ClusterGeneration, error) {
	master, worker, bytes, err := timeGenerations(images, workers)
	if err != nil {
		return ClusterGeneration{}, err
	}
	// One worker's time grows with the images, and so can be measured on a few.
	const few = 2
	_, alone, _, err := timeGenerations(few, 1)
	g := ClusterGeneration{Images: images, Workers: workers, Master: master, Worker: worker, Network: network.exchange(bytes, workers)}
	g.Efficiency = alone * float64(images) / few / float64(workers) / (g.Master + g.Worker + g.Network)
	return g, err
}

// timeGenerations returns the median seconds of the master and of the busiest worker, and the bytes of a round.
func timeGenerations(images, workers int) (master, worker, bytes float64, err error) {
	const generations = 7
	c, size := train.Defaults(model.MethodClassic), image.Pt(320, 320)
	cells := saliency.Cells(size)
	plan := fitness.NewPlan(slices.Repeat([]fitness.Shape{{Cells: cells.X * cells.Y}}, images), slices.Repeat([]int{1}, workers), c.Population)
	picture, mask := noise(size), dataset.Mask{Image: raster.New(size.X, size.Y, 1)}
	for i := range mask.Pix {
		mask.Pix[i] = uint8(i % size.X * 2 / size.X)
	}
	options := fitness.Options{Filters: c.Filters, Channels: 3, Rectifier: saliency.HalfWave, Threads: 1, CacheBytes: c.Cache << 20}
	// Shares differ by one vector of cells at most, and the last is never a short one.
	shard, err := fitness.NewShard(plan, workers-1, options, func(int) (*raster.Image, fitness.Truth, error) {
		return picture, fitness.MaskTruth(mask, size), nil
	})

	length := c.Filters * saliency.FilterGenes(3)
	population, tally := ga.RandomPopulation(c.Population, length, c.Density, ga.Source(1)), plan.NewTally()
	children, received, packed := ga.NewPopulation(c.Population, length), ga.NewPopulation(c.Population, length), population.Genes.Pack()
	var masters, busy []float64
	for generation := 0; err == nil && generation < generations; generation++ {
		start := time.Now()
		received.Genes.Unpack(packed)
		err = shard.Score(context.Background(), received, tally)
		scored := time.Now()
		scores := plan.Verdict(tally).Scores
		_, _ = json.Marshal(train.Progress{Best: slices.Min(scores), Worst: slices.Max(scores)}) // as for the history
		c.Breeder().Breed(children, population, scores, ga.Source(1, generation))
		population, children, packed = children, population, children.Genes.Pack()
		masters, busy = append(masters, time.Since(scored).Seconds()), append(busy, scored.Sub(start).Seconds())
	}
	if err != nil {
		return 0, 0, 0, err
	}
	slices.Sort(masters)
	slices.Sort(busy)
	return masters[generations/2], busy[generations/2], float64(len(packed) + 8*len(tally.Sums) + 4*len(tally.Maxima)), nil
}

func noise(size image.Point) *raster.Image {
	picture, rng := raster.New(size.X, size.Y, 3), ga.Source(1)
	for i := range picture.Pix {
		picture.Pix[i] = uint8(rng.Uint32())
	}
	return picture
}
