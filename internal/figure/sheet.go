package figure

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	imagedraw "image/draw"
	"math"
	"slices"
	"strings"

	xdraw "golang.org/x/image/draw"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"

	"percept-ga/model"
	"percept-ga/raster"
)

// A Panel is a picture with a caption below it.
type Panel struct {
	Picture image.Image
	Caption string
}

// A Block is panels of one shape, in rows, below an optional heading.
type Block struct {
	Heading string
	Columns int
	Panels  []Panel
}

// A Sheet is a figure of some width, in inches.
type Sheet struct {
	Inches float64
	Blocks []Block
}

// FilterBlock draws each of some filters, with its number and its orientation.
func FilterBlock(filters []model.Filter, columns int, picture func(model.Filter) image.Image) Block {
	b := Block{Columns: min(columns, len(filters))}
	for i, f := range filters {
		caption := fmt.Sprint(i + 1)
		if f.Pattern.Side > 0 {
			caption = strings.TrimSuffix(caption+": "+Tune(f).Orientation(), ": ")
		}
		b.Panels = append(b.Panels, Panel{picture(f), caption})
	}
	return b
}

func lettering(points vg.Length) text.Style {
	return text.Style{Color: color.Gray{40}, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: points}, Handler: plot.DefaultTextHandler, YAlign: text.YTop}
}

// lay draws on a canvas of the height that an earlier call with none returned.
func (s Sheet) lay(canvas vg.Canvas, height vg.Length) vg.Length {
	const gap, line = 4, 11
	width, y := vg.Length(s.Inches)*vg.Inch, vg.Length(gap)
	write := func(x vg.Length, align text.XAlignment, words string) {
		if style := lettering(8); canvas != nil && words != "" {
			style.XAlign = align
			(&draw.Canvas{Canvas: canvas}).FillText(style, vg.Point{X: x, Y: height - y - 1}, words)
		}
	}
	for _, b := range s.Blocks {
		if write(gap, text.XLeft, b.Heading); b.Heading != "" {
			y += line + 1
		}
		// Panels of tiles must stand farther apart than their tiles do.
		apart := min(0.18*width/vg.Length(b.Columns), 3*gap)
		pitch, shape := (width-2*gap+apart)/vg.Length(b.Columns), b.Panels[0].Picture.Bounds().Size()
		for row := range slices.Chunk(b.Panels, b.Columns) {
			size := vg.Point{X: pitch - apart, Y: (pitch - apart) * vg.Length(shape.Y) / vg.Length(shape.X)}
			y += size.Y
			for i, p := range row {
				corner := vg.Point{X: gap + vg.Length(i)*pitch, Y: height - y}
				if write(corner.X+size.X/2, text.XCenter, p.Caption); canvas != nil {
					place(canvas, vg.Rectangle{Min: corner, Max: corner.Add(size)}, p.Picture)
				}
			}
			if y += gap; row[0].Caption != "" {
				y += line
			}
		}
	}
	return y
}

// place keeps the edges of a small picture's pixels sharp, which any viewer would blur.
func place(canvas vg.Canvas, at vg.Rectangle, picture image.Image) {
	small := raster.FromImage(picture)
	pixels, direct := canvas.(*vgimg.Canvas)
	if !direct {
		canvas.DrawImage(at, repeated(small, small.Size().Mul(max(200/small.Width, 1))))
		return
	}
	dots := func(length vg.Length) int { return int(math.Round(length.Dots(pixels.DPI()))) }
	corner, size := image.Pt(dots(at.Min.X), pixels.Image().Bounds().Dy()-dots(at.Max.Y)), image.Pt(dots(at.Size().X), dots(at.Size().Y))
	if size.X < 2*small.Width {
		small = small.Resize(size)
	}
	imagedraw.Draw(pixels.Image(), image.Rectangle{Max: size}.Add(corner), repeated(small, size), image.Point{}, imagedraw.Src)
}

func repeated(small *raster.Image, size image.Point) *image.RGBA {
	source, wide := small.RGBA(), image.NewRGBA(image.Rect(0, 0, size.X, small.Height))
	xdraw.NearestNeighbor.Scale(wide, wide.Rect, source, source.Rect, xdraw.Src, nil)
	large := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		copy(large.Pix[y*large.Stride:][:large.Stride], wide.Pix[y*small.Height/size.Y*wide.Stride:])
	}
	return large
}

// Picture draws the sheet with so many pixels an inch.
func (s Sheet) Picture(dpi int) *raster.Image {
	height := s.lay(nil, 0)
	canvas := vgimg.NewWith(vgimg.UseWH(vg.Length(s.Inches)*vg.Inch, height), vgimg.UseDPI(dpi))
	s.lay(canvas, height)
	return raster.FromImage(canvas.Image())
}

// SVG draws the sheet with text that can be edited.
func (s Sheet) SVG() ([]byte, error) {
	svg, err := s.encode(vgsvg.New(vg.Length(s.Inches)*vg.Inch, s.lay(nil, 0)))
	// The library calls its PNGs JPEGs, and some viewers then draw nothing.
	return bytes.ReplaceAll(svg, []byte("data:image/jpg;"), []byte("data:image/png;")), err
}

// PDF draws the sheet with its font embedded.
func (s Sheet) PDF() ([]byte, error) {
	return s.encode(vgpdf.New(vg.Length(s.Inches)*vg.Inch, s.lay(nil, 0)))
}

func (s Sheet) encode(canvas vg.CanvasWriterTo) ([]byte, error) {
	_, height := canvas.Size()
	s.lay(canvas, height)
	var file bytes.Buffer
	_, err := canvas.WriteTo(&file)
	return file.Bytes(), err
}
