package main

import (
	"context"
	"image"
	"slices"

	"percept-ga/dataset"
	"percept-ga/fitness"
	"percept-ga/ga"
	"percept-ga/internal/kernel/layout"
	"percept-ga/internal/npy"
	"percept-ga/internal/whole"
	"percept-ga/layered"
	"percept-ga/margin"
	"percept-ga/metric"
	"percept-ga/model"
	"percept-ga/percept"
	"percept-ga/percept/shape"
	"percept-ga/raster"
	"percept-ga/saliency"
	"percept-ga/sparse"
	"percept-ga/train"
	"percept-ga/wavelet"
)

func (in *input) pixels() float64 { return float64(in.size.X * in.size.Y) }

func (in *input) sample() dataset.Sample { return sure(dataset.Open(in.path("photo"))).Samples[0] }

func (in *input) model(method string) *model.Model { return sure(model.Load(in.trained(method))) }

// onPhoto makes a job of work on the decoded photo.
func onPhoto(work func(photo *raster.Image)) func(*input) func() {
	return func(in *input) func() {
		photo := in.photo()
		return func() { work(photo) }
	}
}

// saliency returns the layered model's map of the photo, which it also saves for the peers.
func (in *input) saliency() *raster.Map {
	m := sure(in.model("layered").Predict(in.photo(), model.Options{Scale: 1}))[0]
	must(m.Write(in.path("map.png")))
	return m
}

func predicting(method string) func(*input) func() {
	return func(in *input) func() {
		m, photo := in.model(method), in.photo()
		return func() { sure(m.Predict(photo, model.Options{Scale: 1})) }
	}
}

// These are the multiply-adds for each working pixel.
var layeredWork, classicWork = 2300.0, float64(3*saliency.FilterGenes(3)*len(layout.Positions)) / saliency.Cell / saliency.Cell

