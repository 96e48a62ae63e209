package percept

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"strconv"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"percept-ga/percept/shape"
	"percept-ga/raster"
)

var typeface = sync.OnceValues(func() (*opentype.Font, error) { return opentype.Parse(gomedium.TTF) })

// Overlay returns the image with the cartoon drawn on it. Labels lists all that the model knows.
func (p Percept) Overlay(picture *raster.Image, labels []string) (*raster.Image, error) {
	line, letters := p.pen()
	letterforms, err := typeface()
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(letterforms, &opentype.FaceOptions{Size: letters, DPI: 72})
	if err != nil {
		return nil, err
	}
	canvas, sketches := picture.RGBA(), p.sketches(labels)
	for _, s := range sketches {
		loops := append([][]Point{{s.middle, s.tip}}, s.Outline...)
		// A white edge shows the line on any background.
		stroke(canvas, loops, line+1.5, color.White)
		stroke(canvas, loops, line, s.color)
	}
	for _, s := range sketches {
		d := font.Drawer{Dst: canvas, Src: image.White, Face: face}
		width := d.MeasureString(s.caption).Ceil()
		left, base := int(s.captionAt.X)-width/2, int(s.captionAt.Y)
		draw.Draw(canvas, image.Rect(left-2, base-int(letters*0.9), left+width+2, base+int(letters*0.3)), image.NewUniform(s.color), image.Point{}, draw.Src)
		d.Dot = fixed.P(left, base)
		d.DrawString(s.caption)
	}
	p.drawScanPath(canvas, face)
	return raster.FromImage(canvas), face.Close()
}

func (p Percept) drawScanPath(canvas *image.RGBA, face font.Face) {
	line, letters := p.pen()
	for i := 1; i < len(p.ScanPath); i++ {
		saccade := [][]Point{{{X: p.ScanPath[i-1].X, Y: p.ScanPath[i-1].Y}, {X: p.ScanPath[i].X, Y: p.ScanPath[i].Y}}}
		stroke(canvas, saccade, line+1.5, color.White)
		stroke(canvas, saccade, line, scanPathColor)
	}
	for _, f := range slices.Backward(p.ScanPath) {
		disc(canvas, Point{X: f.X, Y: f.Y}, fixationRadius*letters+1, color.White)
		disc(canvas, Point{X: f.X, Y: f.Y}, fixationRadius*letters, scanPathColor)
		d, number := font.Drawer{Dst: canvas, Src: image.White, Face: face}, strconv.Itoa(f.Number)
		d.Dot = fixed.Point26_6{X: fixed.Int26_6(64*(f.X+0.5)) - d.MeasureString(number)/2, Y: fixed.Int26_6(64 * (f.Y + 0.5 + 0.36*letters))}
		d.DrawString(number)
	}
}

func disc(canvas *image.RGBA, center Point, radius float64, paint color.Color) {
	ring := make([]Point, 32)
	for i := range ring {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(ring)))
		ring[i] = Point{X: center.X + radius/2*cos, Y: center.Y + radius/2*sin}
	}
	stroke(canvas, [][]Point{ring}, radius, paint)
}

func stroke(canvas *image.RGBA, loops [][]Point, width float64, paint color.Color) {
	low, high := bounds(loops, shape.Similarity(0, 0, 1, 0))
	box := image.Rect(int(low.X), int(low.Y), int(high.X), int(high.Y)).Inset(-int(width) - 2).Intersect(canvas.Rect)
	if box.Empty() {
		return
	}
	pen := vector.NewRasterizer(box.Dx(), box.Dy())
	place := func(x, y float64) (float32, float32) {
		return float32(x + 0.5 - float64(box.Min.X)), float32(y + 0.5 - float64(box.Min.Y))
	}
	for _, loop := range loops {
		for i, a := range loop {
			b := loop[(i+1)%len(loop)]
			share := width / 2 / max(math.Hypot(b.X-a.X, b.Y-a.Y), 1e-9)
			x, y := (b.X-a.X)*share, (b.Y-a.Y)*share
			pen.MoveTo(place(a.X+y, a.Y-x))
			pen.LineTo(place(b.X+y, b.Y-x))
			pen.LineTo(place(b.X+x, b.Y+y))
			pen.LineTo(place(b.X-y, b.Y+x))
			pen.LineTo(place(a.X-y, a.Y+x))
			pen.ClosePath()
		}
	}
	pen.Draw(canvas, box, image.NewUniform(paint), image.Point{})
}
