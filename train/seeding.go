package train

import (
	"fmt"
	"slices"

	"percept-ga/ga"
	"percept-ga/internal/files"
	"percept-ga/model"
	"percept-ga/saliency"
)

// founders returns the first generation of the classic method: random, or drawn from the functions of Config.Basis.
func founders(c Config) (ga.Population, error) {
	rng, genes := ga.Source(c.Seed, 0), saliency.FilterGenes(c.channels())
	if c.Basis == "" {
		return ga.RandomPopulation(c.Population, c.Filters*genes, c.Density, rng), nil
	}
	m, err := model.Load(c.Basis)
	if err != nil && !files.Exists(c.Basis) {
		err = fmt.Errorf("%s: no such basis; give a run of train --method sparse, and keep it for as long as this run goes on", c.Basis)
	}
	if err != nil {
		return ga.Population{}, err
	}
	if m.Method != model.MethodSparse {
		return ga.Population{}, fmt.Errorf("%s is a %s model, and has no basis; give a run of train --method sparse", c.Basis, m.Method)
	}
	nearest := make([]ga.Chromosome, len(m.Sparse.Functions))
	for i := range nearest {
		nearest[i] = m.Sparse.Chromosome(i, c.channels())
	}
	population := ga.NewPopulation(c.Population, c.Filters*genes)
	for filter := range slices.Chunk(population.Genes, genes) {
		// A function's sign is arbitrary, and a half-wave filter's is not.
		sign := int8(2*rng.IntN(2) - 1)
		for i, gene := range nearest[rng.IntN(len(nearest))] {
			filter[i] = sign * gene
		}
	}
	return population, nil
}
