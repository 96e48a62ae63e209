package dataset

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"strings"
)

type vocFile struct {
	FileName string `xml:"filename"`
	Width    string `xml:"size>width"`
	Height   string `xml:"size>height"`
	Objects  []struct {
		Name      string `xml:"name"`
		Difficult string `xml:"difficult"`
		Left      string `xml:"bndbox>xmin"`
		Top       string `xml:"bndbox>ymin"`
		Right     string `xml:"bndbox>xmax"`
		Bottom    string `xml:"bndbox>ymax"`
	} `xml:"object"`
}

func (f *folder) readVOC() bool {
	var absent []string
	found := f.eachLabelFile([]string{".xml"}, []string{"<annotation"}, func(source file, content []byte) error {
		doc, shapes, err := f.parseVOC(content)
		if err != nil {
			return err
		}
		i, beside := f.imageOf(source.name)
		if !beside {
			i, err = f.named(strings.TrimSpace(doc.FileName), source)
		}
		if i < 0 {
			absent = append(absent, source.path)
			return err
		}
		f.annotate(i, source, declared(parseNumber(doc.Width), parseNumber(doc.Height)), shapes)
		return nil
	})
	f.Note("labels of images that are not in the folder are left out", absent)
	return found
}

func (f *folder) parseVOC(content []byte) (doc vocFile, shapes []Shape, err error) {
	decoder := xml.NewDecoder(bytes.NewReader(content))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var root struct {
		XMLName xml.Name
		vocFile
	}
	if err := decoder.Decode(&root); err != nil {
		return doc, nil, fmt.Errorf("%w; export the file again", err)
	}
	if root.XMLName.Local != "annotation" {
		return doc, nil, errOtherKind
	}
	for i, o := range root.Objects {
		left, top := parseNumber(o.Left), parseNumber(o.Top)
		// VOC's own boxes are whole pixels that count from 1. Tools that write fractions count from the corner.
		if !strings.ContainsAny(o.Left+o.Top+o.Right+o.Bottom, ".,") {
			left, top = left-1, top-1
		}
		shape := Shape{Class: className(o.Name), Vague: parseNumber(o.Difficult) == 1, Rings: f.box(left, top, parseNumber(o.Right), parseNumber(o.Bottom))}
		if !shape.sound() {
			return doc, nil, fmt.Errorf("object %d lacks a bndbox with the numbers xmin, ymin, xmax and ymax; correct it", i+1)
		}
		shapes = append(shapes, shape)
	}
	return root.vocFile, shapes, nil
}
