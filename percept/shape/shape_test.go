package shape

import (
	"context"
	"encoding/json"
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"percept-ga/ga"
	"percept-ga/internal/kernel"
	"percept-ga/raster"
)

// A figure gives the gray and the opacity at each point of a 96-pixel picture, from its center.
type figure func(x, y float64) (gray float64, opaque bool)

var figures = map[string]figure{
	"badge": func(x, y float64) (float64, bool) {
		return 130 + 55*math.Sin(x/5+y*y/150) + 45*math.Cos(y/4+x*y/120), x*x/1900+y*y/1100 < 1
	},
	// The hook is flat, so it has only its outline.
	"hook": func(x, y float64) (float64, bool) {
		return 215, x > -40 && x < -16 && y*y < 1600 || y > 18 && y < 40 && x*x < 1600 || math.Hypot(x-22, y-8) < 19
	},
	"disc":   func(x, y float64) (float64, bool) { return 200, math.Hypot(x, y) < 40 },
	"washer": func(x, y float64) (float64, bool) { return 200, math.Abs(math.Hypot(x, y)-29) < 11 },
	"untaught": func(x, y float64) (float64, bool) {
		return 130 + 70*math.Sin(y/3+x*x/90), x*x/1900+y*y/1100 < 1
	},
}

// paste draws a figure, with 4×4 samples a pixel, and returns how much of each pixel it covers.
func paste(picture *raster.Image, f figure, pose Pose) (alpha *raster.Image) {
	alpha, back := raster.New(picture.Width, picture.Height, 1), pose.Inverse()
	for i, old := range picture.Pix {
		sum, x, y := 0.0, float64(i%picture.Width), float64(i/picture.Width)
		for sample := 0; sample < 16 && math.Hypot(x-pose.X, y-pose.Y) < 70*pose.Scale(); sample++ {
			p := back.Apply(Point{x + (float64(sample%4)-1.5)/4, y + (float64(sample/4)-1.5)/4})
			if gray, opaque := f(p.X, p.Y); opaque {
				sum, alpha.Pix[i] = sum+gray-float64(old), uint8(min(int(alpha.Pix[i])+16, 255))
			}
		}
		picture.Pix[i] = uint8(float64(old) + sum/16 + 0.5)
	}
	return alpha
}

func viewOf(label string) *View {
	picture := raster.New(96, 96, 1)
	for i := range picture.Pix {
		gray, _ := figures[label](float64(i%96)-47.5, float64(i/96)-47.5)
		picture.Pix[i] = uint8(gray)
	}
	v, _ := NewView(label, "front", picture, paste(raster.New(96, 96, 1), figures[label], Similarity(47.5, 47.5, 1, 0)))
	return v
}

func teach(threads int) *Recognizer {
	r, err := Teach(context.Background(), []*View{viewOf("badge"), viewOf("hook")}, TeachOptions{ScaleMin: 0.5, ScaleMax: 2, Threads: threads})
	if err != nil {
		panic(err)
	}
	return r
}

var taught = sync.OnceValue(func() *Recognizer { return teach(2) })

func clutteredScene(rng *rand.Rand) *raster.Image {
	g := drawClutter(rng)
	picture := raster.New(g.Cols, g.Rows, 1)
	for i, gray := range g.Values {
		picture.Pix[i] = uint8(20 + 0.55*gray + 6*rng.Float32())
	}
	return picture
}

