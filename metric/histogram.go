package metric

import "percept-ga/raster"

// A histogram counts the pixels of each value. Ranking by it is exact, and needs no sort.
type histogram [raster.White + 1]int64

func (h *histogram) add(other *histogram) {
	for value, count := range other {
		h[value] += count
	}
}

// peak returns the greatest value counted, or 0.
func (h *histogram) peak() int {
	value := raster.White
	for value > 0 && h[value] == 0 {
		value--
	}
	return value
}

// AveragePrecision is the mean, over the positives, of the precision at each one's value. Both are counted by value.
func AveragePrecision(positives, negatives []int64) float64 {
	var right, wrong int64
	sum := 0.0
	for value := len(positives) - 1; value >= 0; value-- {
		right, wrong = right+positives[value], wrong+negatives[value]
		if positives[value] > 0 {
			sum += float64(positives[value]) * float64(right) / float64(right+wrong)
		}
	}
	return sum / float64(right)
}

// auc is the chance that a positive has a greater value than a negative. A tie counts half.
func auc(positives, negatives *histogram) float64 {
	var above, below int64
	sum := 0.0
	for value, count := range positives {
		sum += float64(count) * (float64(below) + float64(negatives[value])/2)
		above, below = above+count, below+negatives[value]
	}
	return sum / float64(above) / float64(below)
}
