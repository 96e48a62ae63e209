package saliency_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"percept-ga/ga"
	"percept-ga/raster"
	"percept-ga/saliency"
)

// An item is a bar of a search display, and how far it moves in a frame.
type item struct {
	x, y, length, width, angle, right, down float64
	color                                   [3]uint8
}

type display struct {
	size       image.Point
	background uint8
	noise      int
	// items has the odd one first.
	items []item
}

// newDisplay scatters like items on a jittered lattice. Differ gives them all a feature, and the odd one another.
func newDisplay(rng *rand.Rand, differ func(rng *rand.Rand, usual, odd *item)) display {
	d := display{size: []image.Point{{640, 480}, {512, 512}, {800, 600}, {320, 240}, {1280, 720}}[rng.IntN(5)], noise: rng.IntN(3) * 4}
	shades := [][2]uint8{{0, 255}, {128, 255}, {128, 0}, {255, 0}, {30, 200}}[rng.IntN(5)]
	cols := 4 + rng.IntN(5)
	pitch := float64(d.size.X) / float64(cols)
	rows := max(int(float64(d.size.Y)/pitch), 3)
	pitch = min(pitch, float64(d.size.Y)/float64(rows))
	usual := item{length: pitch * (0.35 + 0.25*rng.Float64()), angle: float64(rng.IntN(4)) * 45, color: [3]uint8{shades[1], shades[1], shades[1]}}
	d.background, usual.width = shades[0], usual.length/(3.5+3*rng.Float64())
	odd := usual
	differ(rng, &usual, &odd)
	for i, place := range rng.Perm(cols * rows) {
		one := usual
		if i == 0 {
			one = odd
		}
		one.x = (float64(place%cols)+0.5)*float64(d.size.X)/float64(cols) + pitch*0.2*(rng.Float64()-0.5)
		one.y = (float64(place/cols)+0.5)*float64(d.size.Y)/float64(rows) + pitch*0.2*(rng.Float64()-0.5)
		d.items = append(d.items, one)
	}
	return d
}

func (d display) frame(number float64, rng *rand.Rand) *raster.Image {
	picture := raster.New(d.size.X, d.size.Y, 3)
	copy(picture.Pix, slices.Repeat([]uint8{d.background}, len(picture.Pix)))
	for _, it := range d.items {
		sin, cos := math.Sincos(it.angle * math.Pi / 180)
		cx, cy := it.x+number*it.right, it.y+number*it.down
		for y := max(int(cy-it.length), 0); y < min(int(cy+it.length), d.size.Y); y++ {
			for x := max(int(cx-it.length), 0); x < min(int(cx+it.length), d.size.X); x++ {
				u, v := float64(x)-cx, float64(y)-cy
				for c := 0; c < 3 && math.Abs(u*cos+v*sin) < it.length/2 && math.Abs(v*cos-u*sin) < it.width/2; c++ {
					picture.Row(c, y)[x] = it.color[c]
				}
			}
		}
	}
	for i := 0; d.noise > 0 && i < len(picture.Pix); i++ {
		picture.Pix[i] = uint8(min(max(int(picture.Pix[i])+rng.IntN(2*d.noise+1)-d.noise, 0), 255))
	}
	return picture
}

var popOuts = map[string]func(rng *rand.Rand, usual, odd *item){
	"color": func(rng *rand.Rand, usual, odd *item) {
		hues := [][2][3]uint8{{{220, 30, 30}, {30, 220, 30}}, {{40, 40, 230}, {200, 200, 30}}, {{255, 0, 0}, {0, 0, 255}}, {{200, 60, 60}, {60, 130, 60}}}[rng.IntN(4)]
		which := rng.IntN(2)
		usual.color, odd.color = hues[which], hues[1-which]
	},
	"orientation": func(rng *rand.Rand, _, odd *item) { odd.angle += []float64{90, 90, 45, -45}[rng.IntN(4)] },
	"motion": func(rng *rand.Rand, _, odd *item) {
		sin, cos := math.Sincos(float64(rng.IntN(8)) * math.Pi / 4)
		speed := odd.length * (0.05 + 0.15*rng.Float64())
		odd.right, odd.down = speed*cos, speed*sin
	},
	"direction": func(rng *rand.Rand, usual, odd *item) {
		usual.length, usual.width, usual.angle = usual.length/2, usual.length/2, 0
		sin, cos := math.Sincos(float64(rng.IntN(4)) * math.Pi / 2)
		speed := usual.length * (0.1 + 0.15*rng.Float64())
		*odd = *usual
		usual.right, usual.down, odd.right, odd.down = speed*cos, speed*sin, -speed*cos, -speed*sin
	},
}

