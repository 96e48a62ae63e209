package dataset

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"percept-ga/internal/text"
)

func (f *folder) readYOLO() bool {
	var orphans []string
	var keypoints, started bool
	f.eachLabelFile([]string{".txt"}, nil, func(source file, content []byte) error {
		i, ok := f.imageOf(source.name)
		if !ok {
			if source.role == "labels" && !source.is("classes.txt") {
				orphans = append(orphans, source.path)
			}
			return errOtherKind
		}
		// A text file beside an image may be anything.
		if first := strings.Fields(string(content[:min(len(content), 200)])); source.role != "labels" && len(first) > 0 && (len(first) < 5 || math.IsNaN(parseNumber(first[0]))) {
			return errOtherKind
		}
		if !started {
			started, keypoints = true, f.readYOLONames()
		}
		shapes, err := f.parseYOLO(content, keypoints)
		f.annotate(i, source, image.Point{}, shapes)
		return err
	})
	if !started {
		return false
	}
	f.Note("labels of images that are not in the folder are left out", orphans)
	if !keypoints && f.Boxes != "ellipse" && looksLikePoses(f.Samples) {
		f.problem("%s: every line could be a box with keypoints in it, or a polygon; for boxes, add data.yaml with kpt_shape: [POINTS, 2], and for polygons, export them as COCO", f.Folder)
	}
	// One class with no name is like a mask's.
	if len(f.Numbered) == 0 && !slices.ContainsFunc(f.Samples, func(s Sample) bool {
		return slices.ContainsFunc(s.Shapes, func(shape Shape) bool { return shape.Class != "0" })
	}) {
		f.Numbered = map[string]string{"0": DefaultClass}
		for _, sample := range f.Samples {
			for i := range sample.Shapes {
				sample.Shapes[i].Class = DefaultClass
			}
		}
	}
	return true
}

// looksLikePoses reports whether the polygons all have one length, and all lie in the box that their first four numbers would be.
func looksLikePoses(samples []Sample) bool {
	const slack, boxCorners = 0.01, 8
	length, count := 0, 0
	for _, sample := range samples {
		for _, shape := range sample.Shapes {
			v := shape.Rings[0]
			if length, count = cmp.Or(length, len(v)), count+1; len(v) != length || length == boxCorners {
				return false
			}
			for point := range slices.Chunk(v[4:], 2) {
				if (math.Abs(point[0]-v[0]) > v[2]/2+slack || math.Abs(point[1]-v[1]) > v[3]/2+slack) && point[0]+point[1] > 0 {
					return false
				}
			}
		}
	}
	return count > 1
}

// readYOLONames sets the classes' names by number, and reports whether boxes are followed by keypoints.
func (f *folder) readYOLONames() (keypoints bool) {
	var settings struct {
		Names     yaml.Node
		Keypoints []int `yaml:"kpt_shape"`
	}
	var list []string
	byNumber := map[int]string{}
	if path := f.nearby("data.y*ml", "dataset.y*ml", "*.yaml"); path != "" {
		content, err := text.Read(path, 1)
		if err = cmp.Or(err, yaml.Unmarshal(content, &settings)); err == nil && settings.Names.Decode(&list) != nil {
			err = settings.Names.Decode(&byNumber)
		}
		if err != nil {
			f.problem("%s: %w; list the classes under names", path, err)
		}
	}
	if len(list)+len(byNumber) == 0 {
		list = f.classNames("classes.txt", "*.names")
	}
	for number, name := range list {
		byNumber[number] = name
	}
	f.Numbered = map[string]string{}
	for number, name := range byNumber {
		f.Numbered[strconv.Itoa(number)], f.Others = className(name), append(f.Others, className(name))
	}
	slices.Sort(f.Others)
	return settings.Keypoints != nil
}

// hasVisibilities reports whether numbers are keypoints: each an x, a y, and 0, 1 or 2, and not all at an edge as a polygon's may be.
func hasVisibilities(numbers []float64) bool {
	for point := range slices.Chunk(numbers, 3) {
		if len(point) < 3 || point[2] != 0 && point[2] != 1 && point[2] != 2 {
			return false
		}
	}
	return slices.Contains(numbers, 2) || len(numbers) > 6
}

func (f *folder) parseYOLO(content []byte, keypoints bool) (shapes []Shape, err error) {
	for number, line := range splitLines(content) {
		var v []float64
		for _, field := range strings.Fields(line) {
			v = append(v, parseNumber(field))
		}
		if len(v) == 0 {
			continue
		}
		shape, id := Shape{Shares: true, Rings: [][]float64{v[1 : len(v)-1+len(v)%2]}}, strconv.FormatFloat(v[0], 'f', -1, 64)
		// One more number than a box or a polygon takes is a confidence.
		if len(v) == 5 || len(v) == 6 || len(v) > 6 && (keypoints || hasVisibilities(v[5:])) {
			shape.Rings, v = f.box(v[1]-v[3]/2, v[2]-v[4]/2, v[1]+v[3]/2, v[2]+v[4]/2), v[:5]
		}
		if shape.Class = f.Numbered[id]; len(f.Numbered) == 0 {
			shape.Class = id
		}
		switch _, notWhole := strconv.ParseUint(id, 10, 31); {
		case len(v) < 5 || notWhole != nil || !shape.sound():
			return nil, fmt.Errorf("line %d is not a class's number and then a box or a polygon; correct it", number+1)
		case slices.Max(v[1:]) > 1.5:
			return nil, fmt.Errorf("line %d seems to be in pixels; divide by the image's width and height", number+1)
		case shape.Class == "":
			return nil, fmt.Errorf("line %d has class %s, and only %d are named; add it to the list of classes", number+1, id, len(f.Numbered))
		}
		shapes = append(shapes, shape)
	}
	return shapes, nil
}
