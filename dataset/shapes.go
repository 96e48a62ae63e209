package dataset

import (
	"image"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"percept-ga/internal/files"
	"percept-ga/internal/table"
	"percept-ga/raster"
)

// A Shape is one area of an annotation.
type Shape struct {
	Class string
	// Vague marks a crowd or a doubtful object, whose pixels are ignored for its class.
	Vague bool
	// Rings are polygons, as x and y in turn, from the image's top left corner. If Shares is set, the image is 1 by 1.
	Rings  [][]float64
	Shares bool
	// Runs are lengths outside and inside it in turn, down the columns of Window.
	Runs   []int
	Window image.Rectangle
}

// The classes that are no class. All others' pixels are ignored in the first, and outside the second if there is one.
const (
	ignoredClass    = "__ignore__"
	partClass       = "__labelled__"
	backgroundClass = "_background_"
)

func isBackground(name string) bool { return table.Bare(name) == "background" }

// className returns a name that can be a folder's.
func className(written string) string {
	name := strings.Join(strings.Fields(strings.NewReplacer("/", "-", `\`, "-", "\x00", "").Replace(norm.NFC.String(written))), " ")
	switch folded := files.Fold(name); {
	case folded == "__labeled__":
		return partClass
	case folded == ignoredClass || folded == partClass || folded == backgroundClass:
		return folded
	case strings.Trim(name, ".") == "":
		return DefaultClass
	}
	return name
}

func isClass(name string) bool {
	return name != ignoredClass && name != partClass && name != backgroundClass
}

func ellipse(x, y, across, down float64) (ring []float64) {
	const corners = 96
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / corners)
		ring = append(ring, x+across*cos, y+down*sin)
	}
	return ring
}

func (f *folder) box(left, top, right, bottom float64) [][]float64 {
	if f.Boxes == "ellipse" {
		return [][]float64{ellipse((left+right)/2, (top+bottom)/2, (right-left)/2, (bottom-top)/2)}
	}
	return [][]float64{{left, top, right, top, right, bottom, left, bottom}}
}

func turn(ring []float64, x, y, degrees float64) {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	for p := range slices.Chunk(ring, 2) {
		p[0], p[1] = x+(p[0]-x)*cos-(p[1]-y)*sin, y+(p[0]-x)*sin+(p[1]-y)*cos
	}
}

// annotate gives a sample the shapes of one file.
func (f *folder) annotate(i int, source file, declared image.Point, shapes []Shape) {
	sample := &f.Samples[i]
	if f.labelled[i] {
		f.problem("%s and %s both label %s; remove one, or choose with --labels", sample.Source, source.path, sample.Image)
	}
	f.labelled[i], sample.Source, sample.Declared, sample.Shapes = true, source.path, declared, shapes
}

// settleClasses gives each class of the shapes a layer. Spellings that differ only in letter case are one class.
func (f *folder) settleClasses() {
	if f.Kind == "masks" {
		return
	}
	spellings := map[string]string{}
	for _, sample := range f.Samples {
		for i, shape := range sample.Shapes {
			folded := files.Fold(shape.Class)
			if _, known := spellings[folded]; !known {
				spellings[folded] = shape.Class
			}
			if sample.Shapes[i].Class = spellings[folded]; isClass(shape.Class) && !shape.Vague {
				f.Set.Classes = append(f.Set.Classes, spellings[folded])
			}
		}
	}
	f.Set.Classes = slices.Compact(slices.Sorted(slices.Values(f.Set.Classes)))
	layers := make([]Layer, len(f.Set.Classes))
	for i, class := range f.Set.Classes {
		layers[i].Class = class
	}
	for i := range f.Samples {
		f.Samples[i].Masks = layers
	}
}

// draw returns one class's mask.
func draw(shapes []Shape, class string, size image.Point) Mask {
	mask, part := Mask{Image: raster.New(size.X, size.Y, 1)}, Mask{}
	for _, s := range shapes {
		if s.Class == class && s.Vague {
			s.paint(mask, Ignored)
		}
	}
	for _, s := range shapes {
		if s.Class == class && !s.Vague {
			s.paint(mask, Target)
		} else if s.Class == backgroundClass {
			s.paint(mask, Background)
		}
	}
	for _, s := range shapes {
		if s.Class == partClass && part.Image == nil {
			part.Image = raster.New(size.X, size.Y, 1)
		}
		switch s.Class {
		case partClass:
			s.paint(part, Target)
		case ignoredClass:
			s.paint(mask, Ignored)
		}
	}
	if part.Image != nil {
		mask.keep(part)
	}
	return mask
}

func (s Shape) paint(mask Mask, label Label) {
	across, down := 1.0, 1.0
	if s.Shares {
		across, down = float64(mask.Width), float64(mask.Height)
	}
	for _, ring := range s.Rings {
		fill(mask, label, ring, across, down)
	}
	at, height := 0, s.Window.Dy()
	for i, run := range s.Runs {
		for j := at; i%2 == 1 && j < at+run; j++ {
			if p := s.Window.Min.Add(image.Pt(j/height, j%height)); p.In(image.Rectangle{Max: mask.Size()}) {
				mask.Row(0, p.Y)[p.X] = label
			}
		}
		at += run
	}
}

// fill paints the pixels whose centers lie in a polygon, once it is scaled.
func fill(mask Mask, label Label, ring []float64, across, down float64) {
	// from returns the first pixel whose center is past a place. Rounding that first makes shares and pixels agree.
	from := func(place float64, pixels int) int {
		return int(min(max(math.Ceil(math.Round(place*64)/64-0.5), 0), float64(pixels)))
	}
	crossings := map[int][]int{}
	for i := 0; i+1 < len(ring); i += 2 {
		x0, y0, x1, y1 := ring[i]*across, ring[i+1]*down, ring[(i+2)%len(ring)]*across, ring[(i+3)%len(ring)]*down
		for y := from(min(y0, y1), mask.Height); y < from(max(y0, y1), mask.Height); y++ {
			crossings[y] = append(crossings[y], from(x0+min(max((float64(y)+0.5-y0)/(y1-y0), 0), 1)*(x1-x0), mask.Width))
		}
	}
	for y, xs := range crossings {
		slices.Sort(xs)
		for i := 1; i < len(xs); i += 2 {
			for x := xs[i-1]; x < xs[i]; x++ {
				mask.Row(0, y)[x] = label
			}
		}
	}
}

// sound reports whether each ring is whole pairs of numbers that could be places.
func (s Shape) sound() bool {
	return !slices.ContainsFunc(s.Rings, func(ring []float64) bool {
		return len(ring)%2 == 1 || slices.ContainsFunc(ring, func(value float64) bool { return !(math.Abs(value) < 1e9) })
	})
}
