package metric_test

import (
	"fmt"
	"image"
	"math"
	"testing"

	"percept-ga/dataset"
	"percept-ga/metric"
	"percept-ga/raster"
)

func row(values ...uint16) *raster.Map {
	return &raster.Map{Width: len(values), Height: 1, Pix: values}
}

func labels(values ...dataset.Label) dataset.Mask {
	return dataset.Mask{Image: &raster.Image{Width: len(values), Height: 1, Channels: 1, Pix: values}}
}

func Example() {
	scorer := metric.NewMasks(1)
	scorer.Add(0, row(900, 600, 300, 0), labels(dataset.Target, dataset.Background, dataset.Target, dataset.Background))
	fmt.Printf("%.3f\n", scorer.Scores().Get("ap"))
	// Output: 0.833
}

func expect(t *testing.T, got metric.Scores, want map[string]float64) {
	t.Helper()
	for name, value := range want {
		if !(math.Abs(got.Get(name)-value) < 1e-6) {
			t.Errorf("%s is %v, want %v", name, got.Get(name), value)
		}
	}
}

func TestMasksWorkedByHand(t *testing.T) {
	scorer := metric.NewMasks(3)
	scorer.Add(0, row(9, 6, 3, 50), labels(1, 0, 1, dataset.Ignored))
	scorer.Add(1, row(8, 8), labels(1, 0))
	scorer.Add(2, row(10), labels(0))
	expect(t, scorer.Scores(), map[string]float64{
		"ap":       (1./2 + 2./4 + 3./6) / 3,
		"ap_image": ((1+2./3)/2 + 1./2) / 2,
		"hit":      (1 + 1./2) / 2,
		"score":    (6./9 + 1) / 2,
	})
}

func TestFixationsWorkedByHand(t *testing.T) {
	samples := []dataset.Sample{
		{Fixations: []dataset.Fixation{{X: 3}, {X: 2.4}, {X: 3.5}, {X: -0.6}}}, // the last two are off the image
		{Fixations: []dataset.Fixation{{X: 4}, {X: 0}}},                        // at twice the size: pixels 2 and 0 of the first
	}
	scorer := metric.NewFixations(samples, []image.Point{{4, 1}, {8, 1}}, 0.001)
	scorer.Add(0, row(0, 0, 2, 6))
	expect(t, scorer.Scores(), map[string]float64{
		"nss":   (4 - 2) / math.Sqrt(6),
		"auc":   (3.5 + 2.5) / 8,
		"sauc":  (2 + 1.5) / 4,
		"cc":    4 / math.Sqrt(24*0.75), // so narrow a density is 0, 0, 0, 1
		"score": (85. + 1) / (170 + 1),
	})
}

func TestOneImageHasNoShuffledAUC(t *testing.T) {
	scorer := metric.NewFixations([]dataset.Sample{{Fixations: []dataset.Fixation{{}}}}, []image.Point{{2, 1}}, metric.DensitySigma)
	scorer.Add(0, row(5, 5))
	expect(t, scorer.Scores(), map[string]float64{"nss": 0, "auc": 0.5, "cc": 0})
	if len(scorer.Scores()) != 4 {
		t.Errorf("got %v", scorer.Scores())
	}
}

func TestSubjectsWorkedByHand(t *testing.T) {
	samples := []dataset.Sample{{Fixations: []dataset.Fixation{{X: 3, Subject: "10"}, {X: 3, Subject: "9"}, {X: 0, Subject: "9"}}}}
	scorer := metric.NewFixations(samples, []image.Point{{4, 1}}, 0.001)
	scorer.Add(0, row(0, 0, 2, 6))
	own := scorer.Subjects()
	others, _ := scorer.Agreement(1)
	if len(own) != 2 || own[0].Name != "9" || len(others) != 2 {
		t.Fatalf("got %v and %v", own, others)
	}
	expect(t, own[0].Scores, map[string]float64{"nss": (3 - 2) / math.Sqrt(6), "auc": (3.5 + 1) / 8})
	expect(t, own[1].Scores, map[string]float64{"nss": (6 - 2) / math.Sqrt(6), "auc": 3.5 / 4})
	// The others' densities are 0, 0, 0, 1 and 1, 0, 0, 1.
	expect(t, others[0].Scores, map[string]float64{"nss": (0.5 - 0.25) / math.Sqrt(3./16), "auc": (3.5 + 1.5) / 8})
	expect(t, others[1].Scores, map[string]float64{"nss": 1, "auc": 0.75})
}

func TestAMapThatIsTheDensityCorrelatesWithIt(t *testing.T) {
	size := image.Pt(803, 601)
	saliency := &raster.Map{Width: size.X, Height: size.Y, Pix: make([]uint16, size.X*size.Y)}
	for i := range saliency.Pix {
		saliency.Pix[i] = uint16(raster.White * math.Exp(-math.Pow(math.Hypot(float64(i%size.X-790), float64(i/size.X-200))/(0.03*803), 2)/2))
	}
	scorer := metric.NewFixations([]dataset.Sample{{Fixations: []dataset.Fixation{{X: 790, Y: 200}}}}, []image.Point{size}, 0.03)
	if scorer.Add(0, saliency); !(math.Abs(scorer.Scores().Get("cc")-1) < 0.004) {
		t.Errorf("got %v", scorer.Scores())
	}
}

func TestAnIntervalWorkedByHand(t *testing.T) {
	mean, margin := metric.Interval([]float64{1, math.NaN(), 2, 3})
	if mean != 2 || math.Abs(margin-4.3027/math.Sqrt(3)) > 1e-4 {
		t.Errorf("got %v ± %v", mean, margin)
	}
}
