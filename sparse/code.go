package sparse

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A Coder finds the coefficients of patches. Several goroutines may use it at once.
type Coder struct {
	basis Basis
	// functions has a row for each, and gram their dot products.
	functions, gram *mat.Dense
}

// NewCoder returns the coder of a basis.
func NewCoder(b Basis) *Coder {
	c := &Coder{basis: b, functions: b.rows(slices.Concat(b.Functions...)), gram: &mat.Dense{}}
	c.gram.Mul(c.functions, c.functions.T())
	return c
}

// each passes on each patch, and its dot product with each function.
func (c *Coder) each(patches []float32, use func(patch, products []float64)) {
	rows := c.basis.rows(patches)
	var products mat.Dense
	products.Mul(rows, c.functions.T())
	for i := range len(patches) / c.basis.length() {
		use(rows.RawRowView(i), products.RawRowView(i))
	}
}

// descend sets code to the coefficients that minimize E, and returns the squared length that
// they explain. It turns the patch's products into those of what is left of it.
func (c *Coder) descend(code, products []float64, k float64) (explained float64) {
	const mostSweeps, settled = 30, 0.02
	clear(code)
	for sweep, moved := 0, math.Inf(1); sweep < mostSweeps && moved > settled*k; sweep++ {
		moved = 0
		for i, product := range products {
			free := code[i] + product
			if code[i] == 0 && math.Abs(free) <= k {
				continue
			}
			step := math.Copysign(max(math.Abs(free)-k, 0), free) - code[i]
			code[i], moved, explained = code[i]+step, max(moved, math.Abs(step)), explained+step*(2*product-step)
			floats.AddScaled(products, -step, c.gram.RawRowView(i))
		}
	}
	return explained
}

// Missed returns the share of some patches' variance that is lost when each is
// made of only so many functions, picked by matching pursuit. It compares bases at equal sparseness.
func (c *Coder) Missed(patches []float32, active int) float64 {
	var total, explained float64
	c.each(patches, func(patch, products []float64) {
		total += floats.Dot(patch, patch)
		for range active {
			best := floats.MaxIdx(products)
			if least := floats.MinIdx(products); -products[least] > products[best] {
				best = least
			}
			explained += products[best] * products[best]
			floats.AddScaled(products, -products[best], c.gram.RawRowView(best))
		}
	})
	return 1 - explained/max(total, 1e-30)
}
