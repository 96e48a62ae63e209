package kernel

// Lanes has a number for each point of a Probe.
type Lanes = [Columns]float32

// A Probe is Columns points, by dimension, whose distances to others are taken together.
type Probe []Lanes

// A Finding is what a Probe has met so far.
type Finding struct {
	// Least is the least distance, and Counts counts those below Limits.
	Least, Limits Lanes
	Counts        [Columns]int32
}

// Scan meets some rows, each a point and then a weight. Its distance is the weight times the squared Euclidean one.
func (p Probe) Scan(rows []float32, f *Finding) {
	if len(rows) > 0 {
		Active().scan(rows[:len(rows)-len(rows)%(len(p)+1)], p, &f.Least, &f.Limits, &f.Counts)
	}
}

// Reaches reports whether any point's distance to a box is below its limit. The
// box is the low and the high end of each dimension, and then a weight. It is
// never farther than a row within it that has as much weight, rounding included.
func (p Probe) Reaches(box []float32, limits *Lanes) bool {
	return Active().reaches(box[:2*len(p)+1], p, limits)
}

// Squared returns the squared distance of two points, to the bit as Scan takes it.
func Squared(a, b []float32) (sum float32) {
	for i, value := range a {
		gap := b[i] - value
		sum += float32(gap * gap) // the conversion forbids fusing
	}
	return sum
}

func scanPlain(rows []float32, probe []Lanes, least, limits *Lanes, counts *[Columns]int32) {
	for ; len(rows) > 0; rows = rows[len(probe)+1:] {
		var sums Lanes
		for i := range probe {
			for lane, value := range &probe[i] {
				gap := rows[i] - value
				sums[lane] += float32(gap * gap)
			}
		}
		for lane, sum := range sums {
			sum *= rows[len(probe)]
			if least[lane] = min(least[lane], sum); sum < limits[lane] {
				counts[lane]++
			}
		}
	}
}

func reachesPlain(box []float32, probe []Lanes, limits *Lanes) bool {
	for lane, limit := range limits {
		var sum float32
		for i := range probe {
			value := probe[i][lane]
			gap := min(max(value, box[2*i]), box[2*i+1]) - value
			sum += float32(gap * gap)
		}
		if sum*box[2*len(probe)] < limit {
			return true
		}
	}
	return false
}
