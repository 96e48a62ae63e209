package raster

import "percept-ga/internal/kernel"

// A blend makes one new value from a run of old ones.
type blend struct {
	first   int
	weights []float32
}

// taps returns the weights for runs that lie step apart, in the memory of earlier taps.
func (b blend) taps(earlier []kernel.Tap, step int) []kernel.Tap {
	taps := earlier[:0]
	for i, weight := range b.weights {
		taps = append(taps, kernel.Tap{Start: int32(i * step), Weight: weight})
	}
	return taps
}

// resampleRows has fill write each row of some width, and passes its blends to use. Neighboring
// blends read nearly the same values, so a vector of them is a small matrix product.
func resampleRows(rows, width int, across []blend, fill, use func(row int, values []float32)) {
	const lanes = kernel.Columns
	terms, padded := 0, kernel.Padded(len(across))
	for x, b := range across {
		terms = max(terms, b.first+len(b.weights)-across[x/lanes*lanes].first)
	}
	weights := make([]float32, padded*terms)
	for x, b := range across {
		for i, weight := range b.weights {
			weights[(x/lanes*terms+b.first-across[x/lanes*lanes].first+i)*lanes+x%lanes] = weight
		}
	}
	// A strip of rows stays in the cache.
	strip := make([]kernel.Offsets, min(rows, 12))
	for i := range strip {
		strip[i] = kernel.Offsets{A: int32(i * width), Other: int32(i * padded)}
	}
	product := kernel.NewProduct(strip, []kernel.Offsets{{}}, terms, 1, lanes, lanes)
	old, blended := make([]float32, len(strip)*width+terms), make([]float32, len(strip)*padded)
	for top := 0; top < rows; top += len(strip) {
		count := min(len(strip), rows-top)
		for i := range count {
			fill(top+i, old[i*width:][:width])
		}
		for x := 0; x < len(across); x += lanes {
			product.Multiply(blended[x:], old[across[x].first:], weights[x*terms:], kernel.Extra{})
		}
		for i := range count {
			use(top+i, blended[i*padded:][:len(across)])
		}
	}
}
