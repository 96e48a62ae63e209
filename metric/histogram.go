package metric

import "percept-ga/raster"

// A histogram counts one image's pixels of each value. Ranking by it is exact, and needs no sort.
type histogram [raster.White + 1]int32

// peak returns the greatest value counted, or 0.
func (h *histogram) peak() int {
	value := raster.White
	for value > 0 && h[value] == 0 {
		value--
	}
	return value
}

// AveragePrecision is the mean, over the positives, of the precision at each one's value. Both are counted by value.
func AveragePrecision[Count int32 | int64](positives, negatives []Count) float64 {
	var right, wrong int64
	sum := 0.0
	for value := len(positives) - 1; value >= 0; value-- {
		right, wrong = right+int64(positives[value]), wrong+int64(negatives[value])
		if positives[value] > 0 {
			sum += float64(positives[value]) * float64(right) / float64(right+wrong)
		}
	}
	return sum / float64(right)
}

// accumulate makes each count that of the values up to its own.
func (h *histogram) accumulate() {
	var total int32
	for value := range h {
		total += h[value]
		h[value] = total
	}
}

// rank returns the share of an accumulated histogram that lies below a value. A tie counts half. Its mean over some positives is their AUC.
func (h *histogram) rank(value uint16) float64 {
	var below int32
	if value > 0 {
		below = h[value-1]
	}
	return (float64(below) + float64(h[value])) / 2 / float64(h[raster.White])
}
