package percept

import (
	"image"
	"image/color"
	"image/draw"
	"math"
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
	return raster.FromImage(canvas), face.Close()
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
