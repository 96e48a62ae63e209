package fitness

import (
	"math"

	"percept-ga/ga"
)

// top is the value to which the slides scale a map's maximum.
const top = 255

// MaskScore is the slides' (max outside − max inside) / 255 + 1, from the
// greatest saliency inside and outside the targets, on any scale. It runs from
// 0 to 2, and a map of zeros gets 2.
func MaskScore(inside, outside float64) float64 {
	peak := max(inside, outside)
	if peak == 0 {
		return 2
	}
	return (outside-inside)/peak + 1
}

// FixationScore is the slides' (A + 1) / (S + 1), from a map's mean, the mean
// over fixations of the greatest saliency in a sample round each, and the
// map's peak, on any scale. A map of zeros gets 256, which no other reaches.
func FixationScore(mean, sampled, peak float64) float64 {
	if peak == 0 {
		return top + 1
	}
	return (top*mean/peak + 1) / (top*sampled/peak + 1)
}

// SampleRadius is the default radius of the sample round a fixation, as a share of the image's long side.
const SampleRadius = 0.02

// Sparseness is the mean absolute cosine between the filters of a chromosome:
// 0 if they are orthogonal or there is only one, and 1 if they are the same.
// The Haar basis is orthogonal, so the genes' cosines are the filters'.
func Sparseness(chromosome ga.Chromosome, filterGenes int) float64 {
	filters := len(chromosome) / filterGenes
	if filters < 2 {
		return 0
	}
	filter := func(i int) ga.Chromosome { return chromosome[i*filterGenes:][:filterGenes] }
	energies, sum := make([]int, filters), 0.0
	for i := range filters {
		energies[i] = dot(filter(i), filter(i))
		for j := range i {
			if product := dot(filter(i), filter(j)); product != 0 {
				sum += math.Abs(float64(product)) / math.Sqrt(float64(energies[i]*energies[j]))
			}
		}
	}
	return sum / float64(filters*(filters-1)/2)
}

func dot(a, b ga.Chromosome) (sum int) {
	for i, gene := range b[:len(a)] {
		sum += int(a[i] * gene)
	}
	return sum
}
