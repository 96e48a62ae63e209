package layered

import (
	"context"
	"image"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/mat"

	"percept-ga/internal/convnet"
	"percept-ga/internal/parallel"
	"percept-ga/raster"
)

// blurs are the sigmas that calibration chooses from.
var blurs = [...]float64{0, 0.7, 1.2, 2, 3}

const (
	// Calibration reads this many windows, and in each a sparse grid of the cells that are clear of its edges.
	windows, windowSide, windowMargin, windowStep = 128, 128, 8, 3

	// terms counts what is fitted: the slope, the offset and the center bias.
	terms = 5
	// fitSums is the length of a tally for one blur: the loss, its gradient and its Hessian.
	fitSums = 1 + terms + terms*terms
	fitUnit = 1.0 / (1 << 28)
)

// fits has the terms that are being tried, for each blur.
type fits [len(blurs)][terms]float32

// A calibrationCell is one observation of the logistic regression.
type calibrationCell struct {
	logits         [len(blurs)]float32
	x, y           float32
	target, weight float32
}

// readWindows runs the network on the shard's windows, and keeps their cells.
func (s *Shard) readWindows(ctx context.Context, colors Colors) error {
	const cells = windowSide / Cell
	s.cells = make([][]calibrationCell, len(s.plan.Bonus))
	passes := make([]*convnet.Pass, s.threads)
	var adding sync.Mutex
	return s.eachDrawn(ctx, windows, 1<<31, func(thread, index int, at *site) {
		if passes[thread] == nil {
			passes[thread] = convnet.NewPass(s.shape, image.Pt(windowSide, windowSide))
		}
		c, samples := newCrop(at, colors, s.plan.Fixations, 0, s.plan.random(useWindow, 0, index)), make([]uint64, windowSide)
		c.fill(passes[thread].Input(), samples)
		output := passes[thread].Forward(s.parameters)
		for class := range s.cells {
			var blurred [len(blurs)]raster.Grid
			for b, sigma := range blurs {
				blurred[b] = raster.NewGrid(cells, cells)
				for row := range cells {
					readCells(blurred[b].Values[row*cells:][:cells], output, class, 0, row)
				}
				blurred[b].Blur(sigma)
			}
			found := c.calibrationCells(class, &blurred, samples)
			adding.Lock()
			s.cells[class] = append(s.cells[class], found...)
			adding.Unlock()
		}
	})
}

func (c *crop) calibrationCells(class int, blurred *[len(blurs)]raster.Grid, samples []uint64) (found []calibrationCell) {
	const cells = windowSide / Cell
	// A window counts less the likelier it was to be drawn.
	rarity := siteLength / float32(c.end-c.start)
	fold := func(share float64) float32 { return float32(1 - 2*math.Abs(1-math.Mod(math.Abs(share), 2))) }
	for row := windowMargin; row < cells-windowMargin; row += windowStep {
		labels := c.labels(samples[:cells], class, row)
		for col := windowMargin; col < cells-windowMargin; col += windowStep {
			target, known := labelOf(labels[col])
			if known == 0 {
				continue
			}
			x, y := c.warp.at((float64(col)+0.5)*Cell-windowSide/2, (float64(row)+0.5)*Cell-windowSide/2)
			cell := calibrationCell{x: fold(x), y: fold(y), target: target / known, weight: known * rarity}
			for b := range blurs {
				cell.logits[b] = min(max(blurred[b].Values[row*cells+col], -maxLogit), maxLogit)
			}
			found = append(found, cell)
		}
	}
	return found
}

// tallyFit adds up what a Newton step needs, for each blur. Each cell's part
// is rounded on its own, so the order of the cells does not matter.
func (s *Shard) tallyFit(class int, tried *fits, sums []int64) {
	used := s.plan.fitTerms()
	parallel.Each(s.threads, len(blurs), func(_, b int) {
		var own [fitSums]int64
		for _, cell := range s.cells[class] {
			features, logit := [terms]float32{cell.logits[b], 1, cell.x * cell.x, cell.y * cell.y, cell.y}, float32(0)
			for i, feature := range features[:used] {
				logit += tried[b][i] * feature
			}
			p, weight := sigmoid(logit), cell.weight/fitUnit
			logit = min(max(logit, -maxLogit), maxLogit)
			own[0] += int64(weight * ((1-cell.target)*logit - float32(math.Log(float64(p)))))
			for i, feature := range features[:used] {
				own[1+i] += int64(weight * (p - cell.target) * feature)
				for j, other := range features[:i+1] {
					own[1+terms+j*terms+i] += int64(weight * p * (1 - p) * feature * other)
				}
			}
		}
		copy(sums[b*fitSums:], own[:])
	})
}

func (p *Plan) fitTerms() int {
	if p.Fixations {
		return terms
	}
	return 2
}

// calibrate fits one class by Newton's method for each blur, and keeps the one that fits best.
func (m *Master) calibrate(ctx context.Context, class int) (Calibration, error) {
	const rounds = 8
	// A weak pull toward no change keeps the fit finite when the classes separate.
	const pull = 1.0
	unchanged, used := [terms]float32{1}, m.plan.fitTerms()
	var tried, best fits
	losses, sums := make([]float64, len(blurs)), make([]int64, len(blurs)*fitSums)
	for b := range blurs {
		tried[b], losses[b] = unchanged, math.Inf(1)
	}
	for range rounds {
		if err := m.ask(ctx, request{Question: askFit, Class: int64(class), Fits: tried}, nil, sums); err != nil {
			return Calibration{}, err
		}
		for b := range blurs {
			own := sums[b*fitSums:]
			loss, gradient, hessian := float64(own[0])*fitUnit, mat.NewVecDense(used, nil), mat.NewSymDense(used, nil)
			for i := range used {
				away := float64(tried[b][i] - unchanged[i])
				loss += pull * away * away / 2
				gradient.SetVec(i, float64(own[1+i])*fitUnit+pull*away)
				for j := range i + 1 {
					hessian.SetSym(j, i, float64(own[1+terms+j*terms+i])*fitUnit)
				}
				hessian.SetSym(i, i, hessian.At(i, i)+pull)
			}
			var step mat.VecDense
			if loss > losses[b] || step.SolveVec(hessian, gradient) != nil {
				// The last step went too far.
				for i := range used {
					tried[b][i] = (tried[b][i] + best[b][i]) / 2
				}
				continue
			}
			best[b], losses[b] = tried[b], loss
			for i := range used {
				tried[b][i] -= float32(step.AtVec(i))
			}
		}
	}
	b := slices.Index(losses, slices.Min(losses))
	return Calibration{Blur: blurs[b], Slope: best[b][0], Offset: best[b][1], Center: [3]float32(best[b][2:])}, nil
}
