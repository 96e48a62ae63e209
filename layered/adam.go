package layered

import (
	"encoding/base64"
	"errors"
	"math"
)

// floats are stored in base 64, which is exact, short and quick.
type floats []float32

func (f floats) MarshalText() ([]byte, error) {
	return base64.StdEncoding.AppendEncode(nil, bytesOf(f)), nil
}

// UnmarshalText takes only as many values as there already are.
func (f *floats) UnmarshalText(text []byte) error {
	decoded, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil || len(decoded) != 4*len(*f) {
		return errors.New("its filters do not fit its settings")
	}
	copy(bytesOf(*f), decoded)
	return nil
}

// An adam fits the few numbers that are not genes, by the method of Kingma and Ba.
type adam struct {
	Values  floats `json:"values"`
	Mean    floats `json:"mean"`
	Squares floats `json:"squares"`
}

func newAdam(n int) *adam { return &adam{make(floats, n), make(floats, n), make(floats, n)} }

// step moves the values against a gradient. The first step is number 1.
func (a *adam) step(gradient []float32, rate float32, number int) {
	const slow, slower = 0.9, 0.99
	rate *= float32(math.Sqrt(1-math.Pow(slower, float64(number))) / (1 - math.Pow(slow, float64(number))))
	for i, slope := range gradient {
		a.Mean[i] += (1 - slow) * (slope - a.Mean[i])
		a.Squares[i] += (1 - slower) * (slope*slope - a.Squares[i])
		a.Values[i] -= rate * a.Mean[i] / (float32(math.Sqrt(float64(a.Squares[i]))) + 1e-8)
	}
}
