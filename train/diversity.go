package train

import (
	"math"

	"gonum.org/v1/gonum/blas/blas32"
)

// unlikeness is one less the mean absolute cosine between filters.
func unlikeness(filters [][]float32) float64 {
	dot := func(i, j int) float64 {
		return blas32.DDot(blas32.Vector{N: len(filters[i]), Inc: 1, Data: filters[i]}, blas32.Vector{N: len(filters[j]), Inc: 1, Data: filters[j]})
	}
	sum, energies := 0.0, make([]float64, len(filters))
	for i := range filters {
		energies[i] = max(dot(i, i), 1e-30)
		for j := range i {
			sum += math.Abs(dot(i, j)) / math.Sqrt(energies[i]*energies[j])
		}
	}
	return 1 - sum/float64(max(len(filters)*(len(filters)-1)/2, 1))
}
