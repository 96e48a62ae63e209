package layered

import (
	"slices"

	"percept-ga/ga"
)

// Draft returns the network as it stands after a generation. A layer that has not yet evolved
// gets the chromosomes nearest to its leanings, and the read-outs are not calibrated.
func (m *Master) Draft() *Network {
	if m.Network != nil {
		return m.Network
	}
	n := m.network(slices.Clone(m.Layers))
	for layer := len(m.Layers); layer < len(m.Populations); layer++ {
		p := *m.Populations[layer]
		p.Leanings = slices.Clone(p.Leanings)
		l := m.approximate(&p, func(int) func([]float32) (ga.Chromosome, float32) { return ga.Nearest })
		weights, _ := m.shape.Split(m.parameters, layer)
		l.Biases = slices.Clone(m.Fitted[layer].Values)
		p.express(slices.Clone(weights), l.Biases)
		n.Layers = append(n.Layers, l)
	}
	return n
}

// FirstFilters returns the leanings of each of the first layer's maps.
func (m *Master) FirstFilters() [][]float32 {
	p := m.Populations[0]
	filters := make([][]float32, p.layer.Outputs)
	for i, leaning := range p.Leanings {
		filters[i%len(filters)] = append(filters[i%len(filters)], leaning)
	}
	return filters
}
