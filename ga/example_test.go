package ga_test

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"percept-ga/ga"
)

// Evolve a chromosome whose genes are all 1.
func Example() {
	rng := rand.New(rand.NewPCG(1, 1))
	parents, children := ga.RandomPopulation(50, 20, ga.Even, rng), ga.NewPopulation(50, 20)
	breeder := ga.Breeder{Selection: ga.Roulette, Crossover: ga.OnePoint, CrossoverRate: 0.9, Mutations: 0.5, Elite: 1}
	stop := ga.Stop{Generations: 500, Target: 0.5}
	scores := make([]float64, parents.Size())
	var progress ga.Progress
	for stop.Status(progress) == ga.Running {
		for i := range scores {
			scores[i] = 0
			for _, gene := range parents.At(i) {
				scores[i] += float64(1 - gene)
			}
		}
		progress.Record(slices.Min(scores))
		breeder.Breed(children, parents, scores, rng)
		parents, children = children, parents
	}
	best, _ := parents.At(0).MarshalText()
	fmt.Printf("%s: %s\n", stop.Status(progress), best)
	// Output: target reached: ++++++++++++++++++++
}
