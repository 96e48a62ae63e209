package margin

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A Scaling takes a row to the space in which the balls lie.
type Scaling struct {
	// Fill stands in for each feature where it is missing. It is the median, or near it.
	Fill []float64 `json:"fill"`
	// A feature becomes (value − Offset) × Scale. A constant one has a Scale of 0.
	Offset []float64 `json:"offset"`
	Scale  []float64 `json:"scale"`
	// Mix, if there is one, is a square matrix in row order, by which the scaled row is then multiplied.
	Mix []float64 `json:"mix,omitempty"`
}

// farthest bounds a scaled feature, so that squared distances stay finite.
const farthest = 1e6

// unitCube returns the scaling that takes each feature to [0, 1]. If it is to be
// robust, it leaves out wild values, such as a -9999 that stands for a missing one.
func unitCube(x mat.Matrix, robust bool) Scaling {
	rows, features := x.Dims()
	s := Scaling{Fill: make([]float64, features), Offset: make([]float64, features), Scale: make([]float64, features)}
	column := make([]float64, rows)
	for i := range features {
		known := slices.DeleteFunc(mat.Col(column, i, x), isMissing)
		if len(known) == 0 {
			continue
		}
		// An even sample of a long column has nearly its quantiles, and is quick to sort.
		sample := make([]float64, min(len(known), 2001))
		for j := range sample {
			sample[j] = known[j*len(known)/len(sample)]
		}
		slices.Sort(sample)
		s.Fill[i] = sample[len(sample)/2]
		const wild = 10 // times the spread of the middle nine tenths
		if low, high := sample[len(sample)/20], sample[len(sample)-1-len(sample)/20]; robust && high > low {
			known = slices.DeleteFunc(known, func(value float64) bool { return value < low-wild*(high-low) || value > high+wild*(high-low) })
		}
		low, high := floats.Min(known), floats.Max(known)
		if scale := 0.5 / (high/2 - low/2); !math.IsInf(scale, 0) {
			s.Offset[i], s.Scale[i] = low, scale
		}
	}
	return s
}

func isMissing(value float64) bool { return math.IsNaN(value) || math.IsInf(value, 0) }

// Apply returns the rows of x as they lie among the balls, which is in single precision.
func (s Scaling) Apply(x mat.Matrix) *mat.Dense {
	scaled := mat.DenseCopyOf(x)
	rows, features := x.Dims()
	mixed := make([]float64, features)
	for r := range rows {
		row := scaled.RawRowView(r)
		for i, value := range row {
			if isMissing(value) {
				value = s.Fill[i]
			}
			if row[i] = 0; s.Scale[i] != 0 {
				row[i] = min(max((value-s.Offset[i])*s.Scale[i], -farthest), farthest)
			}
		}
		if len(s.Mix) > 0 {
			clear(mixed)
			for i, value := range row {
				floats.AddScaled(mixed, value, s.Mix[i*features:][:features])
			}
			copy(row, mixed)
		}
		for i, value := range row {
			row[i] = float64(float32(value))
		}
	}
	return scaled
}

// points returns the scaled rows, each followed by a weight of 1.
func (s Scaling) points(x mat.Matrix) [][]float32 {
	rows, features := x.Dims()
	scaled, values := s.Apply(x), make([]float32, rows*(features+1))
	points := slices.Collect(slices.Chunk(values, features+1))
	for r, point := range points {
		for i, value := range scaled.RawRowView(r) {
			point[i] = float32(value)
		}
		point[features] = 1
	}
	return points
}

// whiten adds a Mix under which the rows of a class scatter more nearly alike
// in all directions, as a ball assumes.
func (s *Scaling) whiten(x mat.Matrix, labels []int, classes int) {
	// The matrix grows as the square of the features, and finding it as their cube.
	const mostFeatures = 256
	if len(s.Scale) > mostFeatures {
		return
	}
	scaled := s.Apply(x)
	scaled.Apply(func(_, _ int, value float64) float64 { return min(max(value, 0), 1) }, scaled)
	rows, features := scaled.Dims()
	means, counts := mat.NewDense(classes, features, nil), make([]float64, classes)
	for r, class := range labels {
		floats.Add(means.RawRowView(class), scaled.RawRowView(r))
		counts[class]++
	}
	for r, class := range labels {
		floats.AddScaled(scaled.RawRowView(r), -1/counts[class], means.RawRowView(class))
	}
	var scatter mat.SymDense
	scatter.SymOuterK(1/float64(rows), scaled.T())
	var eigen mat.EigenSym
	mean := mat.Trace(&scatter) / float64(features)
	if mean == 0 || !eigen.Factorize(&scatter, true) {
		return
	}
	var axes mat.Dense
	eigen.VectorsTo(&axes)
	variances := eigen.Values(nil)
	// Part of the scatter is taken as round, since few rows give a poor estimate of its narrow directions.
	const round = 0.3
	axes.Apply(func(_, axis int, value float64) float64 {
		return value / math.Sqrt((1-round)*variances[axis]/mean+round)
	}, &axes)
	s.Mix = axes.RawMatrix().Data
}
