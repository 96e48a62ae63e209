package ga

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func TestSelectionShares(t *testing.T) {
	for _, c := range []struct {
		name      string
		selection Selection
		scores    []float64
		want      []float64
	}{
		{"roulette favors the lowest", Roulette, []float64{1, 3, 4}, []float64{0.75, 0.25, 0}},
		{"roulette is not flat on close scores", Roulette, []float64{1.001, 1.003, 1.004}, []float64{0.75, 0.25, 0}},
		{"roulette is even on ties", Roulette, []float64{2, 2}, []float64{0.5, 0.5}},
		{"rank ignores the spread", Rank, []float64{100, 1, 2}, []float64{0, 2. / 3, 1. / 3}},
		{"rank treats ties alike", Rank, []float64{1, 1, 2}, []float64{0.5, 0.5, 0}},
		{"rank is even on ties", Rank, []float64{2, 2}, []float64{0.5, 0.5}},
		{"tournament of two", Tournament, []float64{1, 2, 3}, []float64{5. / 9, 3. / 9, 1. / 9}},
	} {
		mates := make([]int, 40000)
		c.selection.Select(mates, c.scores, 2, seeded(1))
		got := make([]float64, len(c.scores))
		for _, mate := range mates {
			got[mate] += 1 / float64(len(mates))
		}
		if !slices.EqualFunc(got, c.want, func(a, b float64) bool { return math.Abs(a-b) < 0.01 }) {
			t.Errorf("%s: shares are %.3f, want %.3f", c.name, got, c.want)
		}
	}
}

func TestCrossoverExchangesAndKeepsGenes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(100, 700).Draw(t, "length")
		kind := rapid.SampledFrom([]Crossover{OnePoint, TwoPoint, Uniform}).Draw(t, "kind")
		a, b := slices.Repeat(Chromosome{1}, n), slices.Repeat(Chromosome{-1}, n)
		kind.Cross(a, b, seeded(rapid.Uint64().Draw(t, "seed")))
		cuts := 0
		for i := range a {
			if a[i] == 0 || a[i] != -b[i] {
				t.Fatalf("gene %d became %d and %d", i, a[i], b[i])
			}
			if i > 0 && a[i] != a[i-1] {
				cuts++
			}
		}
		if ok := map[Crossover]bool{OnePoint: cuts == 1, TwoPoint: cuts == 0 || cuts == 2, Uniform: cuts > n/5}; !ok[kind] {
			t.Fatalf("%s made %d cuts", kind, cuts)
		}
	})
}

func TestMutationChangesItsShareIntoBothOtherValues(t *testing.T) {
	for _, rate := range []float64{0, 0.01, 0.5, 1} {
		for gene := int8(-1); gene <= 1; gene++ {
			c := slices.Repeat(Chromosome{gene}, 100000)
			c.Mutate(rate, seeded(2))
			shares := map[int8]float64{}
			for _, g := range c {
				shares[g] += 1 / float64(len(c))
			}
			for value := int8(-1); value <= 1; value++ {
				want := rate / 2
				if value == gene {
					want = 1 - rate
				}
				if math.Abs(shares[value]-want) > 0.01*math.Sqrt(rate)+1e-9 {
					t.Errorf("rate %v turns %d into %d at %.4f, want %.4f", rate, gene, value, shares[value], want)
				}
			}
		}
	}
}

func TestEliteSurviveUnchanged(t *testing.T) {
	rng := seeded(3)
	parents, children := RandomPopulation(5, 50, Even, rng), NewPopulation(5, 50)
	Breeder{Selection: Rank, Crossover: Uniform, CrossoverRate: 1, Mutations: 50, Elite: 2}.
		Breed(children, parents, []float64{5, 2, 4, 1, 3}, rng)
	if !slices.Equal(children.At(0), parents.At(3)) || !slices.Equal(children.At(1), parents.At(1)) {
		t.Error("the two fittest did not pass on unchanged")
	}
}

func TestStop(t *testing.T) {
	for _, c := range []struct {
		stop        Stop
		want        Status
		generations int
	}{
		{Stop{Generations: 6}, GenerationLimit, 6},
		{Stop{Generations: 6, Target: 4}, TargetReached, 2},
		{Stop{Generations: 6, Stall: 2}, Stalled, 4},
	} {
		var p Progress
		for c.stop.Status(p) == Running {
			p.Record([]float64{5, 4, 4, 4.5, 3, 2}[p.Generations])
		}
		if got := c.stop.Status(p); got != c.want || p.Generations != c.generations {
			t.Errorf("%+v: %s after %d, want %s after %d", c.stop, got, p.Generations, c.want, c.generations)
		}
	}
}

func TestChromosomeText(t *testing.T) {
	var c Chromosome
	if err := c.UnmarshalText([]byte("-0+")); err != nil || !slices.Equal(c, Chromosome{-1, 0, 1}) {
		t.Errorf("got %v, %v", c, err)
	}
	if c.UnmarshalText([]byte("-x")) == nil {
		t.Error("a letter was read as a gene")
	}
	if _, err := (Chromosome{2}).MarshalText(); err == nil {
		t.Error("2 was written as a gene")
	}
}

func BenchmarkBreed(b *testing.B) {
	rng := seeded(4)
	parents, children := RandomPopulation(200, 576, Even, rng), NewPopulation(200, 576)
	scores := make([]float64, 200)
	for i := range scores {
		scores[i] = rng.Float64()
	}
	breeder := Breeder{Selection: Roulette, Crossover: OnePoint, CrossoverRate: 0.9, Mutations: 1.5, Elite: 2}
	for b.Loop() {
		breeder.Breed(children, parents, scores, rng)
	}
}

func TestUnpackUndoesPack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		genes := Chromosome(rapid.SliceOfN(rapid.Int8Range(-1, 1), 0, 200).Draw(t, "genes"))
		got := make(Chromosome, len(genes))
		if got.Unpack(genes.Pack()); !slices.Equal(got, genes) {
			t.Fatalf("got %v", got)
		}
	})
}
