package margin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"
)

// fitAny fits random rows, by either algorithm. On a coarse lattice many of them are equal. It may return no classifier.
func fitAny(t *rapid.T, lattice bool) (*mat.Dense, []string, *Classifier, Options) {
	rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	rows, features, classes := 2+rng.IntN(200), 1+rng.IntN(6), 2+rng.IntN(3)
	x, labels := mat.NewDense(rows, features, nil), make([]string, rows)
	for r := range labels {
		labels[r] = fmt.Sprint(r % classes)
		for i := range features {
			value := rng.NormFloat64() + float64(r%classes*(i%2))
			if lattice {
				value = math.Round(value)
			}
			x.Set(r, i, value*math.Pow10(i-2))
		}
	}
	o := Options{Seed: rng.Int64(), Covers: 1 + rng.IntN(3), Threads: 2}
	if rapid.Bool().Draw(t, "published") {
		o.Published = &Published{Generations: 30, Samples: 20, Perturbation: 0.1, Mutations: 5}
	}
	c, err := Fit(context.Background(), x, labels, o)
	if err != nil && !errors.Is(err, ErrInseparable) {
		t.Fatal(err)
	}
	return x, labels, c, o
}

// relative returns, for each cover, a row's distance to a class's balls, by brute force and in float64.
func relative(c *Classifier, class int, scaled []float64) (byCover []float64) {
	for _, cover := range c.Covers {
		least := math.Inf(1)
		for _, b := range cover[class] {
			center := make([]float64, len(b.Center))
			for i, value := range b.Center {
				center[i] = float64(value)
			}
			least = min(least, floats.Distance(center, scaled, 2)/float64(b.Radius))
		}
		byCover = append(byCover, least)
	}
	return byCover
}

func TestABallHoldsNoForeignRowAndTheDefaultCoversAllOthers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, labels, c, o := fitAny(t, false)
		if c == nil {
			t.Skip()
		}
		scaled := c.Scaling.Apply(x)
		decisions, _ := c.Decide(x, 1)
		for r, d := range decisions {
			for class, name := range c.Classes {
				distances := relative(c, class, scaled.RawRowView(r))
				if name != labels[r] && (slices.Min(distances) < 1 || slices.Contains(d.Claimants, class)) {
					t.Fatalf("row %d lies in a ball of class %s: %v", r, name, distances)
				}
				if name == labels[r] && o.Published == nil && (slices.Max(distances) > 1+1e-6 || d.Class != class) {
					t.Fatalf("row %d is not covered: %v", r, distances)
				}
				if mean := floats.Sum(distances) / float64(len(distances)); !math.IsInf(mean, 0) && math.Abs(mean-d.Distances[class]) > 0.01*(1+mean) {
					t.Fatalf("row %d is %v from class %s, want %v", r, d.Distances[class], name, mean)
				}
			}
		}
	})
}

func TestTrainingEndsAmongEqualRowsAndRepeatsOnAnyThreads(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, labels, c, o := fitAny(t, true)
		o.Threads = 1
		again, _ := Fit(context.Background(), x, labels, o)
		first, _ := json.Marshal(c)
		second, _ := json.Marshal(again)
		if !slices.Equal(first, second) || c != nil && (c.Check() != nil || c.Balls() > o.Covers*len(labels)) {
			t.Fatalf("two threads give %s, and one %s", first, second)
		}
	})
}

func TestALargerMarginNeverAcceptsMore(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, labels, c, o := fitAny(t, false)
		if c == nil {
			t.Skip()
		}
		var others mat.Dense
		others.Scale(1.3, x)
		before, _ := c.Decide(&others, 1)
		for _, o.Margin = range []float64{0.1, rapid.Float64Range(0.1, 0.9).Draw(t, "margin"), 0.9} {
			c, _ = Fit(context.Background(), x, labels, o)
			now, _ := c.Decide(&others, 1)
			for r := range now {
				if slices.ContainsFunc(now[r].Claimants, func(class int) bool { return !slices.Contains(before[r].Claimants, class) }) {
					t.Fatalf("at margin %v, row %d is claimed by %v, and with less by %v", o.Margin, r, now[r].Claimants, before[r].Claimants)
				}
			}
			before = now
		}
	})
}

