package shape

import (
	"math/rand/v2"
	"sync"

	"gonum.org/v1/gonum/mat"
)

// clutterScatter returns, for each harmonic, how its coefficients scatter in a
// field of straight strokes. Those are what scenes are full of, so a matched
// filter that divides by it leans on what sets its view apart.
var clutterScatter = sync.OnceValue(func() (scatters [harmonics]mat.Cholesky) {
	const rows, strokes, longest, noise = 6, 30, 24, 0.08
	f := newBlankField(block, rows*2*rings)
	rng := rand.New(rand.NewPCG(1, 1))
	// Level strokes stand for all others, since turning them only shifts phases.
	for range strokes {
		x, y, length, thickness := rng.IntN(f.cols), rng.IntN(f.rows), 1+rng.IntN(longest), 1+int(1.5*rng.ExpFloat64())
		bright := brightWeight * float32(2*rng.IntN(2)-1)
		for i := range length * thickness {
			at := f.at((x+i%length)%f.cols, (y+i/length)%f.rows)
			f.values[at], f.values[brightPlane*f.plane()+at] = 1, bright
		}
	}
	var samples [harmonics][]float64
	space, t := newSpectrum(), newTransformer(f, block)
	for row := range f.rows / 3 {
		t.transform(space, 3*row*f.stride)
		for harmonic, pairs := range theBasis().pairs {
			for place := 0; place < block; place += 4 {
				var turned []float64
				for _, at := range pairs {
					even, odd := float64(space.coefficients[at*block+place]), float64(space.coefficients[(at+1)*block+place])
					if harmonic == 0 {
						odd = 0
					}
					samples[harmonic], turned = append(samples[harmonic], even, odd), append(turned, -odd, even)
				}
				samples[harmonic] = append(samples[harmonic], turned...)
			}
		}
	}
	for harmonic, values := range samples {
		n := 2 * len(theBasis().pairs[harmonic])
		var scatter mat.SymDense
		scatter.SymOuterK(float64(n)/float64(len(values)), mat.NewDense(len(values)/n, n, values).T())
		for i := range n {
			scatter.SetSym(i, i, scatter.At(i, i)+noise)
		}
		scatters[harmonic].Factorize(&scatter)
	}
	return scatters
})
