package dataset

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strconv"
)

// A coded mask has, for each pixel, the index of its entry. Masks are read by
// raw values and never by luminance, in which one of 0 and 1 is all black.
type coded struct {
	size    image.Point
	runs    []run
	entries []entry
	palette color.Palette
	// lossy says that the file is a JPEG or the like. labels sets reading.
	lossy   bool
	reading Reading
}

// An entry is a value that a mask may have.
type entry struct {
	// value is a palette's index or a gray's level, and -1 for a color.
	value int
	color color.NRGBA
	// level is the brightest channel times the opacity, which is 0 only for black or transparent.
	level uint8
	used  bool
}

func encode(src image.Image) *coded {
	c := &coded{size: src.Bounds().Size()}
	var bytes []uint8
	var stride int
	switch src := src.(type) {
	case *image.Paletted:
		bytes, stride = src.Pix, src.Stride
		for i, shade := range slices.Concat(src.Palette, slices.Repeat(color.Palette{color.Black}, 256))[:256] {
			e := entry{value: i, color: color.NRGBAModel.Convert(shade).(color.NRGBA)}
			e.level = e.color.R
			c.entries = append(c.entries, e)
		}
		// A palette of opaque grays, as every gray BMP has, is read as gray.
		if slices.ContainsFunc(c.entries, entry.hasColor) || !slices.ContainsFunc(c.entries, func(e entry) bool { return e.level > 0 }) {
			c.palette = src.Palette
		}
	case *image.Gray:
		bytes, stride = src.Pix, src.Stride
		for i := range 256 {
			c.entries = append(c.entries, entry{value: i, color: color.NRGBA{uint8(i), uint8(i), uint8(i), 255}, level: uint8(i)})
		}
	default:
		c.encodeColors(src.(image.RGBA64Image))
		return c
	}
	for y := range c.size.Y {
		for row := bytes[y*stride:][:c.size.X]; len(row) > 0; {
			n := runLength(row)
			c.add(int32(row[0]), n)
			row = row[n:]
		}
	}
	return c
}

func (e entry) hasColor() bool { return e.color != color.NRGBA{e.color.R, e.color.R, e.color.R, 255} }

func (c *coded) encodeColors(src image.RGBA64Image) {
	_, deep := src.(*image.Gray16)
	indices := map[color.RGBA64]int32{}
	var last color.RGBA64
	for i := range c.size.X * c.size.Y {
		shade := src.RGBA64At(i%c.size.X, i/c.size.X)
		if i > 0 && shade == last {
			c.runs[len(c.runs)-1].end++
			continue
		}
		if _, known := indices[shade]; !known {
			e := entry{value: -1, color: color.NRGBAModel.Convert(shade).(color.NRGBA), level: uint8((int(max(shade.R, shade.G, shade.B)) + 256) / 257)}
			if deep {
				e.value = int(shade.R)
			} else if shade.R == shade.G && shade.G == shade.B {
				e.value = int(e.color.R)
			}
			indices[shade], c.entries = int32(len(c.entries)), append(c.entries, e)
		}
		c.add(indices[shade], 1)
		last = shade
	}
	// Black paint on a transparent layer goes by its opacity.
	if !slices.ContainsFunc(c.entries, func(e entry) bool { return e.level > 0 }) && slices.ContainsFunc(c.entries, func(e entry) bool { return e.color.A == 0 }) {
		for i, e := range c.entries {
			c.entries[i].level = e.color.A
		}
	}
}

// labels returns the label of each entry.
func (c *coded) labels(layer Layer) []Label {
	byLevel, reading := c.census().labels(c.lossy)
	byIndex, labels := paletteLabels(c.palette), make([]Label, len(c.entries))
	if c.palette == nil && layer.Pick == "" {
		c.reading = reading
	}
	// Colors on white have no black to swap with.
	onWhite := layer.Pick == "" && slices.ContainsFunc(c.entries, func(e entry) bool { return e.used && e.color.A == 255 && e.hasColor() }) &&
		slices.ContainsFunc(c.entries, func(e entry) bool { return e.used && isWhite(e.color) })
	picks, _ := parsePick(layer.Pick)
	for i, e := range c.entries {
		if labels[i] = byLevel[e.level]; c.palette != nil {
			labels[i] = byIndex[i]
		}
		switch {
		case picks != nil && picks(e):
			labels[i] = Target
		case picks != nil && labels[i] == Target:
			labels[i] = Background
		}
		switch {
		case !layer.Invert || labels[i] == Ignored:
		case onWhite && !isWhite(e.color):
			labels[i] = Target
		case onWhite:
			labels[i] = Background
		default:
			labels[i] = Target - labels[i]
		}
	}
	return labels
}

// values returns the targets' values as --class takes them, unless they are too many to be classes.
func (c *coded) values(labels []Label) (values []string) {
	const few = 8
	for i, e := range c.entries {
		switch {
		case !e.used || labels[i] != Target:
		case len(values) == few:
			return nil
		case e.value >= 0:
			values = append(values, strconv.Itoa(e.value))
		default:
			values = append(values, fmt.Sprintf("#%02x%02x%02x", e.color.R, e.color.G, e.color.B))
		}
	}
	return values
}

func (c *coded) shows(pick string) bool {
	picks, ok := parsePick(pick)
	return ok && slices.ContainsFunc(c.entries, func(e entry) bool { return e.used && picks(e) })
}
