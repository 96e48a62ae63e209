package figure

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/mat"

	"percept-ga/internal/spectrum"
	"percept-ga/model"
)

// A Tuning is what a filter's pattern prefers.
type Tuning struct {
	// Spectrum is its amplitude at each frequency, with 0 in the middle.
	Spectrum image.Image
	// Angle is that of the best bar or edge, in degrees clockwise from horizontal. Selectivity runs from 0, for no preference, to 1.
	Angle, Selectivity float64
	// Period is the wavelength, in working pixels, of the best grating. It is infinite if an even field is best.
	Period float64
	// Colors has the best color, or the two whose contrast is best.
	Colors []Hue
}

// A Hue is a color and its name.
type Hue struct {
	Name  string
	Color color.NRGBA
}

// Orientation returns the Angle as text, or "" if it means little.
func (t Tuning) Orientation() string {
	if t.Selectivity < 0.2 {
		return ""
	}
	return fmt.Sprintf("%d°", int(math.Round(t.Angle))%180)
}

// Tune measures a filter that has a pattern.
func Tune(f model.Filter) (t Tuning) {
	b := f.Pattern
	side := max(32, b.Side)
	power := make([]float64, side*side)
	for channel := range slices.Chunk(b.Values, b.Side*b.Side) {
		square := make([]complex128, side*side)
		for i, value := range channel {
			square[i/b.Side*side+i%b.Side] = complex(float64(value), 0)
		}
		spectrum.Forward(square, side)
		for i, c := range square {
			power[i] += real(c)*real(c) + imag(c)*imag(c)
		}
	}
	picture, peak := image.NewNRGBA(image.Rect(0, 0, side, side)), max(slices.Max(power), 1e-60)
	// Opposite directions are one orientation, so angles are doubled before they are averaged.
	doubled, total := complex(0, 0), 1e-60
	for i, p := range power {
		u, v := spectrum.Frequency(i%side, side), spectrum.Frequency(i/side, side)
		picture.SetNRGBA((i%side+side/2)%side, (i/side+side/2)%side, heat()[int(255*math.Sqrt(p/peak))])
		if total += p; i > 0 {
			doubled += cmplx.Rect(p, 2*math.Atan2(v, u))
		}
		if p == peak {
			t.Period = 1 / math.Hypot(u, v)
		}
	}
	t.Spectrum, t.Angle, t.Selectivity = picture, math.Mod(cmplx.Phase(doubled)*90/math.Pi+90, 180), cmplx.Abs(doubled)/total
	t.Colors = colors(f)
	return t
}

func colors(f model.Filter) []Hue {
	b, area := f.Pattern, f.Pattern.Side*f.Pattern.Side
	rgb := mat.NewDense(3, area, nil)
	rgb.Apply(func(c, i int, _ float64) float64 { return float64(b.Values[c%b.Channels*area+i]) }, rgb)
	var scatter mat.SymDense
	var eigen mat.EigenSym
	var axes mat.Dense
	if scatter.SymOuterK(1, rgb); !eigen.Factorize(&scatter, true) {
		return nil
	}
	eigen.VectorsTo(&axes)
	var along mat.VecDense
	along.MulVec(rgb.T(), axes.ColView(2))
	sum := mat.Sum(&along)
	sign := math.Copysign(1, sum)
	best := [3]float64{sign * axes.At(0, 2), sign * axes.At(1, 2), sign * axes.At(2, 2)}
	if mostlyEven := sum*sum > 0.3*float64(area)*mat.Dot(&along, &along); mostlyEven && !f.Signless {
		return []Hue{hue(best)}
	}
	return []Hue{hue(best), hue([3]float64{-best[0], -best[1], -best[2]})}
}

// hue names a unit step from gray.
func hue(step [3]float64) Hue {
	r, g, b := step[0], step[1], step[2]
	h := Hue{Name: "bright", Color: color.NRGBA{uint8(128 + 127*r), uint8(128 + 127*g), uint8(128 + 127*b), 255}}
	if chroma := complex((2*r-g-b)/math.Sqrt(6), (g-b)/math.Sqrt2); cmplx.Abs(chroma) > 0.45 {
		h.Name = []string{"red", "yellow", "green", "cyan", "blue", "magenta"}[int(math.Round(cmplx.Phase(chroma)*3/math.Pi)+6)%6]
	} else if r+g+b < 0 {
		h.Name = "dark"
	}
	return h
}
