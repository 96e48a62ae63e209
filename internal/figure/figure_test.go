package figure_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"percept-ga/internal/figure"
	"percept-ga/model"
)

// filter has a value for each channel and each place about its middle.
func filter(value func(channel int, x, y float64) float64) model.Filter {
	b := model.Block{Side: 8, Channels: 3}
	for i := range 3 * 64 {
		b.Values = append(b.Values, float32(value(i/64, float64(i%8)-3.5, float64(i/8%8)-3.5)))
	}
	return model.Filter{Weights: b, Pattern: b}
}

func TestAGaborPrefersItsOwnAngleAndColors(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		angle := rapid.Float64Range(0, 180).Draw(t, "angle")
		sin, cos := math.Sincos(angle * math.Pi / 180)
		got := figure.Tune(filter(func(c int, x, y float64) float64 {
			return []float64{-1, -1, 2}[c] * math.Exp(-(x*x+y*y)/10) * math.Sin(2*math.Pi*(y*cos-x*sin)/4)
		}))
		if math.Abs(math.Remainder(got.Angle-angle, 180)) > 3 || got.Selectivity < 0.6 || math.Abs(got.Period-4) > 1 {
			t.Errorf("got %.0f°, a selectivity of %.2f and a period of %.1f", got.Angle, got.Selectivity, got.Period)
		}
		if names := got.Colors[0].Name + got.Colors[1].Name; names != "blueyellow" && names != "yellowblue" {
			t.Errorf("got %v", got.Colors)
		}
	})
}

func TestFineWeightsDoNotHideAPreferenceForRed(t *testing.T) {
	got := figure.Tune(filter(func(c int, x, y float64) float64 { return []float64{2, -1, -1}[c] + 3*math.Cos(math.Pi*(x+y)) }))
	if len(got.Colors) != 1 || got.Colors[0].Name != "red" || got.Orientation() != "" || !math.IsInf(got.Period, 1) {
		t.Errorf("got %v, %q and a period of %v", got.Colors, got.Orientation(), got.Period)
	}
}
