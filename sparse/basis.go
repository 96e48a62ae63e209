package sparse

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"percept-ga/ga"
	"percept-ga/saliency"
	"percept-ga/wavelet"
)

const (
	// Side is the width of a patch, and of the slides' filters.
	Side = saliency.Side
	// MaxFunctions is the size of the largest basis.
	MaxFunctions = 256
)

// A Basis is the functions that patches are made of.
type Basis struct {
	// Channels is 1 for gray, and 3 for RGB.
	Channels int `json:"channels"`
	// Functions each have unit length, and go by channel and row.
	Functions [][]float32 `json:"functions"`
}

// Random returns a basis of gray white noise, from which learning starts.
func Random(functions, channels int, rng *rand.Rand) Basis {
	rows := mat.NewDense(functions, channels*Side*Side, nil)
	for i := range functions {
		row := rows.RawRowView(i)
		for j := range row {
			if j < Side*Side {
				row[j] = rng.NormFloat64()
			} else {
				row[j] = row[j-Side*Side]
			}
		}
		normalize(row)
	}
	return fromRows(rows)
}

func normalize(row []float64) { floats.Scale(1/max(floats.Norm(row, 2), 1e-30), row) }

func fromRows(rows *mat.Dense) Basis {
	count, length := rows.Dims()
	b := Basis{Channels: length / (Side * Side), Functions: make([][]float32, count)}
	for i := range b.Functions {
		for _, value := range rows.RawRowView(i) {
			// Five digits keep the model file short.
			b.Functions[i] = append(b.Functions[i], float32(math.Round(value*1e5)/1e5))
		}
	}
	return b
}

func (b Basis) length() int { return b.Channels * Side * Side }

// rows returns values as a matrix with a row for each patch or function.
func (b Basis) rows(values []float32) *mat.Dense {
	wide := make([]float64, len(values))
	for i, value := range values {
		wide[i] = float64(value)
	}
	return mat.NewDense(len(values)/b.length(), b.length(), wide)
}

// Check returns an error unless the basis can code patches.
func (b Basis) Check() error {
	if b.Channels != 1 && b.Channels != 3 || len(b.Functions) < 1 || len(b.Functions) > MaxFunctions {
		return fmt.Errorf("it has %d channels and %d functions", b.Channels, len(b.Functions))
	}
	for i, function := range b.Functions {
		if len(function) != b.length() || slices.Min(function) < -1 || slices.Max(function) > 1 {
			return fmt.Errorf("function %d is not %d numbers from -1 to 1", i+1, b.length())
		}
	}
	return nil
}

// Chromosome returns the genes of the ternary Haar filter, of 1 or 3 channels, that is most like a function.
func (b Basis) Chromosome(function, channels int) ga.Chromosome {
	const block = Side * Side
	weights, coefficients := make([]float32, channels*block), make([]float32, 0, channels*block)
	for i := range max(len(weights), b.length()) {
		weights[i%len(weights)] += b.Functions[function][i%b.length()]
	}
	for channel := range slices.Chunk(weights, block) {
		coefficients = append(coefficients, wavelet.Encode(channel, Side)...)
	}
	genes, _ := ga.Nearest(coefficients)
	return genes
}
