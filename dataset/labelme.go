package dataset

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"
	"slices"

	"percept-ga/raster"
)

type labelmeFile struct {
	Shapes                  []labelmeShape
	ImagePath               string
	ImageData               json.RawMessage
	ImageWidth, ImageHeight number
}

type labelmeShape struct {
	Label  string
	Points [][2]number
	Kind   string `json:"shape_type"`
	Mask   []byte
}

func (f *folder) readLabelme() bool {
	var absent, thin []string
	found := f.eachLabelFile([]string{".json"}, []string{`"shapes"`}, func(source file, content []byte) error {
		doc, shapes, err := f.parseLabelme(content)
		if err != nil {
			return err
		}
		if len(shapes) < len(doc.Shapes) {
			if thin = append(thin, source.path); len(shapes) == 0 {
				return nil
			}
		}
		// Files are renamed in pairs, so the stem is surer than the path inside.
		i, beside := f.imageOf(source.name)
		if !beside {
			i, err = f.named(doc.ImagePath, source)
		}
		if err == nil && i < 0 && len(doc.ImageData) > len("null") {
			i = f.add(source)
		}
		if i < 0 {
			absent = append(absent, source.path)
			return err
		}
		f.annotate(i, source, declared(doc.ImageWidth, doc.ImageHeight), shapes)
		return nil
	})
	f.Note("points and lines have no area, and are left out", thin)
	f.Note("labels of images that are not in the folder are left out", absent)
	return found
}

func (f *folder) parseLabelme(content []byte) (doc labelmeFile, shapes []Shape, err error) {
	if err := parseJSON(content, &doc); err != nil {
		return doc, nil, err
	}
	for i, written := range doc.Shapes {
		shape, p := Shape{Class: className(written.Label)}, [][]float64{}
		for _, point := range written.Points {
			p = append(p, floats(point[:]...))
		}
		switch kind := cmp.Or(written.Kind, "polygon"); {
		case slices.Contains([]string{"point", "points", "line", "linestrip"}, kind):
			continue
		case kind == "circle" && len(p) == 2:
			radius := math.Hypot(p[1][0]-p[0][0], p[1][1]-p[0][1])
			shape.Rings = [][]float64{ellipse(p[0][0], p[0][1], radius, radius)}
		case kind == "rectangle" && (len(p) == 2 || len(p) == 4):
			shape.Rings = f.box(p[0][0], p[0][1], p[len(p)/2][0], p[len(p)/2][1])
		case kind == "mask" && len(p) == 2:
			shape.Runs, shape.Window, err = maskRuns(written.Mask, image.Pt(int(p[0][0]), int(p[0][1])))
		case (kind == "polygon" || kind == "oriented_rectangle" || kind == "rotation") && len(p) >= 3:
			shape.Rings = [][]float64{slices.Concat(p...)}
		default:
			err = fmt.Errorf("a %.40q with %d points is not read", kind, len(p))
		}
		if err == nil && !(Shape{Rings: p}).sound() {
			err = errors.New("its points are not all places")
		}
		if err != nil {
			return doc, nil, fmt.Errorf("shape %d: %w; draw it again as a polygon", i+1, err)
		}
		shapes = append(shapes, shape)
	}
	return doc, shapes, nil
}

// maskRuns takes the PNG of a mask whose corner lies at some pixel.
func maskRuns(encoded []byte, corner image.Point) (runs []int, window image.Rectangle, err error) {
	header, err := png.DecodeConfig(bytes.NewReader(encoded))
	if err != nil || header.Width > raster.MaxPixels/4/header.Height || max(corner.X, corner.Y, -corner.X, -corner.Y) > raster.MaxPixels {
		return nil, window, errors.New("its mask is not a PNG that fits an image")
	}
	decoded, err := png.Decode(bytes.NewReader(encoded))
	if err != nil {
		return nil, window, err
	}
	coded := encode(decoded)
	mask, runs := coded.apply(coded.labels(Layer{})), []int{0}
	for i := range mask.Pix {
		if inside := mask.Row(0, i%mask.Height)[i/mask.Height] == Target; inside != (len(runs)%2 == 0) {
			runs = append(runs, 0)
		}
		runs[len(runs)-1]++
	}
	return runs, decoded.Bounds().Add(corner), nil
}
