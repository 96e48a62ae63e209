package train

import (
	"context"
	"fmt"

	"percept-ga/dataset"
	"percept-ga/fitness"
	"percept-ga/ga"
	"percept-ga/model"
	"percept-ga/raster"
	"percept-ga/saliency"
)

// A classicLoad tells the workers which images teach one class.
type classicLoad struct {
	Class     int
	Rectifier saliency.Rectifier
	Images    []classicImage
}

type classicImage struct {
	Image     workingImage
	Fixations int
}

// planClassicLoad leaves out images with no target, which tell the slides' scores nothing.
func planClassicLoad(d data, class int, scaling model.Scaling, rectifier saliency.Rectifier) (classicLoad, error) {
	load := classicLoad{Class: class, Rectifier: rectifier}
	var skipped []string
	for i, f := range d.facts {
		working, err := d.workingImage(i, scaling)
		if err != nil {
			return load, err
		}
		if f.Classes[class].Targets == 0 {
			skipped = append(skipped, d.set.Samples[i].Name)
			continue
		}
		entry := classicImage{Image: working}
		if d.set.Task == dataset.Fixations {
			entry.Fixations = f.Classes[class].Targets
		}
		load.Images = append(load.Images, entry)
	}
	d.set.Note(fmt.Sprintf("the classic method skips images with no %s", d.set.Classes[class]), skipped)
	return load, nil
}

func (l classicLoad) plan(shares []int, individuals int) *fitness.Plan {
	shapes := make([]fitness.Shape, len(l.Images))
	for i, entry := range l.Images {
		cells := saliency.Cells(entry.Image.Working)
		shapes[i] = fitness.Shape{Cells: cells.X * cells.Y, Fixations: entry.Fixations}
	}
	return fitness.NewPlan(shapes, shares, individuals)
}

type classicShard struct {
	*fitness.Shard
	population ga.Population
}

func (w *Worker) loadClassic(ctx context.Context, load classicLoad) error {
	c := w.job.Config
	options := fitness.Options{
		Filters: c.Filters, Channels: c.channels(), Rectifier: load.Rectifier, Threads: w.threadCount(), CacheBytes: c.Cache << 20,
	}
	loaded, err := fitness.NewShard(load.plan(w.job.Shares, c.Population), w.index, options, func(i int) (*raster.Image, fitness.Truth, error) {
		entry := load.Images[i].Image
		picture, err := w.read(ctx, entry)
		if err != nil {
			return nil, fitness.Truth{}, err
		}
		truth, err := classicTruth(w.job.Set.Samples[entry.Sample], entry, load.Class, c.SampleRadius)
		return picture, truth, err
	})
	w.shard = classicShard{loaded, ga.NewPopulation(c.Population, c.Filters*saliency.FilterGenes(c.channels()))}
	return err
}

func classicTruth(sample dataset.Sample, entry workingImage, class int, radius float64) (fitness.Truth, error) {
	if len(sample.Masks) == 0 {
		return fitness.FixationTruth(sample.FixationsOn(entry.Size), entry.Size, entry.Working, radius), nil
	}
	mask, err := sample.ReadMask(class, entry.Size)
	if err != nil {
		return fitness.Truth{}, err
	}
	return fitness.MaskTruth(mask, entry.Working), nil
}

func (s classicShard) tally(ctx context.Context, request []byte, sums []int64, maxima []int32) (int, error) {
	s.population.Genes.Unpack(request)
	return s.Runs(), s.Score(ctx, s.population, fitness.Tally{Sums: sums, Maxima: maxima})
}
