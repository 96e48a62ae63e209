package layered

import (
	"image"
	"math/rand/v2"

	"percept-ga/ga"
	"percept-ga/internal/parallel"
)

// siteCells is the width, in cells, of a site: the unit by which crops are drawn and images are shared out.
const siteCells = 4

// A Census counts an image's sites: those with any label, and those with a target of each class.
type Census struct {
	Labelled int
	Targets  []int
}

// eachSite visits an image's labelled sites in row order, with their corners in cells and the classes of their targets.
func eachSite(truths []Truth, visit func(corner image.Point, classes []int)) {
	size := truths[0].Size()
	var classes []int
	for top := 0; top < size.Y; top += siteCells {
		for left := 0; left < size.X; left += siteCells {
			classes = classes[:0]
			labelled := false
			for class, truth := range truths {
				var target, known uint8
				for y := top; y < min(top+siteCells, size.Y); y++ {
					for x := left; x < min(left+siteCells, size.X); x++ {
						target, known = target|truth.Row(0, y)[x], known|truth.Row(1, y)[x]
					}
				}
				if labelled = labelled || known > 0; target > 0 {
					classes = append(classes, class)
				}
			}
			if labelled {
				visit(image.Pt(left, top), classes)
			}
		}
	}
}

// TakeCensus counts the sites of an image with a truth for each class.
func TakeCensus(truths []Truth) Census {
	c := Census{Targets: make([]int, len(truths))}
	eachSite(truths, func(_ image.Point, classes []int) {
		c.Labelled++
		for _, class := range classes {
			c.Targets[class]++
		}
	})
	return c
}

// A Plan lays all the sites of all the images end to end on a line, each as
// long as its chance to be drawn. A worker owns a stretch of the line, and a
// batch takes evenly spaced points of it. So every worker gets its share of
// every batch, and the batch does not depend on their number.
type Plan struct {
	Channels int
	// Fixations says that up and down matter, and that the map may have a center bias.
	Fixations bool
	Seed      int64
	Search    Search

	// Lay sets the rest.
	Budget
	// A site's length is siteLength, plus the Bonus of each class of its targets.
	Bonus []int64
	// Starts has the start of each image on the line, and then its end.
	Starts []int64
}

const siteLength = 64

// targetShare is how long the sites with targets are made in all, as a multiple
// of the whole line without them. Rare targets are then drawn often enough to learn from.
const targetShare = 1.5

// Lay sets the plan's line and its budget. An effort of 1 is the usual.
func (p *Plan) Lay(censuses []Census, effort float64) {
	classes, labelled := len(censuses[0].Targets), 0
	targets := make([]int, classes)
	for _, c := range censuses {
		labelled += c.Labelled
		for class, count := range c.Targets {
			targets[class] += count
		}
	}
	p.Bonus, p.Starts = make([]int64, classes), []int64{0}
	for class, count := range targets {
		if !p.Fixations && count > 0 {
			p.Bonus[class] = int64(max(targetShare*float64(labelled)/float64(count*classes)-1, 0) * siteLength)
		}
	}
	for i, c := range censuses {
		end := p.Starts[i] + int64(c.Labelled)*siteLength
		for class, count := range c.Targets {
			end += int64(count) * p.Bonus[class]
		}
		p.Starts = append(p.Starts, end)
	}
	p.Budget = newBudget(len(censuses), labelled*siteCells*Cell*siteCells*Cell, p.Fixations, effort)
}

func (p *Plan) length() int64 { return p.Starts[len(p.Starts)-1] }

// point returns where on the line one of some crops falls. The phase shifts all of them alike.
func (p *Plan) point(crop, crops int, phase uint32) int64 {
	return parallel.Portion(p.length(), uint64(crop)<<32|uint64(phase), uint64(crops)<<32)
}

// The uses of a seed.
const (
	useGradient = iota
	useMoments
	useWindow
	useFounders
	useBreeding
)

// random returns the source for one use of the seed, at one step, for one thing.
func (p *Plan) random(use, step, index int) *rand.Rand {
	return ga.Source(p.Seed, use, step, index)
}