func TestIttiKochPicksTheOddItemFirst(t *testing.T) {
	for name, differ := range popOuts {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for seed := range 12 {
				rng := ga.Source(int64(seed))
				d := newDisplay(rng, differ)
				working := raster.Fit(d.size, saliency.IttiKochSize)
				var model saliency.IttiKoch
				if name == "motion" || name == "direction" {
					model.Map(d.frame(-1, rng), working)
				}
				first, odd := saliency.ScanPath(model.Map(d.frame(0, rng), working), d.size, 1, 0)[0], d.items[0]
				if math.Hypot(first.X-odd.x, first.Y-odd.y) > odd.length {
					t.Errorf("display %d: the first fixation is %+v, and the odd item %+v", seed, first, odd)
				}
			}
		})
	}
}

func TestHandWiredMapsOfAnySizeAreFinite(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		picture := raster.New(rapid.IntRange(1, 90).Draw(t, "width"), rapid.IntRange(1, 90).Draw(t, "height"), rapid.SampledFrom([]int{1, 3}).Draw(t, "channels"))
		rng, spread := ga.Source(1), rapid.SampledFrom([]int{1, 2, 256}).Draw(t, "spread")
		var model saliency.IttiKoch
		for range 2 {
			for i := range picture.Pix {
				picture.Pix[i] = uint8(rng.IntN(spread))
			}
			for _, g := range []raster.Grid{model.Map(picture, picture.Size()), saliency.SpectralResidual(picture), saliency.Center(picture.Size())} {
				if slices.ContainsFunc(g.Values, func(value float32) bool { return !(value >= 0 && value < 1e6) }) {
					t.Fatalf("got %v", g.Values)
				}
			}
		}
	})
}

func TestAPlainColorHasNoSaliency(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		picture := raster.New(rapid.IntRange(8, 200).Draw(t, "width"), rapid.IntRange(8, 200).Draw(t, "height"), 3)
		for c := range 3 {
			copy(picture.Plane(c), slices.Repeat([]uint8{rapid.Uint8().Draw(t, "level")}, len(picture.Plane(c))))
		}
		if peak := max(slices.Max(new(saliency.IttiKoch).Map(picture, picture.Size()).Values), slices.Max(saliency.SpectralResidual(picture).Values)); peak != 0 {
			t.Errorf("the peak is %v", peak)
		}
	})
}

func TestSpectralResidualFindsABreakInAPattern(t *testing.T) {
	picture := raster.New(256, 256, 1)
	for i := range picture.Pix {
		if x, y := i%256, i/256; x/16%2 == 0 && !image.Pt(x, y).In(image.Rect(160, 60, 176, 76)) {
			picture.Pix[i] = 200
		}
	}
	if first := saliency.ScanPath(saliency.SpectralResidual(picture), picture.Size(), 1, 0)[0]; math.Hypot(first.X-168, first.Y-68) > 10 {
		t.Errorf("the first fixation is %+v", first)
	}
}

func ExampleScanPath() {
	g := raster.Grid{Cols: 12, Rows: 1, Values: []float32{0, 0.5, 0.5, 0, 0.8, 0, 0.6, 1, 0.6, 0.3, 0.3, 0}}
	size := image.Pt(120, 10)
	// The peak of 0.8 lies within the first fixation's radius, and the ledge of 0.3 on its slope.
	for _, f := range saliency.ScanPath(g.Covering(size), size, 5, 35) {
		fmt.Println(f.Number, f.X, f.Saliency)
	}
	// Output:
	// 1 74.5 1
	// 2 19.5 0.5
}

func BenchmarkIttiKoch(b *testing.B) {
	rng := ga.Source(1)
	d := newDisplay(rng, popOuts["direction"])
	d.size, d.noise = image.Pt(640, 480), 8
	frames := []*raster.Image{d.frame(0, rng), d.frame(1, rng)}
	var model saliency.IttiKoch
	for i := 0; b.Loop(); i++ {
		model.Map(frames[i%2], d.size).Map(d.size)
	}
}
