package layered

import (
	"context"
	"math"
	"slices"

	"percept-ga/internal/convnet"
	"percept-ga/internal/kernel"
)

// Moments are the means, and the mean products, of the values under a layer's
// filters. The response of any filter is linear in those values, so moments
// tell how any two filters' responses would differ over the images, and
// one measurement on the shards scores every chromosome of a generation.

const (
	// momentPatches is the most places in a crop at which a layer's input is read.
	momentPatches = 256
	// momentLimit bounds each moment of a crop.
	momentLimit = 256
)

// momentCount is the length of a layer's moments: the products, and then the means.
func momentCount(l convnet.Layer) int { return (l.Terms() + 1) * l.Terms() }

// tallyMoments measures some layers on some crops.
func (s *Shard) tallyMoments(ctx context.Context, r request, sums []int64) error {
	layers := s.shape[r.First:r.End]
	products := make([]*kernel.Product, len(layers))
	for i, l := range layers {
		products[i] = kernel.Dense(l.Terms(), momentPatches, l.Terms(), true)
	}
	scale := fixedScale(momentLimit, int(r.Crops))
	return s.eachCrop(ctx, useMoments, r, sums, func(st *student, _ *crop) {
		st.Forward(s.parameters)
		at := 0
		for i, l := range layers {
			st.patches = slices.Grow(st.patches[:0], momentPatches*l.Terms())[:momentPatches*l.Terms()]
			st.Patches(st.patches, int(r.First)+i)
			moments := st.scratch(momentCount(l))
			products[i].Multiply(moments, st.patches, st.patches, kernel.Extra{})
			clear(moments[l.Terms()*l.Terms():])
			kernel.AddRows(moments[l.Terms()*l.Terms():], st.patches)
			// Past the limit, the whole crop counts less. Clipping single moments could make a variance negative.
			greatest := float32(momentLimit * momentPatches)
			for term := range l.Terms() {
				greatest = max(greatest, moments[term*(l.Terms()+1)])
			}
			kernel.AddRounded(st.sums[at:], moments, scale*momentLimit/greatest, scale*momentLimit)
			at += len(moments)
		}
	})
}

// measure has the shards measure the layers from first to end-1, and tells each its moments.
func (m *Master) measure(ctx context.Context, first, end, crops int) error {
	starts := []int{0}
	for i, l := range m.shape[first:end] {
		starts = append(starts, starts[i]+momentCount(l))
	}
	moments := make([]float32, starts[end-first])
	_, err := m.askMeans(ctx, request{Question: askMoments, First: int64(first), End: int64(end), Crops: int64(crops)}, momentLimit, moments)
	if err == nil {
		m.each(first, end, func(layer int) { m.Populations[layer].observe(moments[starts[layer-first]:starts[layer-first+1]]) })
	}
	return err
}

// observe turns a layer's moments into the mean and the covariance of what each gene sees.
func (p *population) observe(moments []float32) {
	n, taps := p.layer.Terms(), p.layer.Taps()
	p.mean = moments[n*n:]
	products, turned := moments[:n*n], make([]float32, n*n)
	for i, a := range p.mean {
		for j, b := range p.mean {
			products[i*n+j] -= a * b
		}
	}
	toGenes := kernel.Dense(taps, taps, n*n/taps, false)
	for range 2 {
		toGenes.Multiply(turned, p.basis, products, kernel.Extra{})
		transpose(products, turned, n)
	}
	variance := float32(1e-6)
	for i := range n {
		variance += max(products[i*n+i], 0) / float32(n)
	}
	for i := range products {
		products[i] /= variance
	}
	p.covariance, p.whitener = products, nil
}

func transpose(dst, src []float32, n int) {
	for i := range n {
		for j, value := range src[i*n:][:n] {
			dst[j*n+i] = value
		}
	}
}

// damped returns the covariance with a little added to its diagonal. That stands for all that the crops did not show.
func (p *population) damped(damping float32) []float32 {
	damped, n := slices.Clone(p.covariance), p.layer.Terms()
	for i := range n {
		damped[i*n+i] += damping
	}
	return damped
}

// inverseRoot returns the inverse of the lower Cholesky factor of a covariance, which it overwrites.
func inverseRoot(a []float32, n int) []float32 {
	inverse := make([]float32, n*n)
	for i := range n {
		inverse[i*n+i] = 1
	}
	// Gaussian elimination, on the upper triangle alone.
	for i := range n {
		row, own := a[i*n:][:n], inverse[i*n:][:i+1]
		pivot := max(row[i], 1e-4)
		for j := i + 1; j < n; j++ {
			kernel.AddScaled(a[j*n+j:(j+1)*n], -row[j]/pivot, row[j:])
			kernel.AddScaled(inverse[j*n:][:i+1], -row[j]/pivot, own)
		}
		for j := range own {
			own[j] /= float32(math.Sqrt(float64(pivot)))
		}
	}
	return inverse
}
