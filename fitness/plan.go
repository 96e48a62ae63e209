package fitness

import (
	"math"

	"percept-ga/internal/kernel"
	"percept-ga/internal/parallel"
)

// A Shape is all that a Plan needs to know of an image.
type Shape struct {
	Cells int
	// Fixations is their number, or 0 for an image with a mask.
	Fixations int
}

func (s Shape) regions() int { return 1 + max(s.Fixations, 1) }

// scoreUnit is the step to which an image's score is rounded, so that scores add exactly in any order.
const scoreUnit = 1.0 / (1 << 32)

// addScores adds each individual's score on the image, in scoreUnits, to sums.
func (s Shape) addScores(sums []int64, e evidence) {
	individuals := len(sums)
	for i := range sums {
		var score float64
		if s.Fixations == 0 {
			score = MaskScore(float64(e.peaks[i]), float64(e.peaks[individuals+i]))
		} else {
			var sampled int64
			for at := individuals + i; at < len(e.peaks); at += individuals {
				sampled += int64(e.peaks[at])
			}
			score = FixationScore(float64(e.totals[i])/float64(s.Cells), float64(sampled)/float64(s.Fixations), float64(e.peaks[i]))
		}
		sums[i] += int64(math.Round(score / scoreUnit))
	}
}

// evidence is what some cells of an image say: peaks by region and individual,
// and the first region's total by individual.
type evidence struct {
	peaks  []int32
	totals []int64
}

// A Tile is cells First to End-1 of one image.
type Tile struct{ Image, First, End int }

// A Plan gives each worker a run of the images' cells. An image that
// lies whole with one worker is scored there. One that is split is scored from
// the workers' evidence, which has a place in the Tally.
type Plan struct {
	shapes      []Shape
	individuals int
	vectors     int
	tiles       [][]Tile
	splits      map[int]split
	// The sizes of a Tally.
	sums, maxima int
}

// A split says where in a Tally an image's evidence starts.
type split struct{ totals, peaks int }

// NewPlan returns the plan for scoring populations of the given size, where
// shares has a proportion of the cells for each worker. Every rank makes the same one.
func NewPlan(shapes []Shape, shares []int, individuals int) *Plan {
	p := &Plan{
		shapes: shapes, individuals: individuals, tiles: make([][]Tile, len(shares)), splits: map[int]split{},
		sums: individuals + counters, maxima: individuals,
	}
	const grain = kernel.MaxLanes
	total := 0
	for _, shape := range shapes {
		total += kernel.Padded(shape.Cells) / grain
	}
	p.vectors = total
	cuts, worker, done := parallel.Cuts(int64(total), shares), 0, 0
	for image, shape := range shapes {
		for first := 0; first < shape.Cells; {
			for int(cuts[worker+1]) <= done {
				worker++
			}
			tile := Tile{Image: image, First: first, End: min(first+(int(cuts[worker+1])-done)*grain, shape.Cells)}
			p.tiles[worker] = append(p.tiles[worker], tile)
			if first == 0 && tile.End < shape.Cells {
				p.splits[image] = split{totals: p.sums, peaks: p.maxima}
				p.sums += individuals
				p.maxima += individuals * shape.regions()
			}
			first, done = tile.End, done+kernel.Padded(tile.End-tile.First)/grain
		}
	}
	return p
}

// Vectors returns the number of the smallest pieces that the cells can be cut into.
func (p *Plan) Vectors() int { return p.vectors }

// Tiles returns a worker's tiles. There are none only if workers outnumber vectors of cells.
func (p *Plan) Tiles(worker int) []Tile { return p.tiles[worker] }

// A Tally is what workers report on one population. Tallies combine by adding
// their Sums and taking the greatest of their Maxima.
type Tally struct {
	Sums   []int64
	Maxima []int32
}

// After the individuals' scores, Sums counts cells times filters.
const (
	askedCounter = iota
	convolvedCounter
	counters
)

// NewTally returns an empty tally.
func (p *Plan) NewTally() Tally { return Tally{make([]int64, p.sums), make([]int32, p.maxima)} }

func (p *Plan) evidenceIn(t Tally, image int) evidence {
	at := p.splits[image]
	return evidence{
		peaks:  t.Maxima[at.peaks:][:p.individuals*p.shapes[image].regions()],
		totals: t.Sums[at.totals:][:p.individuals],
	}
}

// A Verdict is what the workers found out about one population.
type Verdict struct {
	// Scores has each individual's mean score over the images, without sparseness.
	Scores []float64
	// Peaks has each individual's greatest saliency on any target or fixated image.
	Peaks []int32
	// Asked counts cells times filters, and Convolved those that no cache held.
	Asked, Convolved int64
}

// Verdict finishes the combined tally of all workers, and uses it up.
func (p *Plan) Verdict(t Tally) Verdict {
	sums, counts := t.Sums[:p.individuals], t.Sums[p.individuals:]
	for image := range p.splits {
		p.shapes[image].addScores(sums, p.evidenceIn(t, image))
	}
	v := Verdict{
		Scores: make([]float64, p.individuals), Peaks: t.Maxima[:p.individuals],
		Asked: counts[askedCounter], Convolved: counts[convolvedCounter],
	}
	for i, sum := range sums {
		v.Scores[i] = float64(sum) * scoreUnit / float64(len(p.shapes))
	}
	return v
}
