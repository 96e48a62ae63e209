package train_test

import (
	"fmt"
	"image"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"percept-ga/dataset"
	"percept-ga/internal/scenes"
	"percept-ga/model"
	"percept-ga/raster"
	"percept-ga/train"
)

func layeredModel(t *testing.T, data string, effort float64) *model.Model {
	t.Helper()
	c := train.Defaults(model.MethodLayered)
	c.Data, c.Effort = data, effort
	result, err := train.Run(t.Context(), c, train.Options{})
	must(t, err)
	return result.Model
}

// rewrite changes each image and mask of some scenes alike.
func rewrite(t *testing.T, folder string, change func(i int, m *raster.Image) *raster.Image) {
	for _, kind := range []string{"images", "masks"} {
		paths, _ := filepath.Glob(filepath.Join(folder, kind, "*"))
		for i, path := range paths {
			m, err := raster.Read(path)
			must(t, err)
			must(t, change(i, m).Write(path))
		}
	}
}

func mosaic(m *raster.Image, across int) *raster.Image {
	out := raster.New(across*m.Width, across*m.Height, m.Channels)
	for c := range m.Channels {
		for y := range out.Height {
			copy(out.Row(c, y), slices.Repeat(m.Row(c, y%m.Height), across))
		}
	}
	return out
}

func TestTheScaleOfOtherImagesIsFound(t *testing.T) {
	data, unseen := t.TempDir(), t.TempDir()
	must(t, scenes.Draw(data, scenes.Fruit, 0, 6))
	must(t, scenes.Draw(unseen, scenes.Fruit, 50, 6))
	m := layeredModel(t, data, 0.1)
	for want, change := range map[float64]func(*raster.Image) *raster.Image{
		0.5: func(m *raster.Image) *raster.Image { return m.Resize(m.Size().Div(2)) },
		2:   func(m *raster.Image) *raster.Image { return m.Resize(m.Size().Mul(2)) },
		1:   func(m *raster.Image) *raster.Image { return mosaic(m, 2) },
	} {
		read := func(i int) (*raster.Image, error) {
			picture, err := raster.Read(filepath.Join(unseen, "images", fmt.Sprintf("fruit-05%d.png", i)))
			must(t, err)
			return change(picture), nil
		}
		first, _ := read(0)
		if got, err := m.ChooseScale(first.Size(), 6, read, model.Options{}); err != nil || got != want {
			t.Errorf("%v gets the scale %v, want %v; %v", first.Size(), got, want, err)
		}
		alone, _ := m.ChooseScale(first.Size(), 1, read, model.Options{})
		chosen, _ := m.Predict(first, model.Options{})
		if told, _ := m.Predict(first, model.Options{Scale: alone}); !slices.Equal(chosen[0].Pix, told[0].Pix) {
			t.Errorf("at %v, Predict does not use the scale that it chose", first.Size())
		}
	}
}

func TestTrainingImagesOfSeveralSizesKeepTheirTargetsAlike(t *testing.T) {
	for relative, change := range map[bool]func(i int, m *raster.Image) *raster.Image{
		true:  func(i int, m *raster.Image) *raster.Image { return m.Resize(m.Size().Mul(1 + i%2*2)) },
		false: func(i int, m *raster.Image) *raster.Image { return mosaic(m, 1+i%2*2) },
	} {
		data := t.TempDir()
		must(t, scenes.Draw(data, scenes.Fruit, 0, 4))
		rewrite(t, data, change)
		if l := layeredModel(t, data, 0.001).Layered; l.Size > 0 != relative || math.Abs(l.TargetWidths[0]-20) > 0.01 {
			t.Errorf("relative %v: got %+v and widths %v", relative, l.Scaling, l.TargetWidths)
		}
	}
}

// Nothing in one image marks the target, so only the images with none can say that its color is not enough.
func TestImagesWithNoTargetAreNegatives(t *testing.T) {
	data, flat := t.TempDir(), raster.New(64, 64, 1)
	copy(flat.Pix, slices.Repeat([]uint8{200}, len(flat.Pix)))
	for i, label := range []uint8{255, 0, 0, 0} {
		mask := raster.New(64, 64, 1)
		copy(mask.Pix, slices.Repeat([]uint8{label}, len(mask.Pix)))
		must(t, flat.Write(filepath.Join(data, "images", fmt.Sprint(i, ".png"))))
		must(t, mask.Write(filepath.Join(data, "masks", fmt.Sprint(i, ".png"))))
	}
	maps, err := layeredModel(t, data, 0.05).Predict(flat, model.Options{})
	must(t, err)
	if p := float64(maps[0].Pix[32*64+32]) / raster.White; math.Abs(p-0.25) > 0.05 {
		t.Errorf("the probability is %.3f, want 1 in 4", p)
	}
}

func TestFixationsAreLearned(t *testing.T) {
	data, val, err := scenes.Split(filepath.Join(t.TempDir(), "scenes"), scenes.Gaze)
	must(t, err)
	set, err := dataset.Open(val)
	must(t, err)
	m := layeredModel(t, data, 0.2)
	e, err := m.Evaluate(set, model.EvalOptions{})
	must(t, err)
	if working, _ := m.Layered.WorkingSize(image.Pt(1600, 1200), 0); e.Scores.Get("nss") < 3 || working != image.Pt(160, 120) {
		t.Errorf("got %v at %v", e.Scores, working)
	}
}
