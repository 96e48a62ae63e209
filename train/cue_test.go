package train_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"percept-ga/model"
	"percept-ga/raster"
	"percept-ga/train"
)

// A weave is Gaussian noise in one band of the Fourier plane. All have one mean, variance and histogram.
type weave struct{ period, angle, spread float64 }

var weaves = []weave{{4, 0.3, 0.3}, {4, 1.5, 0.3}, {9, 0.9, 0.4}, {6, 0, math.Pi}}

// drawMosaic returns a picture of six patches, and the weave of each pixel.
func drawMosaic(side int, rng *rand.Rand) (picture *raster.Image, labels []int) {
	const waves = 48
	type patch struct {
		x, y  float64
		waves [waves][3]float64
	}
	patches, first := make([]patch, 6), rng.IntN(len(weaves))
	for i := range patches {
		p, w := &patches[i], weaves[(first+i)%len(weaves)]
		p.x, p.y = rng.Float64()*float64(side), rng.Float64()*float64(side)
		for j := range p.waves {
			frequency := 2 * math.Pi / w.period * math.Exp(0.15*rng.NormFloat64())
			sin, cos := math.Sincos(w.angle + w.spread*(2*rng.Float64()-1))
			p.waves[j] = [3]float64{frequency * cos, frequency * sin, 2 * math.Pi * rng.Float64()}
		}
	}
	picture = raster.New(side, side, 1)
	for i := range picture.Pix {
		x, y, nearest, sum := float64(i%side), float64(i/side), 0, 0.0
		for j := range patches {
			if math.Hypot(patches[j].x-x, patches[j].y-y) < math.Hypot(patches[nearest].x-x, patches[nearest].y-y) {
				nearest = j
			}
		}
		for _, w := range &patches[nearest].waves {
			sum += math.Cos(w[0]*x + w[1]*y + w[2])
		}
		picture.Pix[i], labels = uint8(min(max(128+30*sum/math.Sqrt(waves/2), 0), 255)), append(labels, (first+nearest)%len(weaves))
	}
	return picture, labels
}

func TestTextureLabelsMosaicsWhereColorIsAtChance(t *testing.T) {
	const side, images = 256, 4
	data, rng := t.TempDir(), rand.New(rand.NewPCG(5, 5))
	for i := range images {
		picture, labels := drawMosaic(side, rng)
		must(t, picture.Write(filepath.Join(data, "images", fmt.Sprint(i, ".png"))))
		for class := range weaves {
			mask := raster.New(side, side, 1)
			for at, label := range labels {
				mask.Pix[at] = map[bool]uint8{true: 255}[label == class]
			}
			must(t, mask.Write(filepath.Join(data, "masks", fmt.Sprint(class), fmt.Sprint(i, ".png"))))
		}
	}
	for method, want := range map[model.Method][2]float64{model.MethodTexture: {0.95, 1}, model.MethodColor: {0, 0.35}} {
		c := train.Defaults(method)
		c.Data, c.Out = data, t.TempDir()
		_, err := train.Run(t.Context(), c, train.Options{})
		must(t, err)
		m, err := model.Load(c.Out)
		must(t, err)
		right, rng := 0.0, rand.New(rand.NewPCG(6, 6))
		for range images {
			picture, labels := drawMosaic(side, rng)
			maps, err := m.Predict(picture, model.Options{})
			must(t, err)
			for at, label := range labels {
				if slices.MaxFunc(maps, func(a, b *raster.Map) int { return int(a.Pix[at]) - int(b.Pix[at]) }) == maps[label] {
					right += 1.0 / (images * side * side)
				}
			}
		}
		if t.Logf("%s labels %.1f%% rightly", method, 100*right); right < want[0] || right > want[1] {
			t.Errorf("want from %v to %v", want[0], want[1])
		}
	}
}
