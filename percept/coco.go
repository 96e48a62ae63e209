package percept

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
)

// COCOMark starts every COCO file.
const COCOMark = `{"info":{"description":"model-labelled by percept-ga"},"licenses":[],"categories":[`

// A COCO writes percepts as one COCO data set, in constant memory.
type COCO struct {
	file io.Writer
	// spool holds the list of images until that of annotations has ended.
	spool               io.ReadWriteSeeker
	labels              []string
	images, annotations int
}

type object = map[string]any

// NewCOCO starts a file with a category for each label. The spool is an empty file for its own use.
func NewCOCO(file io.Writer, spool io.ReadWriteSeeker, labels []string) (*COCO, error) {
	_, err := io.WriteString(file, COCOMark)
	for i := 0; err == nil && i < len(labels); i++ {
		err = writeItem(file, i+1, object{"name": labels[i]})
	}
	if err == nil {
		_, err = io.WriteString(file, "\n],\"annotations\":[")
	}
	return &COCO{file: file, spool: spool, labels: labels}, err
}

// writeItem adds to a list whose ids count from 1.
func writeItem(w io.Writer, id int, item object) error {
	item["id"] = id
	encoded, err := json.Marshal(item)
	if err == nil {
		_, err = fmt.Fprintf(w, "%s\n%s", ","[:min(id-1, 1)], encoded)
	}
	return err
}

// Add writes one image or frame.
func (c *COCO) Add(p Percept) error {
	c.images++
	image := object{"file_name": p.Image, "width": p.Width, "height": p.Height}
	if p.Frame != nil {
		image["frame"] = *p.Frame
	}
	err := writeItem(c.spool, c.images, image)
	for i := 0; err == nil && i < len(p.Targets); i++ {
		c.annotations++
		t := p.Targets[i]
		polygons, covered := t.polygons()
		item := object{
			"image_id": c.images, "category_id": slices.Index(c.labels, t.Label) + 1, "score": t.Confidence,
			"bbox": t.BBox, "segmentation": polygons, "area": rounded(covered, 2), "iscrowd": 0,
		}
		if t.ID > 0 {
			item["track_id"] = t.ID
		}
		err = writeItem(c.file, c.annotations, item)
	}
	return err
}

// polygons returns the outline from the image's corner. COCO's polygons can have no holes.
func (t Target) polygons() (polygons [][]float64, covered float64) {
	for _, loop := range t.Outline {
		if area(loop) > 0 {
			var polygon []float64
			for _, p := range loop {
				polygon = append(polygon, rounded(p.X+0.5, 2), rounded(p.Y+0.5, 2))
			}
			polygons, covered = append(polygons, polygon), covered+area(loop)
		}
	}
	return polygons, covered
}

// Finish ends the file.
func (c *COCO) Finish() error {
	_, err := c.spool.Seek(0, io.SeekStart)
	if err == nil {
		_, err = io.Copy(c.file, io.MultiReader(strings.NewReader("\n],\"images\":["), c.spool, strings.NewReader("\n]}\n")))
	}
	return err
}
