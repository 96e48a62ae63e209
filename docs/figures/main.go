// Command figures draws the balls of docs/margin.md, and prints its table of margins.
package main

//go:generate go run . ../margin-balls.svg

import (
	"context"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"

	"gonum.org/v1/gonum/mat"

	"percept-ga/margin"
)

// moons returns two half circles that hook into each other, with noise.
func moons(rows int, rng *rand.Rand) (*mat.Dense, []string) {
	x, labels := mat.NewDense(rows, 2, nil), make([]string, rows)
	for r := range labels {
		sin, cos := math.Sincos(math.Pi * rng.Float64())
		side := float64(1 - r%2*2)
		x.SetRow(r, []float64{side*(cos-0.5) + 0.2*rng.NormFloat64(), side*(sin-0.25) + 0.2*rng.NormFloat64()})
		labels[r] = []string{"#1f6fb4", "#d9590c"}[r%2]
	}
	return x, labels
}

func main() {
	rng := rand.New(rand.NewPCG(1, 1))
	x, labels := moons(200, rng)
	c, err := margin.Fit(context.Background(), x, labels, margin.Options{Published: new(margin.DefaultPublished())})
	if err == nil {
		err = os.WriteFile(os.Args[1], draw(c, c.Scaling.Apply(x), labels), 0o666)
	}
	if err != nil {
		log.Fatal(err)
	}
	unseen, want := moons(10_000, rng)
	for _, c.Margin = range []float64{0, 0.1, 0.2, 0.3, 0.5} {
		got, _ := c.PredictStrictly(unseen, 0)
		shares := map[string]float64{}
		for i, label := range got {
			if label == want[i] {
				label = "right"
			} else if label != margin.Unknown && label != margin.Ambiguous {
				label = "wrong"
			}
			shares[label] += 100 / float64(len(got))
		}
		fmt.Printf("| %v | %.1f%% | %.1f%% | %.1f%% | %.1f%% |\n", c.Margin, shares["right"], shares["wrong"], shares[margin.Unknown], shares[margin.Ambiguous])
	}
}

func draw(c *margin.Classifier, scaled *mat.Dense, labels []string) []byte {
	place := func(x, y float64) string { return fmt.Sprintf(`cx="%.0f" cy="%.0f"`, 30+300*x, 330-300*y) }
	svg := []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="740" height="385" font-family="sans-serif"><rect width="740" height="385" fill="white"/>` + "\n")
	for i, shrink := range []float64{0, 0.3} {
		svg = fmt.Appendf(svg, `<text x="%d" y="380">margin %v</text><svg x="%d" width="360" height="360">`+"\n", 380*i+145, shrink, 380*i)
		for class, balls := range c.Covers[0] {
			for _, b := range balls {
				svg = fmt.Appendf(svg, `<circle %s r="%.1f" fill="%s" fill-opacity="0.12" stroke="%[3]s"/>`+"\n",
					place(float64(b.Center[0]), float64(b.Center[1])), 300*float64(b.Radius)*(1-shrink), c.Classes[class])
			}
		}
		for r, label := range labels {
			svg = fmt.Appendf(svg, `<circle %s r="2" fill="%s"/>`, place(scaled.At(r, 0), scaled.At(r, 1)), label)
		}
		svg = append(svg, "</svg>\n"...)
	}
	return append(svg, "</svg>\n"...)
}
