package figure

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/cmplx"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"percept-ga/internal/spectrum"
	"percept-ga/model"
	"percept-ga/raster"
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

// Tune measures a filter that has a pattern. Preferences are among gratings whose contrast falls
// with their frequency, as in natural images. Otherwise fine weights that see next to nothing would decide them.
func Tune(f model.Filter) (t Tuning) {
	side := max(32, f.Pattern.Side)
	var spectra [3][]complex64
	for c := range spectra {
		spectra[c] = make([]complex64, side*side)
		area := f.Pattern.Side * f.Pattern.Side
		for i, value := range f.Pattern.Values[c%f.Pattern.Channels*area:][:area] {
			spectra[c][i/f.Pattern.Side*side+i%f.Pattern.Side] = complex(value, 0)
		}
		spectrum.Forward(spectra[c], side)
	}
	amplitude, scatter := raster.NewGrid(side, side), mat.NewSymDense(3, nil)
	// Opposite directions are one orientation, so angles are doubled before they are averaged.
	doubled, total, peak := complex(0, 0), 1e-60, -1.0
	for i := range side * side {
		u, v, power := spectrum.Frequency(i%side, side), spectrum.Frequency(i/side, side), 0.0
		natural := 1 / (u*u + v*v + 1./64)
		for c, one := range spectra {
			power += float64(spectrum.Power(one[i]))
			for d, other := range spectra[:c+1] {
				scatter.SetSym(d, c, scatter.At(d, c)+natural*float64(real(one[i])*real(other[i])+imag(one[i])*imag(other[i])))
			}
		}
		amplitude.Row((i/side + side/2) % side)[(i%side+side/2)%side] = float32(math.Sqrt(power))
		if total += natural * power; i > 0 {
			doubled += cmplx.Rect(natural*power, 2*math.Atan2(v, u))
		}
		if natural*power > peak {
			peak, t.Period = natural*power, 1/math.Hypot(u, v)
		}
	}
	t.Spectrum, t.Angle, t.Selectivity = Response(amplitude).RGBA(), math.Mod(cmplx.Phase(doubled)*90/math.Pi+90, 180), cmplx.Abs(doubled)/total
	if t.Period > 3*float64(f.Pattern.Side) {
		t.Period = math.Inf(1) // so small a filter sees no wave in that
	}
	t.Colors = colors(scatter, [3]float64{float64(real(spectra[0][0])), float64(real(spectra[1][0])), float64(real(spectra[2][0]))})
	if math.IsInf(t.Period, 0) && !f.Signless {
		t.Colors = t.Colors[:min(len(t.Colors), 1)]
	}
	return t
}

// colors returns the two ends of the main axis of a filter's colors, first the one on the side of its mean.
func colors(scatter *mat.SymDense, mean [3]float64) []Hue {
	var eigen mat.EigenSym
	var axes mat.Dense
	if !eigen.Factorize(scatter, true) {
		return nil
	}
	eigen.VectorsTo(&axes)
	axis := mat.Col(nil, 2, &axes)
	floats.Scale(math.Copysign(1, floats.Dot(axis, mean[:])), axis)
	return []Hue{hue(axis[0], axis[1], axis[2]), hue(-axis[0], -axis[1], -axis[2])}
}

// hue names a unit step from gray.
func hue(r, g, b float64) Hue {
	h := Hue{Name: "bright", Color: color.NRGBA{uint8(128 + 127*r), uint8(128 + 127*g), uint8(128 + 127*b), 255}}
	if chroma := complex((2*r-g-b)/math.Sqrt(6), (g-b)/math.Sqrt2); cmplx.Abs(chroma) > 0.45 {
		h.Name = []string{"red", "yellow", "green", "cyan", "blue", "magenta"}[int(math.Round(cmplx.Phase(chroma)*3/math.Pi)+6)%6]
	} else if r+g+b < 0 {
		h.Name = "dark"
	}
	return h
}
