package fitness

import (
	"context"
	"slices"
	"sync"

	"percept-ga/ga"
	"percept-ga/internal/parallel"
	"percept-ga/raster"
	"percept-ga/saliency"
)

// Options describes a Shard's individuals, and what it may spend.
type Options struct {
	// Filters is the number in an individual, each of 1 or 3 Channels.
	Filters, Channels int
	Rectifier         saliency.Rectifier
	// Threads is 0 for one on each processor.
	Threads int
	// CacheBytes bounds the memory for the maps of surviving filters. Cells
	// beyond it convolve every distinct filter, and 0 convolves even twins.
	CacheBytes int
}

// A Shard is one worker's tiles, ready to score populations.
type Shard struct {
	plan       *Plan
	runs       []run
	cache      *cache
	uncached   bool // some run has no maps of its own
	workspaces []workspace
	spare      sync.Pool // of *evidence
}

// A loadedTile gathers the evidence of its runs.
type loadedTile struct {
	Tile
	pyramid *saliency.Pyramid
	runs    int

	mu       sync.Mutex
	merged   int
	evidence *evidence
}

// NewShard loads one worker's tiles. Load, which is called from several
// threads, returns an image at its working size, and its truth.
func NewShard(plan *Plan, worker int, o Options, load func(image int) (*raster.Image, Truth, error)) (*Shard, error) {
	tiles, threads := plan.Tiles(worker), parallel.Threads(o.Threads)
	runs := make([][]run, len(tiles))
	err := parallel.Try(threads, len(tiles), func(_, i int) error {
		picture, truth, err := load(tiles[i].Image)
		if err != nil {
			return err
		}
		pyramid := saliency.NewPyramid(picture.WithChannels(o.Channels)).Crop(tiles[i].First, tiles[i].End)
		tile := &loadedTile{Tile: tiles[i], pyramid: pyramid}
		runs[i] = cutRuns(tile, truth)
		tile.runs = len(runs[i])
		return nil
	})
	if err != nil {
		return nil, err
	}
	filters := plan.individuals * o.Filters
	s := &Shard{plan: plan, runs: slices.Concat(runs...), cache: newCache(filters, o.Channels, o.CacheBytes == 0)}
	s.spare.New = func() any { return &evidence{totals: make([]int64, plan.individuals)} }
	mapValues := filters * saliency.RunCells
	cached := min(o.CacheBytes/(4*mapValues), len(s.runs))
	for i := range cached {
		s.runs[i].maps = make([]int32, mapValues)
	}
	s.uncached = cached < len(s.runs)
	for range min(threads, len(s.runs)) {
		w := workspace{convolver: saliency.NewConvolver(o.Channels, o.Rectifier), found: evidence{totals: make([]int64, plan.individuals)}}
		if s.uncached {
			w.maps = make([]int32, mapValues)
		}
		s.workspaces = append(s.workspaces, w)
	}
	return s, nil
}

// Runs returns the number of pieces in which the shard scores a population.
func (s *Shard) Runs() int { return len(s.runs) }

// Score fills a tally with this shard's part of a population's scores.
// If the context ends first, it returns the cause, and the shard is spent.
func (s *Shard) Score(ctx context.Context, population ga.Population, t Tally) error {
	clear(t.Sums)
	clear(t.Maxima)
	s.cache.admit(population.Genes, s.uncached)
	var tallying sync.Mutex
	counts := t.Sums[s.plan.individuals:]
	return parallel.Try(len(s.workspaces), len(s.runs), func(thread, i int) error {
		w, r := &s.workspaces[thread], &s.runs[i]
		maps, batch := r.maps, &s.cache.fresh
		if maps == nil {
			maps, batch = w.maps, &s.cache.distinct
		}
		w.convolver.Convolve(maps, batch, r.tile.pyramid, r.first, r.end)
		w.measure(r, maps, s.cache.starts)
		finished := s.merge(r, w.found)

		tallying.Lock()
		defer tallying.Unlock()
		counts[askedCounter] += int64((r.end - r.first) * len(s.cache.starts))
		counts[convolvedCounter] += int64((r.end - r.first) * batch.Len())
		if finished != nil {
			s.report(r.tile.Image, *finished, t)
			s.spare.Put(finished)
		}
		return context.Cause(ctx)
	})
}

// merge adds a run's evidence to its tile's, and returns that once it is
// complete. Only tiles that are being worked on hold any.
func (s *Shard) merge(r *run, found evidence) *evidence {
	tile := r.tile
	tile.mu.Lock()
	defer tile.mu.Unlock()
	if tile.merged == 0 {
		e := s.spare.Get().(*evidence)
		e.peaks = append(e.peaks[:0], make([]int32, s.plan.shapes[tile.Image].regions()*s.plan.individuals)...)
		clear(e.totals)
		tile.evidence = e
	}
	tile.evidence.merge(found, r.regions)
	if tile.merged++; tile.merged < tile.runs {
		return nil
	}
	finished := tile.evidence
	tile.merged, tile.evidence = 0, nil
	return finished
}

// report scores a whole image, or passes on the evidence of a split one.
func (s *Shard) report(image int, e evidence, t Tally) {
	raise(t.Maxima[:s.plan.individuals], e.peaks)
	if _, split := s.plan.splits[image]; !split {
		s.plan.shapes[image].addScores(t.Sums[:s.plan.individuals], e)
		return
	}
	shared := s.plan.evidenceIn(t, image)
	copy(shared.peaks, e.peaks)
	copy(shared.totals, e.totals)
}
