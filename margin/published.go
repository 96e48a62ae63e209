package margin

import (
	"slices"

	"percept-ga/internal/kernel"
)

// Published holds the parameters of the algorithm in the paper's appendix.
//
// It departs from the appendix only where that has slips: step 6 takes the
// radius of the mutated center, and balls are open. The empty balls of step 4 are not kept.
type Published struct {
	// Generations is I, and so the most balls of a class.
	Generations int
	// Tolerance is ε, the share of a class's rows that may stay uncovered.
	Tolerance float64
	// Samples is s, the number of centers drawn in a generation.
	Samples int
	// Perturbation is δ, the most that a mutation moves a coordinate.
	Perturbation float64
	// Mutations is L, the most of a generation.
	Mutations int
}

// DefaultPublished returns values that suit a few dimensions. The paper gives none.
func DefaultPublished() Published {
	return Published{Generations: 500, Tolerance: 0.001, Samples: 200, Perturbation: 0.1, Mutations: 20}
}

// cover is steps 1 and 2, for the class whose rows A are the field's. Uniform draws from Unif([0, 1]).
func (p Published) cover(f *field, uniform func() float64) (balls []Ball) {
	n := float64(f.uncovered.size())
	for i := 1; i <= p.Generations && f.uncovered.size() > 0 && float64(f.uncovered.size())/n >= p.Tolerance; i++ {
		if drawn := p.drawBalls(f, uniform); len(drawn) > 0 {
			ball := p.mutate(f, selectByMerit(drawn, uniform()), uniform)
			f.cover(ball)
			balls = append(balls, ball)
		}
	}
	return balls
}

// drawBalls is step 3.
func (p Published) drawBalls(f *field, uniform func() float64) (balls []Ball) {
	centers := make([][]float32, p.Samples)
	for j := range centers {
		for range f.probe {
			centers[j] = append(centers[j], float32(uniform()))
		}
	}
	for some := range slices.Chunk(centers, kernel.Columns) {
		balls = f.blow(balls, some...)
	}
	return slices.DeleteFunc(balls, func(b Ball) bool { return b.Count == 0 })
}

// selectByMerit is steps 4 and 5: it returns the ball in whose share of [0, 1] v falls.
func selectByMerit(balls []Ball, v float64) Ball {
	total, sum := 0, 0
	for _, b := range balls {
		total += b.Count
	}
	return balls[slices.IndexFunc(balls, func(b Ball) bool {
		sum += b.Count
		return v*float64(total) <= float64(sum)
	})]
}

// mutate is step 6. It stops at the first mutation that covers no more.
func (p Published) mutate(f *field, ball Ball, uniform func() float64) Ball {
	for l := 1; l <= p.Mutations; l++ {
		center := slices.Clone(ball.Center)
		for i := range center {
			center[i] += float32((2*uniform() - 1) * p.Perturbation)
		}
		mutant := f.blow(nil, center)[0]
		if mutant.Count <= ball.Count {
			break
		}
		ball = mutant
	}
	return ball
}
