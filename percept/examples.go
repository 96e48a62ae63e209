package percept

import (
	"context"
	"image"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"

	"percept-ga/dataset"
	"percept-ga/margin"
)

// An Example is what a cue sees at one labelled pixel.
type Example struct {
	Features []float32
	Label    dataset.Label
	Pixel    image.Point
	// Fold is 0 or 1.
	Fold int
}

// Folds has the fold of an image's upper half, and that of its lower.
type Folds [2]int

// FoldsOf keeps each image in one fold if there are enough, since neighbors would give a pixel away.
func FoldsOf(image, images int) Folds {
	if images < 3 {
		return Folds{image % 2, 1 - image%2}
	}
	return Folds{image % 2, image % 2}
}

func (f Folds) at(row, rows int) int { return f[2*row/rows] }

// DrawExamples picks as many background and target pixels of a mask as counts says, in row order. They have no features yet.
func DrawExamples(mask dataset.Mask, counts [2]int, folds Folds, rng *rand.Rand) (examples []Example) {
	var ranks [3][]int
	for label, count := range counts {
		for pixels := mask.Count(dataset.Label(label)); pixels > 0 && len(ranks[label]) < count; {
			ranks[label] = append(ranks[label], rng.IntN(pixels))
		}
		slices.Sort(ranks[label])
	}
	var passed [3]int
	for i, label := range mask.Pix {
		for ; len(ranks[label]) > 0 && ranks[label][0] == passed[label]; ranks[label] = ranks[label][1:] {
			examples = append(examples, Example{Label: label, Pixel: image.Pt(i%mask.Width, i/mask.Width), Fold: folds.at(i/mask.Width, mask.Height)})
		}
		passed[label]++
	}
	return examples
}

// labelNames names the two classes of a discriminator, by dataset.Label. That is also their sorted order.
var labelNames = []string{"background", "target"}

func featureMatrix(examples []Example) *mat.Dense {
	x := mat.NewDense(len(examples), len(examples[0].Features), nil)
	for i, e := range examples {
		for j, value := range e.Features {
			x.Set(i, j, float64(value))
		}
	}
	return x
}

// discriminate fits Margin Setting to examples of both labels.
func discriminate(ctx context.Context, examples []Example, o margin.Options) (*margin.Classifier, error) {
	labels := make([]string, len(examples))
	for i, e := range examples {
		labels[i] = labelNames[e.Label]
	}
	if !slices.Contains(labels, labelNames[0]) || !slices.Contains(labels, labelNames[1]) {
		return nil, margin.ErrInseparable
	}
	return margin.Fit(ctx, featureMatrix(examples), labels, o)
}

// grades returns, for each row, how much nearer the target's balls are than the background's: from 0 to 1, and a half on the border.
func grades(c *margin.Classifier, x mat.Matrix, threads int) []float32 {
	decisions, _ := c.Decide(x, threads) // the cue has checked the number of features
	values := make([]float32, len(decisions))
	for i, d := range decisions {
		const tiny = 1e-9
		values[i] = float32((d.Distances[dataset.Background] + tiny) / (d.Distances[dataset.Background] + d.Distances[dataset.Target] + 2*tiny))
	}
	return values
}

// tally counts examples by their grade.
func tally(c *margin.Classifier, examples []Example, threads int) *Tally {
	t := &Tally{}
	for i, grade := range grades(c, featureMatrix(examples), threads) {
		t[examples[i].Label][bin(grade)]++
	}
	return t
}
