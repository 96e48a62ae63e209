package metric

import (
	"cmp"
	"maps"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"percept-ga/internal/parallel"
)

// A Subject is one viewer's scores: means over the images that they fixated.
type Subject struct {
	Name   string
	Images int
	Scores Scores
}

// bySubject returns the indexes of each named subject's places.
func bySubject(places []place) map[string][]int {
	indexes := map[string][]int{}
	for i, p := range places {
		if p.subject != "" {
			indexes[p.subject] = append(indexes[p.subject], i)
		}
	}
	return indexes
}

// subjects averages scores that go by image and subject. Numbered names come in the order of their numbers.
func subjects(images []map[string]Scores) (all []Subject) {
	lists := map[string][]Scores{}
	for _, scores := range images {
		for name, one := range scores {
			lists[name] = append(lists[name], one)
		}
	}
	for _, name := range slices.SortedFunc(maps.Keys(lists), func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }) {
		all = append(all, Subject{name, len(lists[name]), Mean(lists[name])})
	}
	return all
}

// Subjects returns nss, auc and sauc on each named subject's own fixations.
func (f *Fixations) Subjects() []Subject { return subjects(f.subjects) }

// Agreement says how well the density of the other subjects' fixations predicts each one's, as nss and auc.
// That is about the most that a model can reach. It also returns each image's mean over its subjects.
func (f *Fixations) Agreement(threads int) (all []Subject, images []Scores) {
	scores, images := make([]map[string]Scores, len(f.places)), make([]Scores, len(f.places))
	parallel.Each(parallel.Threads(threads), len(f.places), func(_, image int) {
		places, l := f.places[image], newLattice(f.sizes[image], f.sigma)
		everyone := l.density(places)
		scores[image] = map[string]Scores{}
		var each []Scores
		indexes := bySubject(places)
		for _, name := range slices.Sorted(maps.Keys(indexes)) {
			var own []place
			for _, i := range indexes[name] {
				own = append(own, places[i])
			}
			if len(own) < len(places) {
				others := l.density(own)
				scores[image][name] = l.predicts(floats.SubTo(others, everyone, others), own)
				each = append(each, scores[image][name])
			}
		}
		images[image] = Mean(each)
	})
	return subjects(scores), images
}

// predicts scores a density on some places.
func (l lattice) predicts(density []float64, places []place) Scores {
	// What a subtraction leaves of nothing must tie with 0.
	const roundingError = 1e-9
	mean, deviation := stat.PopMeanStdDev(density, l.pixels)
	var nss, below float64
	fixated := make([]float64, len(places))
	for i, p := range places {
		fixated[i] = density[l.cellOf(p)]
		nss += standardized(fixated[i], mean, deviation)
	}
	slices.Sort(fixated)
	for cell, value := range density {
		// Most cells lie below nearly all the places, so the search starts from the least.
		lower := 0
		for lower < len(fixated) && fixated[lower] < value-roundingError {
			lower++
		}
		tied := lower
		for tied < len(fixated) && fixated[tied] <= value+roundingError {
			tied++
		}
		below += l.pixels[cell] * (float64(len(fixated)) - float64(lower+tied)/2)
	}
	count := float64(len(places))
	return Scores{{"nss", nss / count}, {"auc", below / count / float64(l.size.X*l.size.Y)}}
}
