package percept

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"
)

// palette is Okabe and Ito's, which the color-blind can tell apart.
var palette = []color.RGBA{{213, 94, 0, 255}, {0, 114, 178, 255}, {0, 158, 115, 255}, {204, 121, 167, 255}, {230, 159, 0, 255}, {86, 180, 233, 255}, {140, 120, 20, 255}}

// ColorOf returns the color in which a class is drawn.
func ColorOf(class int) color.RGBA { return palette[class%len(palette)] }

// A sketch is how a target is drawn, in the cartoon and on the overlay alike.
type sketch struct {
	Target
	color color.RGBA
	// The line from middle to tip shows the target's own x axis.
	middle, tip Point
	caption     string
	// captionAt is the middle of the caption's baseline.
	captionAt Point
}

// pen returns the width of lines and the height of letters.
func (p Percept) pen() (line, letters float64) {
	long := float64(max(p.Width, p.Height))
	return max(long/400, 1), max(long/55, 8)
}

// sketches takes all the labels of the model, so that each keeps its color from one image to the next.
func (p Percept) sketches(labels []string) (sketches []sketch) {
	_, letters := p.pen()
	for _, t := range slices.Backward(p.Targets) {
		sin, cos := math.Sincos(t.Angle * math.Pi / 180)
		s := sketch{Target: t, color: ColorOf(max(slices.Index(labels, t.Label), 0)), caption: t.Label}
		s.middle = t.middle()
		s.tip = Point{X: s.middle.X + cos*t.Width/2, Y: s.middle.Y + sin*t.Width/2}
		if t.ID > 0 {
			s.caption += fmt.Sprint(" #", t.ID)
		}
		if t.Range > 0 {
			s.caption += fmt.Sprintf(", %.3g m", t.Range)
		}
		half := min(0.28*letters*float64(len([]rune(s.caption))), float64(p.Width)/2)
		s.captionAt = Point{X: min(max(t.BBox[0]+t.BBox[2]/2, half), float64(p.Width)-half), Y: t.BBox[1] - letters/2}
		if s.captionAt.Y < letters {
			s.captionAt.Y = min(t.BBox[1]+t.BBox[3]+letters, float64(p.Height)-letters/2)
		}
		sketches = append(sketches, s)
	}
	return sketches
}

// CartoonMark starts every cartoon.
const CartoonMark = `<svg xmlns="http://www.w3.org/2000/svg" class="percept-ga"`

// Cartoon returns an SVG of the targets' labelled outlines. Labels lists all that the model knows.
func (p Percept) Cartoon(labels []string) []byte {
	line, letters := p.pen()
	svg := fmt.Appendf([]byte(CartoonMark), ` width="%d" height="%d" viewBox="-0.5 -0.5 %[1]d %[2]d" font-family="sans-serif" font-size="%.1f" text-anchor="middle" stroke-linejoin="round" stroke-width="%.1f">
<title>%s</title>
<rect x="-0.5" y="-0.5" width="%[1]d" height="%[2]d" fill="#fcfbf7" stroke="#bbb"/>
`, p.Width, p.Height, letters, line, escaped(p.Image))
	var captions []byte
	for _, s := range p.sketches(labels) {
		paint := fmt.Sprintf("#%02x%02x%02x", s.color.R, s.color.G, s.color.B)
		svg = fmt.Appendf(svg, `<g stroke="%s" fill="%[1]s"><title>%s, confidence %.2f</title><path fill-opacity="0.25" d="`, paint, escaped(strings.TrimSpace(s.Label+" "+s.View)), s.Confidence)
		for _, loop := range s.Outline {
			svg = append(svg, 'M')
			for _, point := range loop {
				svg = fmt.Appendf(svg, "%.1f %.1f ", point.X, point.Y)
			}
			svg = append(svg, 'Z')
		}
		svg = fmt.Appendf(svg, `"/><path d="M%.1f %.1f %.1f %.1f"/><circle cx="%.1[1]f" cy="%.1[2]f" r="%.1[5]f"/></g>`+"\n", s.middle.X, s.middle.Y, s.tip.X, s.tip.Y, line)
		captions = fmt.Appendf(captions, `<text x="%.1f" y="%.1f" fill="%s">%s</text>`+"\n", s.captionAt.X, s.captionAt.Y, paint, escaped(s.caption))
	}
	return append(slices.Concat(svg, captions, p.scanPathSVG()), "</svg>\n"...)
}

// A fixation is its number on a disc, whose radius is this share of the letters' height.
const fixationRadius = 0.85

var scanPathColor = color.RGBA{34, 34, 34, 255}

func (p Percept) scanPathSVG() (svg []byte) {
	_, letters := p.pen()
	for i := 1; i < len(p.ScanPath); i++ {
		svg = fmt.Appendf(svg, `<path stroke="#222" d="M%.1f %.1f %.1f %.1f"/>`+"\n", p.ScanPath[i-1].X, p.ScanPath[i-1].Y, p.ScanPath[i].X, p.ScanPath[i].Y)
	}
	for _, f := range slices.Backward(p.ScanPath) {
		svg = fmt.Appendf(svg, `<circle cx="%.1f" cy="%.1f" r="%.1f" fill="#222"/><text x="%.1[1]f" y="%.1[2]f" dy="0.35em" fill="#fff">%[4]d</text>`+"\n", f.X, f.Y, fixationRadius*letters, f.Number)
	}
	return svg
}

func escaped(text string) []byte {
	var buffer bytes.Buffer
	_ = xml.EscapeText(&buffer, []byte(text)) // a buffer takes all
	return buffer.Bytes()
}
