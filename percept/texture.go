package percept

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"gonum.org/v1/gonum/mat"

	"percept-ga/internal/parallel"
	"percept-ga/margin"
	"percept-ga/raster"
)

// TextureExamples is how many pixels of each label LearnTexture should get.
const TextureExamples = 3000

// Texture is Fourier texture discrimination: Margin Setting on the local energy of a bank of filters.
type Texture struct {
	Lens
	// Discriminators has one for each class.
	Discriminators []*margin.Classifier `json:"discriminators"`
	// Rehearsal is set only in training. It has, by class and fold, one that was fitted without
	// that fold, and stands in there: balls know their own examples too well to be calibrated on them.
	Rehearsal [][2]*margin.Classifier `json:"-"`
}

func (t *Texture) check(classes int) error {
	if t.Shrink < 1 || t.Shrink > 1<<16 || t.Window < 0 || t.Window > 1000 {
		return fmt.Errorf("its lens is %+v", t.Lens)
	}
	if len(t.Discriminators) != classes {
		return errors.New("it lacks a discriminator for each class")
	}
	for _, d := range t.Discriminators {
		if err := d.CheckFor(textureFeatures, labelNames); err != nil {
			return err
		}
	}
	return nil
}

// SeeTexture gives each class's examples the features at their pixels, through each lens in turn.
func SeeTexture(picture *raster.Image, working image.Point, lenses []Lens, examples [][]Example) {
	var energies []raster.Grid
	for i, lens := range lenses {
		if i == 0 || lens.Shrink != lenses[i-1].Shrink {
			energies = lens.energies(picture, working, 1)
		}
		features := lens.features(energies, picture.Size(), 1)
		for _, examples := range examples {
			for j := range examples {
				for _, grid := range features {
					examples[j].Features = append(examples[j].Features, grid.At(examples[j].Pixel))
				}
			}
		}
	}
}

// through returns examples with the features of one of the lenses that they were seen through.
func through(lens int, examples []Example) []Example {
	examples = slices.Clone(examples)
	for i, e := range examples {
		examples[i].Features = e.Features[lens*textureFeatures:][:textureFeatures]
	}
	return examples
}

// LearnTexture picks the lens that tells the classes apart best, and returns a
// discriminator for each class's examples. Clear its Rehearsal once it has been tried.
func LearnTexture(ctx context.Context, lenses []Lens, examples [][]Example, seed int64, threads int) (*Texture, error) {
	o := margin.Options{Covers: 12, Subsample: 200, Seed: seed, Threads: threads}
	var best *Texture
	bestMerit := -1.0
	for lens := range lenses {
		t, merit := &Texture{Lens: lenses[lens]}, 0.0
		for _, examples := range examples {
			precision, err := t.learnClass(ctx, through(lens, examples), o)
			if err != nil {
				return nil, err
			}
			merit += precision
		}
		if merit > bestMerit {
			best, bestMerit = t, merit
		}
	}
	return best, nil
}

// learnClass adds a class, and returns the average precision of its rehearsal.
func (t *Texture) learnClass(ctx context.Context, examples []Example, o margin.Options) (float64, error) {
	whole, err := discriminate(ctx, examples, o)
	if err != nil {
		return 0, err
	}
	var folds [2][]Example
	for _, e := range examples {
		folds[e.Fold] = append(folds[e.Fold], e)
	}
	rehearsal, tested := [2]*margin.Classifier{}, &Tally{}
	for fold := range folds {
		if rehearsal[fold], err = discriminate(ctx, folds[1-fold], o); errors.Is(err, margin.ErrInseparable) {
			rehearsal[fold] = whole // the other fold lacks a label
		} else if err != nil {
			return 0, err
		}
		if len(folds[fold]) > 0 {
			tested.Add(tally(rehearsal[fold], folds[fold], o.Threads))
		}
	}
	t.Discriminators, t.Rehearsal = append(t.Discriminators, whole), append(t.Rehearsal, rehearsal)
	return tested.averagePrecision(), nil
}

func (t *Texture) grading(picture *raster.Image, working image.Point, folds Folds, threads int) grading {
	features := t.features(t.energies(picture, working, threads), picture.Size(), threads)
	graded := make([]raster.Grid, len(t.Discriminators))
	for class := range graded {
		graded[class] = features[0]
		graded[class].Values = make([]float32, len(features[0].Values))
	}
	// Square patches keep like cells together, which lets the search pass over more balls.
	const side = 4
	cols, rows := features[0].Cols, features[0].Rows
	parallel.Each(parallel.Threads(threads), (rows+side-1)/side, func(_, band int) {
		var cells []int
		for x := range cols {
			for y := band * side; y < min((band+1)*side, rows); y++ {
				cells = append(cells, y*cols+x)
			}
		}
		x := mat.NewDense(len(cells), textureFeatures, nil)
		for i, cell := range cells {
			row := x.RawRowView(i)
			for feature := range row {
				row[feature] = float64(features[feature].Values[cell])
			}
		}
		for class, d := range t.Discriminators {
			if t.Rehearsal != nil {
				d = t.Rehearsal[class][folds.at(band*side, rows)]
			}
			for i, grade := range grades(d, x, 1) {
				graded[class].Values[cells[i]] = grade
			}
		}
	})
	return func(class int, blur float64) raster.Grid {
		grid := graded[class]
		grid.Values = slices.Clone(grid.Values)
		grid.Blur(blur / float64(t.Shrink*textureCell))
		return grid
	}
}