func TestThePublishedStepsWorkedByHand(t *testing.T) {
	line := func(values ...float32) *tree {
		var points [][]float32
		for _, value := range values {
			points = append(points, []float32{value, 1})
		}
		return newTree(points)
	}
	// A is {0.05, 0.2, 0.38, 0.9}, B is {0, 0.6}, and a mutation is (2u − 1) × 0.1.
	draws := []float64{
		0.62, 0.58, 0.61, // generation 1: three balls with no row of A, so step 4 goes back to step 2
		0.15, 0.55, 0.95, // generation 2: radii 0.15, 0.05 and 0.35 hold 2, 0 and 1 rows; the weights are 2/3 and 1/3
		0.6,            // picks the first
		0.9,            // center 0.23, radius 0.23: 3 rows, kept
		0.75,           // center 0.28, radius 0.28: 3 rows, no more, so step 6 ends
		0.3, 0.8, 0.99, // generation 3, with 0.9 left: 0, 1 and 1 rows
		0.7, // picks the last: radius 0.39
		0,   // center 0.89: 1 row, no more
	}
	uniform := func() (u float64) {
		u, draws = draws[0], draws[1:]
		return u
	}
	p := Published{Generations: 5, Tolerance: 0.1, Samples: 3, Perturbation: 0.1, Mutations: 4}
	a, b, all := line(0.05, 0.2, 0.38, 0.9), line(0, 0.6), draws
	cover := func(p Published) string {
		draws = all
		return fmt.Sprintf("%.3v", p.cover(newField([]*tree{a, b}, 0), uniform))
	}
	if got, want := cover(p), "[{[0.23] 0.23 003} {[0.99] 0.39 001}]"; got != want || len(draws) > 0 {
		t.Errorf("got %s with %v left, want %s", got, draws, want)
	}
	// Each of I, ε and L stops it sooner.
	for _, sooner := range []Published{{2, 0.1, 3, 0.1, 4}, {5, 0.3, 3, 0.1, 4}} {
		if got, want := cover(sooner), "[{[0.23] 0.23 003}]"; got != want {
			t.Errorf("%+v: got %s, want %s", sooner, got, want)
		}
	}
	if got := cover(Published{2, 0.1, 3, 0.1, 1}); got != "[{[0.23] 0.23 003}]" || len(draws) != 6 {
		t.Errorf("with one mutation, got %s with %v left", got, draws)
	}
}

func TestAwkwardRows(t *testing.T) {
	nan := math.NaN()
	for name, c := range map[string]struct {
		values       []float64
		labels, want string
	}{
		"a constant column":     {[]float64{5, 1, 5, 2, 5, 8, 5, 9}, "aabb", "aabb"},
		"missing values":        {[]float64{nan, 1, 1, 2, 9, nan, 8, 9, nan, 10}, "aabbb", "aabbb"},
		"an empty column":       {[]float64{nan, 1, nan, 9}, "ab", "ab"},
		"huge and tiny numbers": {[]float64{-1e308, 1e-300, 1e308, 2e-300}, "ab", "ab"},
		"the majority wins":     {[]float64{0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1}, "abaabb", "aaabbb"},
		"a tie is left open":    {[]float64{0, 0, 1, 1, 1, 1, 2, 2}, "aabb", "a??b"},
		"one class":             {[]float64{0, 0, 1, 1}, "aa", `the only class is "a"`},
		"no difference":         {[]float64{1, 1, 1, 1}, "ab", "add features"},
	} {
		x := mat.NewDense(len(c.labels), 2, c.values)
		classifier, err := Fit(t.Context(), x, strings.Split(c.labels, ""), Options{})
		got := fmt.Sprint(err)
		if err == nil {
			labels, _ := classifier.PredictStrictly(x, 1)
			got = strings.ReplaceAll(strings.Join(labels, ""), Unknown, "?")
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func clouds(rows, features int, rng *rand.Rand) (*mat.Dense, []string) {
	x, labels := mat.NewDense(rows, features, nil), make([]string, rows)
	for r := range labels {
		labels[r] = fmt.Sprint(r % 3)
		for i := range features {
			x.Set(r, i, rng.NormFloat64()+1.2*float64((r+i)%3/2))
		}
	}
	return x, labels
}

func TestTheDefaultHoldsUpInManyDimensions(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	x, labels := clouds(300, 60, rng)
	unseen, want := clouds(600, 60, rng)
	for _, o := range []Options{{}, {Subsample: 30}} {
		c, err := Fit(t.Context(), x, labels, o)
		if err != nil {
			t.Fatal(err)
		}
		got, _ := c.Predict(unseen, 0)
		wrong := 0
		for i := range got {
			wrong += max(strings.Compare(got[i], want[i]), strings.Compare(want[i], got[i]))
		}
		if wrong > 6 {
			t.Errorf("%+v: %d of 600 are wrong", o, wrong)
		}
	}
}

func TestAWildValueLeavesTheOthersTheirScale(t *testing.T) {
	x, labels := clouds(90, 3, rand.New(rand.NewPCG(1, 1)))
	tame, _ := Fit(t.Context(), x, labels, Options{Covers: 1})
	x.Set(40, 1, -9999)
	wild, _ := Fit(t.Context(), x, labels, Options{Covers: 1})
	if !floats.EqualApprox(tame.Scaling.Scale, wild.Scaling.Scale, 0.05) {
		t.Errorf("the scales go from %v to %v", tame.Scaling.Scale, wild.Scaling.Scale)
	}
}

func BenchmarkFit(b *testing.B) {
	for _, rows := range []int{1000, 10_000, 100_000} {
		x, labels := clouds(rows, 24, rand.New(rand.NewPCG(1, 1)))
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			for b.Loop() {
				if _, err := Fit(b.Context(), x, labels, Options{Threads: 1, Covers: 8}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