func TestShapesAreFoundInClutterAndOthersAreNot(t *testing.T) {
	for seed := range 4 {
		rng := ga.Source(7, seed)
		scene, want := clutteredScene(rng), map[Pose]string{}
		for i, label := range []string{"badge", "hook", "untaught", "badge", "hook", "badge"} {
			pose := Similarity(float64(110+i%3*210)+rng.Float64(), float64(120+i/3*240)+rng.Float64(), 0.6*math.Pow(2.6, rng.Float64()), 7*rng.Float64())
			gain, whole := 0.7+0.4*rng.Float64(), figures[label]
			if i == 5 {
				pose.X = 639 - 15*pose.Scale() // the border cuts it
			}
			paste(scene, func(x, y float64) (float64, bool) {
				gray, opaque := whole(x, y)
				return gain*gray + 10, opaque && (i != 3 || math.Hypot(x-35, y) > 22) // and this one is partly hidden
			}, pose)
			if label != "untaught" {
				want[pose] = label
			}
		}
		for _, m := range taught().Find(scene, Options{}) {
			got, found := m.Pose.After(Similarity(m.View.Center[0], m.View.Center[1], 1, 0)), false
			for pose, label := range want {
				if gap := pose.Inverse().After(got); label == m.View.Label && math.Hypot(gap.X, gap.Y) < 0.5 && math.Abs(gap.Scale()-1) < 0.01 && math.Abs(gap.Angle()) < 0.01 {
					found = true
					delete(want, pose)
				}
			}
			if !found {
				t.Errorf("scene %d has no %s at %.3v (confidence %.2f)", seed, m.View.Label, got, m.Confidence)
			}
		}
		if len(want) > 0 {
			t.Errorf("scene %d: missed %.4v", seed, want)
		}
	}
}

func TestAHoleIsNoTargetAndDimLightHidesNone(t *testing.T) {
	r, err := Teach(t.Context(), []*View{viewOf("washer"), viewOf("disc")}, TeachOptions{ScaleMin: 0.3, ScaleMax: 2})
	if err != nil {
		t.Fatal(err)
	}
	for _, brightness := range []float64{1, 0.08} {
		scene := raster.New(300, 200, 1)
		paste(scene, figures["washer"], Similarity(100, 100, 1.5, 0))
		for i, gray := range scene.Pix {
			scene.Pix[i] = uint8(brightness * float64(gray))
		}
		if found := r.Find(scene, Options{}); len(found) != 1 || found[0].View.Label != "washer" {
			t.Errorf("at a brightness of %v, found %v", brightness, found)
		}
	}
}

func TestThereIsNoLimitToTheTargets(t *testing.T) {
	scene := raster.New(720, 600, 1)
	for i := range 120 {
		paste(scene, figures["badge"], Similarity(float64(30+i%12*60), float64(30+i/12*60), 0.6, float64(i)))
	}
	if found := taught().Find(scene, Options{}); len(found) != 120 {
		t.Errorf("found %d of 120", len(found))
	}
}

func TestThreadsAndKernelsChangeNothing(t *testing.T) {
	scene := clutteredScene(ga.Source(3)).Crop(image.Rect(0, 0, 160, 120))
	paste(scene, figures["badge"], Similarity(80, 60, 0.9, 1))
	one, _ := json.Marshal(teach(1))
	two, _ := json.Marshal(taught())
	var read Recognizer
	if err := errors.Join(json.Unmarshal(two, &read), read.Check()); err != nil || !slices.Equal(one, two) {
		t.Fatalf("the recognizers differ, or cannot be read: %v", err)
	}
	want := taught().Find(scene, Options{Threads: 1})
	defer func() { _ = kernel.Use("auto") }()
	for _, k := range kernel.Available() {
		_ = kernel.Use(k.Name)
		if got := read.Find(scene, Options{Threads: 2}); len(got) != 1 || got[0].Pose != want[0].Pose || got[0].Confidence != want[0].Confidence {
			t.Errorf("%s finds %v, want %v", k.Name, got, want)
		}
	}
}

func TestAnyPictureCanBeSearched(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scene := raster.New(rapid.IntRange(1, 70).Draw(t, "width"), rapid.IntRange(1, 70).Draw(t, "height"), 1)
		rng, levels := ga.Source(rapid.Int64().Draw(t, "seed")), rapid.IntRange(1, 256).Draw(t, "levels")
		for i := range scene.Pix {
			scene.Pix[i] = uint8(rng.IntN(levels))
		}
		if found := taught().Find(scene, Options{Scale: rapid.Float64Range(0.1, 2).Draw(t, "scale")}); len(found) > 0 {
			t.Fatalf("found %v in noise", found)
		}
	})
}

func BenchmarkFind(b *testing.B) {
	scene, r := clutteredScene(ga.Source(1)), taught()
	paste(scene, figures["badge"], Similarity(300, 200, 1.1, 1))
	for b.Loop() {
		r.Find(scene, Options{Threads: 1})
	}
}
