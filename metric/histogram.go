package metric

import (
	"math"

	"percept-ga/raster"
)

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

// moments returns the mean and the standard deviation.
func (h *histogram) moments() (mean, deviation float64) {
	var count, sum int64
	for value, n := range h {
		count, sum = count+n, sum+n*int64(value)
	}
	mean = float64(sum) / float64(count)
	for value, n := range h {
		deviation += float64(n) * (float64(value) - mean) * (float64(value) - mean)
	}
	return mean, math.Sqrt(deviation / float64(count))
}

// accumulate makes each count that of the values up to its own.
func (h *histogram) accumulate() {
	var total int64
	for value, count := range h {
		total += count
		h[value] = total
	}
}

// rank returns the share of an accumulated histogram that lies below a value. A tie counts half. Its mean over some positives is their AUC.
func (h *histogram) rank(value uint16) float64 {
	var below int64
	if value > 0 {
		below = h[value-1]
	}
	return float64(below+h[value]) / float64(2*h[raster.White])
}
