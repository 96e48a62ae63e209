package metric

import "math"

// A Score is one named measure.
type Score struct {
	Name  string
	Value float64
}

// Scores is some measures, in the order in which to show them.
// A measure that the data does not define is left out.
type Scores []Score

// Get returns the named measure, or NaN.
func (s Scores) Get(name string) float64 {
	for _, score := range s {
		if score.Name == name {
			return score.Value
		}
	}
	return math.NaN()
}

// Mean returns the mean of each measure over the lists that have it.
func Mean(lists []Scores) Scores {
	var means Scores
	var counts []float64
	index := map[string]int{}
	for _, list := range lists {
		for _, score := range list {
			i, ok := index[score.Name]
			if !ok {
				i, index[score.Name] = len(means), len(means)
				means, counts = append(means, Score{Name: score.Name}), append(counts, 0)
			}
			means[i].Value += score.Value
			counts[i]++
		}
	}
	for i := range means {
		means[i].Value /= counts[i]
	}
	return means
}
