package margin

import (
	"math/rand/v2"
	"slices"

	"percept-ga/internal/kernel"
)

// seededCover is the default algorithm. In many dimensions, a center drawn from
// the whole cube is far from every row, and nearly every random mutation fails.
// So a ball starts on a row that is still uncovered, and its mutants move toward
// other such rows, and away from foreign ones. Every ball covers a new row, so it ends.
func seededCover(f *field, rng *rand.Rand) (balls []Ball) {
	const broods = 2
	mutants := slices.Collect(slices.Chunk(make([]float32, kernel.Columns*len(f.probe)), len(f.probe)))
	var brood []Ball
	for f.uncovered.size() > 0 {
		best := Ball{Center: slices.Clone(f.uncovered.draw(rng))}
		for range broods {
			copy(mutants[0], best.Center)
			for _, mutant := range mutants[1:] {
				friend, foe, step := f.uncovered.draw(rng), f.foreign[0].draw(rng), rng.Float32()
				toward, away := step*rng.Float32(), step*rng.Float32()
				for i, value := range best.Center {
					mutant[i] = value + toward*(friend[i]-value) + away*(value-foe[i])
				}
			}
			brood = f.blow(brood[:0], mutants...)
			for _, b := range brood {
				if b.Count > best.Count {
					best.Center, best.Radius, best.Count = append(best.Center[:0], b.Center...), b.Radius, b.Count
				}
			}
			// A ball that gained nothing on its start is unlikely to gain from another brood.
			if best.Count <= brood[0].Count {
				break
			}
		}
		if best.Count > 0 {
			balls = append(balls, best)
		}
		// With a count of 0, a foreign row lies on the seed. No ball can hold it, so it is given up.
		f.cover(Ball{Center: best.Center, Radius: max(best.Radius, leastRadius)})
	}
	return balls
}
