package ga

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"sort"
)

// A Selection is a way to pick mates by their scores, lower being better.
type Selection string

const (
	// Roulette gives each individual a share of the wheel in proportion to its
	// lead over the worst. Shares of raw scores would be nearly equal.
	Roulette Selection = "roulette"
	// Tournament picks the best of a few individuals drawn at random.
	Tournament Selection = "tournament"
	// Rank gives each individual a share in proportion to the number that it beats.
	Rank Selection = "rank"
)

// Select fills mates with the indices of selected individuals.
// Only Tournament uses entrants, the number that meet in each.
func (s Selection) Select(mates []int, scores []float64, entrants int, rng *rand.Rand) {
	switch s {
	case Roulette:
		worst := slices.Max(scores)
		spin(mates, scores, rng, func(score float64) float64 { return worst - score })
	case Rank:
		sorted := slices.Sorted(slices.Values(scores))
		spin(mates, scores, rng, func(score float64) float64 {
			return float64(len(sorted) - firstAbove(sorted, score))
		})
	case Tournament:
		for i := range mates {
			mates[i] = rng.IntN(len(scores))
			for range entrants - 1 {
				if rival := rng.IntN(len(scores)); scores[rival] < scores[mates[i]] {
					mates[i] = rival
				}
			}
		}
	default:
		panic("ga: unknown selection " + string(s))
	}
}

// spin draws mates in proportion to their shares, or evenly when all tie.
func spin(mates []int, scores []float64, rng *rand.Rand, share func(score float64) float64) {
	wheel, total := make([]float64, len(scores)), 0.0
	for i, score := range scores {
		total += share(score)
		wheel[i] = total
	}
	for i := range mates {
		if total > 0 {
			mates[i] = min(firstAbove(wheel, rng.Float64()*total), len(wheel)-1)
		} else {
			mates[i] = rng.IntN(len(scores))
		}
	}
}

func firstAbove(sorted []float64, value float64) int {
	return sort.Search(len(sorted), func(i int) bool { return sorted[i] > value })
}

// Fittest returns the indices of the n lowest scores, best first.
// Of equal scores, the earlier comes first.
func Fittest(scores []float64, n int) []int {
	order := make([]int, len(scores))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(scores[a], scores[b]), a-b) })
	return order[:n]
}