var packageJobs = []job{
	{name: "raster: read a JPEG", limit: decoding("photo/images/*"), prepare: func(in *input) func() { return func() { in.photo() } }},
	{name: "raster: shrink", prepare: onPhoto(func(m *raster.Image) { m.Resize(m.Size().Mul(3).Div(10)) })},
	{name: "raster: enlarge a map", prepare: func(in *input) func() {
		g := raster.NewGrid(in.size.X/4, in.size.Y/4).Covering(in.size)
		return func() { g.Map(in.size) }
	}},
	{name: "raster: write a map", prepare: func(in *input) func() {
		m := in.saliency()
		return func() { must(m.Write(in.path("map.png"))) }
	}},
	{name: "dataset: open", prepare: func(in *input) func() { return func() { sure(dataset.Open(in.path("gaze"))) } }},
	{name: "dataset: read a mask", limit: decoding("photo/masks/*"), prepare: func(in *input) func() {
		sample := in.sample()
		return func() { sure(sample.ReadMask(0, in.size)) }
	}},
	{name: "wavelet: decode", prepare: func(in *input) func() {
		genes, weights := ga.RandomPopulation(128*in.count, 64, ga.Even, ga.Source(1)), make([]int8, 64)
		return func() {
			for i := range genes.Size() {
				wavelet.Decode(weights, genes.At(i), 8)
			}
		}
	}},
	{name: "ga: breed", prepare: func(in *input) func() {
		parents, children, rng := ga.RandomPopulation(14*in.count, 576, ga.Even, ga.Source(1)), ga.NewPopulation(14*in.count, 576), ga.Source(2)
		scores := make([]float64, parents.Size())
		for i := range scores {
			scores[i] = rng.Float64()
		}
		return func() { train.Defaults(model.MethodClassic).Breeder().Breed(children, parents, scores, rng) }
	}},
	{name: "fitness: 20 individuals", limit: func(in *input) (string, float64) { return integerLimit(20 * classicWork * in.pixels()) }, prepare: func(in *input) func() {
		cells, population := saliency.Cells(in.size), ga.RandomPopulation(20, 576, ga.Even, ga.Source(1))
		plan := fitness.NewPlan([]fitness.Shape{{Cells: cells.X * cells.Y}}, []int{1}, population.Size())
		shard := sure(fitness.NewShard(plan, 0, fitness.Options{Filters: 3, Channels: 3, Rectifier: saliency.HalfWave, Threads: 1}, func(int) (*raster.Image, fitness.Truth, error) {
			return in.photo(), fitness.MaskTruth(sure(in.sample().ReadMask(0, in.size)), in.size), nil
		}))
		return func() { must(shard.Score(context.Background(), population, plan.NewTally())) }
	}},
	{name: "saliency: a bank's map", limit: func(in *input) (string, float64) { return integerLimit(classicWork * in.pixels()) }, prepare: onPhoto(func(m *raster.Image) {
		saliency.NewBank(ga.RandomPopulation(1, 576, ga.Even, ga.Source(1)).Genes, 3, saliency.HalfWave).Map(m, 1)
	})},
	{name: "saliency: itti-koch", prepare: onPhoto(func(m *raster.Image) { new(saliency.IttiKoch).Map(m, m.Size()).Map(m.Size()) })},
	{name: "saliency: spectral residual", prepare: onPhoto(func(m *raster.Image) { saliency.SpectralResidual(m).Map(m.Size()) })},
	{name: "layered: maps", limit: func(in *input) (string, float64) { return floatLimit(layeredWork * in.pixels()) }, prepare: func(in *input) func() {
		detector, photo := layered.NewDetector(in.model("layered").Layered.Network), in.photo()
		return func() { detector.Maps(photo, true, 1) }
	}},
	{name: "sparse: one step", prepare: func(in *input) func() {
		patches, basis := sparse.Patches(sparse.Whiten(in.photo().WithChannels(1)), 300*in.count, ga.Source(1)), sparse.Random(64, 1, ga.Source(1))
		must(whole.Write(in.path("patches.npy"), npy.Encode(patches, len(patches)/64, 64)))
		return func() { basis.Improve(sparse.NewCoder(basis).Measure(patches, 1), 1) }
	}},
	{name: "margin: fit and predict", prepare: func(in *input) func() {
		x, classes := in.table()
		return func() { sure(sure(margin.Fit(context.Background(), x, classes, margin.Options{})).Predict(x, 1)) }
	}},
	{name: "metric: masks", prepare: func(in *input) func() {
		m, mask := in.saliency(), sure(in.sample().ReadMask(0, in.size))
		return func() {
			scorer := metric.NewMasks(1)
			scorer.Add(0, m, mask)
			scorer.Scores()
		}
	}},
	{name: "metric: fixations", prepare: func(in *input) func() {
		m, set := in.saliency(), sure(dataset.Open(in.usual.path("gaze")))
		scorer := metric.NewFixations(set.Samples, slices.Repeat([]image.Point{usualSize}, len(set.Samples)), metric.DensitySigma)
		return func() { scorer.Add(0, m) }
	}},
	{name: "percept: targets and cartoon", prepare: func(in *input) func() {
		m := in.model("layered")
		g := sure(m.Grids(in.photo(), model.Options{Scale: 1}))[0]
		return func() {
			percept.Percept{Width: in.size.X, Height: in.size.Y, Targets: m.Cuts[0].Targets("", g, in.size)}.Cartoon(nil)
		}
	}},
	{name: "percept/shape: find", prepare: func(in *input) func() {
		shapes, photo := in.model("shape").Shapes, in.photo()
		return func() { shapes.Find(photo, shape.Options{}) }
	}},
	{name: "model: load", prepare: func(in *input) func() { return func() { in.model("layered") } }},
	{name: "model: layered", prepare: predicting("layered")},
	{name: "model: classic", prepare: predicting("classic")},
	{name: "model: color", prepare: predicting("color")},
	{name: "model: texture", prepare: predicting("texture")},
	{name: "model: sparse", prepare: predicting("sparse")},
	{name: "train: load, and the least effort", limit: decoding("fruit/*/*"), prepare: func(in *input) func() {
		c := train.Defaults(model.MethodClassic)
		c.Data, c.Generations, c.Population, c.Elite = in.path("fruit"), 1, 2, 0
		return func() { sure(train.Run(context.Background(), c, train.Options{})) }
	}},
}
