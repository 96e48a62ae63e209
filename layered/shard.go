package layered

import (
	"context"
	"errors"
	"image"
	"slices"
	"sort"

	"percept-ga/internal/convnet"
	"percept-ga/internal/parallel"
	"percept-ga/raster"
)

// A site is a place that crops are drawn round, and its stretch of the plan's line.
type site struct {
	scene      *scene
	corner     image.Point // in cells
	start, end int64
}

// A Shard is one worker's stretch of the plan's line, and the pixels round it.
type Shard struct {
	plan     Plan
	shape    convnet.Shape
	threads  int
	from, to int64
	sites    []site
	crops    int

	parameters, transposed []float32
	students               []*student
	// cells holds what calibration needs, by class.
	cells [][]calibrationCell
}

// NewShard loads the part of the images that worker number index owns, where
// shares has a proportion for each worker. Load, which is called from several
// threads, returns an image at its working size, and its truth for each class.
func NewShard(plan Plan, index int, shares []int, threads int, load func(image int) (*raster.Image, []Truth, error)) (*Shard, error) {
	cuts := parallel.Cuts(plan.length(), shares)
	s := &Shard{
		plan: plan, shape: design(plan.Channels, len(plan.Bonus)), threads: parallel.Threads(threads),
		from: cuts[index], to: cuts[index+1],
	}
	sites := make([][]site, len(plan.Starts)-1)
	err := parallel.Try(s.threads, len(sites), func(_, i int) error {
		if max(plan.Starts[i], s.from) >= min(plan.Starts[i+1], s.to) {
			return nil
		}
		picture, truths, err := load(i)
		if err == nil {
			sites[i], err = s.keep(i, picture.WithChannels(plan.Channels), truths)
		}
		return err
	})
	s.sites, s.students = slices.Concat(sites...), make([]*student, s.threads)
	s.parameters, s.transposed = make([]float32, s.shape.Parameters()), make([]float32, s.shape.Parameters())
	return s, err
}

// keep returns the shard's sites in one image, with only the rows that they reach.
func (s *Shard) keep(i int, picture *raster.Image, truths []Truth) (sites []site, err error) {
	kept, end := &scene{}, s.plan.Starts[i]
	eachSite(truths, func(corner image.Point, classes []int) {
		start := end
		end += siteLength
		for _, class := range classes {
			end += s.plan.Bonus[class]
		}
		if start < s.to && end > s.from {
			sites = append(sites, site{scene: kept, corner: corner, start: start, end: end})
		}
	})
	if end != s.plan.Starts[i+1] {
		return nil, errors.New("an image's labels differ from when they were counted; give every rank the same unchanging data")
	}
	top, bottom := sites[0].corner.Y*Cell-cropReach, sites[len(sites)-1].corner.Y*Cell+cropReach
	kept.picture = newBand(picture, top, bottom)
	for _, truth := range truths {
		kept.truths = append(kept.truths, newBand(truth.Image, top/Cell, bottom/Cell))
	}
	return sites, nil
}

// Crops returns how many the shard has worked on so far.
func (s *Shard) Crops() int { return s.crops }

// eachDrawn visits, on threads, those of some evenly spaced points that the shard owns.
func (s *Shard) eachDrawn(ctx context.Context, points int, phase uint32, visit func(thread, index int, at *site)) error {
	firstFrom := func(place int64) int {
		return sort.Search(points, func(i int) bool { return s.plan.point(i, points, phase) >= place })
	}
	first, end := firstFrom(s.from), firstFrom(s.to)
	s.crops += end - first
	return parallel.Try(s.threads, end-first, func(thread, i int) error {
		point := s.plan.point(first+i, points, phase)
		visit(thread, first+i, &s.sites[sort.Search(len(s.sites), func(i int) bool { return s.sites[i].end > point })])
		return context.Cause(ctx)
	})
}

// Tally fills sums with the shard's part of the answer to a request of a Master's.
func (s *Shard) Tally(ctx context.Context, encoded []byte, sums []int64) error {
	clear(sums)
	r, err := decodeRequest(encoded, s.parameters)
	if err != nil {
		return err
	}
	switch r.Question {
	case askColors:
		for _, at := range s.sites {
			// A site that two workers share counts for the one that has its start.
			if b := at.scene.picture; at.start >= s.from {
				tallyColor(sums, b.pix[(at.corner.Y*Cell-b.top)*b.size.X+at.corner.X*Cell])
			}
		}
	case askGradient:
		return s.tallyGradient(ctx, r, sums)
	case askMoments:
		return s.tallyMoments(ctx, r, sums)
	case askWindows:
		return s.readWindows(ctx, r.colors(s.plan.Channels))
	case askFit:
		s.tallyFit(int(r.Class), &r.Fits, sums)
	}
	return nil
}
