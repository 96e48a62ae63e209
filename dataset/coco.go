package dataset

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"percept-ga/raster"
)

// A cocoID is a number or a string.
type cocoID string

func (id *cocoID) UnmarshalJSON(content []byte) error {
	*id = cocoID(strings.TrimSuffix(strings.Trim(string(content), `"`), ".0"))
	return nil
}

type cocoFile struct {
	Images []struct {
		ID            cocoID
		FileName      string `json:"file_name"`
		Width, Height number
	}
	Categories []struct {
		ID   cocoID
		Name string
	}
	Annotations []cocoAnnotation
}

type cocoAnnotation struct {
	Image        cocoID `json:"image_id"`
	Category     cocoID `json:"category_id"`
	Crowd        cocoID `json:"iscrowd"`
	BBox         []number
	Segmentation json.RawMessage
	// CVAT may turn a box about its center, by degrees clockwise.
	Attributes json.RawMessage
}

func (f *folder) readCOCO() bool {
	var absent []string
	found := f.eachLabelFile([]string{".json"}, []string{`"images"`, `"annotations"`}, func(source file, content []byte) error {
		missing, err := f.parseCOCO(source, content)
		absent = append(absent, missing...)
		return err
	})
	f.Note("labels of images that are not in the folder are left out", absent)
	return found
}

func (f *folder) parseCOCO(source file, content []byte) (absent []string, err error) {
	var coco cocoFile
	if err := parseJSON(content, &coco); err != nil {
		return nil, err
	}
	// Captions, and the panoptic form, have no areas here.
	if !slices.ContainsFunc(coco.Annotations, func(a cocoAnnotation) bool { return len(a.BBox)+len(a.Segmentation) > 0 }) {
		return nil, errOtherKind
	}
	names, byImage := map[string]string{}, map[cocoID][]Shape{}
	for _, category := range coco.Categories {
		names[string(category.ID)], f.Others = className(category.Name), append(f.Others, className(category.Name))
	}
	for i, a := range coco.Annotations {
		shape, err := f.cocoShape(a)
		if shape.Class = names[string(a.Category)]; err == nil && shape.Class == "" {
			err = fmt.Errorf("its category %s is not among the categories", a.Category)
		}
		if err != nil {
			return nil, fmt.Errorf("annotation %d: %w; export the file again", i+1, err)
		}
		byImage[a.Image] = append(byImage[a.Image], shape)
	}
	f.Numbered = names
	seen := map[cocoID]bool{}
	for _, entry := range coco.Images {
		i, err := f.named(entry.FileName, source)
		shapes, stated := byImage[entry.ID], declared(entry.Width, entry.Height)
		for _, shape := range shapes {
			if size := shape.Window.Size(); shape.Runs != nil && size != cmp.Or(stated, size) {
				err = fmt.Errorf("a mask of %q is %d×%d, which the image is not; export the file again", entry.FileName, size.X, size.Y)
			}
			stated = cmp.Or(stated, shape.Window.Size())
		}
		delete(byImage, entry.ID)
		switch {
		case err != nil:
			return nil, err
		case seen[entry.ID]:
			return nil, fmt.Errorf("two images have the id %s; give each its own", entry.ID)
		case len(shapes) == 0:
		case i < 0:
			absent = append(absent, entry.FileName)
		default:
			f.annotate(i, source, stated, shapes)
		}
		seen[entry.ID] = true
	}
	if len(byImage) > 0 {
		return nil, fmt.Errorf("annotations are of %d images that it does not list; export the file again", len(byImage))
	}
	return absent, nil
}

func (f *folder) cocoShape(a cocoAnnotation) (s Shape, err error) {
	s.Vague = a.Crowd == "1" || a.Crowd == "true"
	var coded struct {
		Size   [2]int
		Counts json.RawMessage
	}
	var flat []float64
	var rings [][]number
	switch {
	case json.Unmarshal(a.Segmentation, &coded) == nil && coded.Counts != nil:
		s.Window = image.Rect(0, 0, coded.Size[1], coded.Size[0])
		s.Runs, err = parseRuns(coded.Counts, coded.Size)
	case json.Unmarshal(a.Segmentation, &flat) == nil && len(flat) >= 6:
		s.Rings = [][]float64{flat}
	case json.Unmarshal(a.Segmentation, &rings) == nil && slices.ContainsFunc(rings, func(ring []number) bool { return len(ring) >= 6 }):
		for _, ring := range rings {
			s.Rings = append(s.Rings, floats(ring...))
		}
	case len(a.BBox) == 4:
		b := floats(a.BBox...)
		s.Rings = f.box(b[0], b[1], b[0]+b[2], b[1]+b[3])
		var turned struct{ Rotation float64 }
		if json.Unmarshal(a.Attributes, &turned) == nil && turned.Rotation != 0 {
			turn(s.Rings[0], b[0]+b[2]/2, b[1]+b[3]/2, turned.Rotation)
		}
	default:
		err = errors.New("it has no polygon, mask or box")
	}
	if err == nil && !s.sound() {
		err = errors.New("its polygon or box is not pairs of numbers")
	}
	return s, err
}

// parseRuns reads either form of run lengths: a list, or COCO's string of 5-bit groups.
func parseRuns(counts json.RawMessage, size [2]int) (runs []int, err error) {
	var packed string
	if json.Unmarshal(counts, &packed) != nil {
		err = json.Unmarshal(counts, &runs)
	}
	value, shift := 0, 0
	for _, letter := range []byte(packed) {
		const more, negative = 0x20, 0x10
		group := int(letter) - '0'
		if value, shift = value|group&0x1f<<shift, shift+5; group&more != 0 {
			continue
		}
		if group&negative != 0 {
			value |= -1 << shift
		}
		// From the fourth on, a run is stored as its difference from the last of its kind.
		if len(runs) > 2 {
			value += runs[len(runs)-2]
		}
		runs, value, shift = append(runs, value), 0, 0
	}
	left := -1
	if min(size[0], size[1]) > 0 && size[0] <= raster.MaxPixels/size[1] {
		left = size[0] * size[1]
	}
	for _, run := range runs {
		if left -= run; run < 0 || left < 0 {
			left = -1
			break
		}
	}
	if err != nil || left != 0 {
		return nil, errors.New("its run lengths do not add up to its size")
	}
	return runs, nil
}
