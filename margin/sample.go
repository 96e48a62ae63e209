package margin

import (
	"math"
	"math/rand/v2"
	"slices"

	"percept-ga/ga"
)

// quotas returns the most rows of each class that a cover sees. Work goes as rows
// times balls, and where classes overlap the balls grow with the rows. So for a
// long table, a small trial finds how many balls a row takes.
func quotas(byClass [][][]float32, o Options) []int {
	const surely, trial, leastOfClass, overlapping = 20_000, 4_000, 200, 0.25
	if o.Subsample > 0 {
		return slices.Repeat([]int{o.Subsample}, len(byClass))
	}
	rows := 0
	for _, points := range byClass {
		rows += len(points)
	}
	inProportion := func(total float64) (quotas []int) {
		for _, points := range byClass {
			quotas = append(quotas, max(int(total/float64(rows)*float64(len(points))), leastOfClass))
		}
		return quotas
	}
	if rows <= surely || o.Published != nil {
		return inProportion(float64(rows))
	}
	rng, balls := ga.Source(o.Seed), 1
	trees := plant(subsample(byClass, inProportion(trial), rng), o)
	for class := range trees {
		balls += len(layCover(trees, class, o, rng))
	}
	return inProportion(surely * math.Sqrt(max(overlapping*trial/float64(balls), 1)))
}

func subsample(byClass [][][]float32, quotas []int, rng *rand.Rand) (drawn [][][]float32) {
	for class, points := range byClass {
		var kept [][]float32
		for i, point := range points {
			if rng.IntN(len(points)-i) < quotas[class]-len(kept) {
				kept = append(kept, point)
			}
		}
		drawn = append(drawn, kept)
	}
	return drawn
}
