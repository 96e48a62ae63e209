package dataset

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
)

var testSize = image.Pt(10, 8)

// pngOf returns a picture of testSize whose rows are letters: each is the color of that place in the palette, from a.
func pngOf(palette color.Palette, paletted bool, rows ...string) string {
	indexed, full := image.NewPaletted(image.Rectangle{Max: testSize}, palette), image.NewNRGBA(image.Rectangle{Max: testSize})
	for i := range indexed.Pix {
		if x, y := i%testSize.X, i/testSize.X; y < len(rows) && x < len(rows[y]) {
			indexed.Pix[i] = rows[y][x] - 'a'
		}
		full.Set(i%testSize.X, i/testSize.X, palette[indexed.Pix[i]])
	}
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, map[bool]image.Image{true: indexed, false: full}[paletted])
	return encoded.String()
}

var (
	colors  = color.Palette{color.Black, color.NRGBA{200, 0, 0, 255}, color.NRGBA{0, 128, 0, 255}}
	blank   = pngOf(colors, false)
	boxRows = []string{"", "aabbbb", "aabbbb", "aabbbb"}
	boxMask = pngOf(colors, false, boxRows...)
)

func coco(annotations ...string) string {
	return `{"images":[{"id":"7","file_name":"C:\\x\\a.jpg","width":10,"height":8}],"categories":[{"id":3,"name":"Cat"}],"annotations":[{"image_id":7,"category_id":3,` +
		strings.Join(annotations, `},{"image_id":7,"category_id":3,`) + "}]}"
}

func labelme(shapes string) string {
	return `{"imagePath":"gone.jpg","imageData":null,"shapes":[` + shapes + "]}"
}

// drawn returns each class's mask as text: the rows that have anything, without the background at their ends.
func drawn(t *testing.T, o Options, files map[string]string) (text string) {
	set, err := o.Open(makeFolder(t, files))
	if err != nil {
		return err.Error()
	}
	for _, sample := range set.Samples {
		for class, name := range set.Classes {
			mask, err := sample.ReadMask(class, testSize)
			if err != nil {
				return err.Error()
			}
			text += fmt.Sprintf(" %s/%s:", sample.Name, name)
			for y := range mask.Height {
				if row := strings.TrimRight(strings.NewReplacer("\x00", ".", "\x01", "#", "\x02", "?").Replace(string(mask.Row(0, y))), "."); row != "" {
					text += fmt.Sprint(y, row)
				}
			}
		}
	}
	return text
}

const theBox = "1..####2..####3..####"

// boxFiles is one box in every form of annotation.
var boxFiles = map[string]map[string]string{
	"COCO box":     {"annotations/instances.json": coco(`"bbox":["2",1,4,3.0],"segmentation":[]`), "annotations/captions.json": coco(`"caption":"x"`)},
	"COCO polygon": {"c.JSON": "\ufeff" + coco(`"bbox":[0,0,9,9],"segmentation":[[2,1,6,1,6,4,2,4]]`)},
	"COCO runs":    {"c.json": coco(`"segmentation":{"size":[8,10],"counts":[17,3,5,3,5,3,5,3,36]}`)},
	"COCO string":  {"c.json": coco(`"segmentation":{"size":[8,10],"counts":"a03500000o0"}`)},
	"labelme":      {"a.json": labelme(`{"label":"Cat","shape_type":"rectangle","points":[[6,4],[2,1]]},{"label":"x","shape_type":"point","points":[[1,1]]}`)},
	"labelme mask": {"a.json": labelme(`{"label":"Cat","shape_type":"mask","points":[[1,1],[9,9]],"mask":"` +
		base64.StdEncoding.EncodeToString([]byte(pngOf(colors, true, "abbbb", "abbbb", "abbbb"))) + `"}`)},
	"VOC": {"Annotations/a.xml": `<?xml version="1.0" encoding="windows-1252"?><annotation><size><width>10</width><height>8</height></size>
		<object><name> Cat </name><bndbox><xmin>3</xmin><ymin>2</ymin><xmax>6</xmax><ymax>4</ymax></bndbox></object></annotation>`},
	"YOLO box":        {"labels/a.txt": "1 0.4 0.3125 0.4 0.375\r\n\r\n", "data.yaml": "names:\n  0: dog\n  1: Cat\n"},
	"YOLO polygon":    {"labels/a.txt": "0 .2 .125 .6 .125 .6 .5 .2 .5", "classes.txt": "Cat\n"},
	"COCO turned box": {"c.json": coco(`"bbox":[2.5,0.5,3,4],"attributes":{"rotation":90}`)},
	"YOLO pose":       {"labels/a.txt": "0 0.4 0.3125 0.4 0.375 .3 .3 2 .4 .3 1", "classes.txt": "Cat"},
	"Roboflow":        {"masks/a_mask.png": pngOf(colors, true, boxRows...), "_classes.csv": "Pixel Value, Class\n0, background\n1, Cat\n"},
	"a class folder":  {"masks/Cat/a.jpg.png": boxMask},
	"named values":    {"SegmentationClass/a.png": pngOf(colors, true, boxRows...), "class_names.txt": "_background_\nCat\ndog\n"},
	"named colors":    {"SegmentationClass/a.png": boxMask, "labelmap.txt": "# label:color\nbackground:0,0,0::\ndog:0,128,0::\nCat:200,0,0::\n"},
}

func TestEveryFormGivesTheSameMask(t *testing.T) {
	for name, files := range boxFiles {
		files = maps.Clone(files)
		files["images/a.jpg"] = blank
		if got := drawn(t, Options{}, files); got != " a/Cat:"+theBox {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestLayoutsAndSettings(t *testing.T) {
	const yolo, box = "0 0.4 0.3125 0.4 0.375", `"shape_type":"rectangle","points"`
	two := map[string]string{"images/a.jpg": "", "masks/a.png": pngOf(colors, false, "bbc")}
	split := map[string]string{"images/train/a.jpg": "", "labels/train/a.txt": yolo, "images/val/b.jpg": "", "labels/val/b.txt": yolo}
	some := map[string]string{"a.jpg": "", "b.jpg": "", "a.json": labelme(`{"label":"c",` + box + `:[[2,1],[6,4]]}`)}
	for name, c := range map[string]struct {
		Options
		files map[string]string
		want  string
	}{
		"a suffix":                 {Options{}, map[string]string{"a.jpg": "", "a_mask.png": boxMask}, " a/target:" + theBox},
		"a prefix, in named parts": {Options{}, map[string]string{"train_images/a.jpg": "", "train_masks/mask_a.png": boxMask}, " train/a/target:" + theBox},
		"red on white":             {Options{Invert: true}, map[string]string{"images/a.jpg": "", "masks/a.png": pngOf(color.Palette{color.White, colors[1]}, false, "ab")}, " a/target:0.#"},
		"any color":                {Options{}, two, " a/target:0###"},
		"picked colors":            {Options{Classes: []string{"green", "#c80000"}}, two, " a/green:0..# a/#c80000:0##"},
		"a picked index":           {Options{Classes: []string{"2"}}, map[string]string{"img/a.jpg": "", "gt/a.png": pngOf(colors, true, "bbc")}, " a/2:0..#"},
		"inverted":                 {Options{Invert: true}, map[string]string{"images/a.jpg": "", "masks/a.png": pngOf(color.Palette{color.White, color.Black}, false, "ab")}, " a/target:0.#"},
		"a chosen folder":          {Options{Labels: "mine"}, map[string]string{"images/a.jpg": "", "masks/a.png": blank, "mine/a.png": boxMask}, " a/target:" + theBox},
		"a chosen kind":            {Options{Labels: "yolo"}, map[string]string{"images/a.jpg": "", "masks/a.png": blank, "labels/a.txt": yolo}, " a/target:" + theBox},
		"train only":               {Options{}, split, " train/a/target:" + theBox},
		"val to score":             {Options{}.ForScoring(), split, " val/b/target:" + theBox},
		"unlabelled":               {Options{}, some, " a/c:" + theBox},
		"as background":            {Options{Unlabelled: "background"}, some, " a/c:" + theBox + " b/c:"},
		"YOLO's background":        {Options{}, map[string]string{"a.jpg": "", "b.jpg": "", "a.txt": yolo}, " a/target:" + theBox + " b/target:"},
		"a crowd":                  {Options{}, map[string]string{"a.jpg": "", "c.json": coco(`"bbox":[0,0,1,1]`, `"iscrowd":1,"bbox":[0,0,3,1]`)}, " a/Cat:0#??"},
		"ignored":                  {Options{}, map[string]string{"a.jpg": "", "a.json": labelme(`{"label":"__ignore__",` + box + `:[[1,0],[3,1]]},{"label":"../c",` + box + `:[[0,0],[2,1]]}`)}, " a/..-c:0#??"},
		"a labelled part":          {Options{}, map[string]string{"a.jpg": "", "a.json": labelme(`{"label":"__labelled__",` + box + `:[[0,0],[10,7]]},{"label":"c",` + box + `:[[0,0],[1,1]]}`)}, " a/c:0#7??????????"},
		"a part's mask":            {Options{}, map[string]string{"images/a.jpg": "", "masks/a.png": boxMask, "labelled/a.png": pngOf(color.Palette{color.White, color.Black}, false, "b")}, " a/target:0?" + theBox},
		"an embedded image":        {Options{}, map[string]string{"a.json": strings.Replace(some["a.json"], "null", `"`+base64.StdEncoding.EncodeToString([]byte(blank))+`"`, 1)}, " a/c:" + theBox},
		"our own output":           {Options{}, map[string]string{"a.jpg": "", "a.txt": yolo, "seen.json": `{"info":{"description":"model-labelled by percept-ga"},` + coco(`"bbox":[0,0,1,1]`)[1:]}, " a/target:" + theBox},
	} {
		if got := drawn(t, c.Options, c.files); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
	turned := map[string]string{"a.jpg": "", "c.json": strings.Replace(coco(`"bbox":[0,0,1,1]`), `"width":10,"height":8`, `"width":8,"height":10`, 1)}
	if got := drawn(t, Options{}, turned); !strings.Contains(got, "is for an image of 8×10") {
		t.Errorf("labels of a turned image give %s", got)
	}
}

// gazeFiles is a look at (2, 3) and one at (7, 5) in every form. On a screen of 30×20, the image's corner is at (10, 6).
var gazeFiles = map[string]struct {
	Options
	files map[string]string
}{
	"other names":          {files: map[string]string{"data/s.tsv": "Stimulus\tFix X\tFix_Y\teye\na\t2\t3\tLeft\na\t9\t9\tRight\na\t7\t5\tLeft\n"}},
	"events, and a copy":   {files: map[string]string{"s.csv": "image,event,x,y\na,fixation,2,3\na,saccade,4,4\na,Fixation,7,5\n", "s.tsv": "image\tx\ty\na\t2\t3\n"}},
	"IMGLOAD, and a blank": {files: map[string]string{"s.asc": "START 1\nMSG 2 !V IMGLOAD TOP_LEFT a.png 10 6\n" + looks + "MSG 15 !V CLEAR 0 0 0\nEFIX L 21 29 8 12 12 9\n"}},
	"from 1":               {Options{Origin: "one"}, map[string]string{"fixations.csv": "image,x,y\na,3,4\na,8,6\n"}},
	"from below":           {Options{Origin: "bottom-left"}, map[string]string{"fixations.csv": "image,x,y\na,2,4\na,7,2\n"}},
	"shares":               {Options{Origin: "shares"}, map[string]string{"fixations.csv": "image,x,y\na,0.25,0.4375\na,0.75,0.6875\n"}},
	"PsychoPy":             {Options{Origin: "center", Screen: "30x20"}, map[string]string{"fixations.csv": "image,x,y\na,-2.5,0.5\na,2.5,-1.5\n"}},
	"fitted":               {Options{Placement: "fit", Screen: "40x24"}, map[string]string{"fixations.csv": "image,x,y\na,12,10\na,27,16\n"}},
	"Tobii Studio": {files: map[string]string{"Rec 1.tsv": "FixationIndex\tStimuliName\tMediaWidth\tMediaHeight\tMappedFixationPointX\tMappedFixationPointY\tGazePointX\tGazePointY\t\r\n" +
		"0\tNo media\t30\t24\t1\t1\r\n\t\t\r\n1\ta.png\t30\t24\t7\t10\t1,5\t2\r\n1\ta.png\t30\t24\t7\t10\r\n2\ta.png\t30\t24\t22\t16\r\n"}},
	"Tobii Pro Lab": {files: map[string]string{"x.tsv": "Presented Media name\tPresented Media position X (DACSpx)\tPresented Media position Y (DACSpx)\tEye movement type\tEye movement type index\tFixation point X\tFixation point Y\n" +
		"a.png\t10\t6\tFixation\t1\t12\t9\na.png\t10\t6\tSaccade\t1\na.png\t10\t6\tFixation\t1\t12\t9\na.png\t10\t6\tFixation\t2\t17\t11\n"}},
	"points": {files: map[string]string{"a_fixPts.png": pngOf(colors, false, "", "", "", "aab", "", "aaaaaaab")}},
	"IMGLOAD, with both eyes and a look before it": {files: map[string]string{"s.asc": screen + "MSG 1 TRIALID 1\nEFIX L 1 4 3 15 10 9\nMSG 9 4 !V IMGLOAD CENTER ..\\my pics\\a.png 15 10\n" +
		"EFIX L 5 8 3 12.0 9.0 9\nEFIX R 5 8 3 1 1 9\n12\t1.0\t2.0\nEFIX L 9 20 3 17 11 9\n"}},
	"IMGLOAD, filling":  {files: map[string]string{"s.asc": "MSG 0 GAZE_COORDS 0.00 0.00 29.00 23.00\nSTART 1 LEFT\nEFIX R 1 2 1 7 10 9\nEFIX R 3 4 1 22 16 9\nEND 5\nMSG 6 !V IMGLOAD FILL a.png\n"}},
	"IMGLOAD, ahead":    {files: map[string]string{"s.asc": "MSG 0 !V IMGLOAD TOP_LEFT a.png 10 6\nMSG 1 TRIALID 1\n" + looks + "END 30\nMSG 31 !V IMGLOAD TOP_LEFT b.png 0 0\nMSG 32 TRIALID 2\nEFIX L 33 39 6 1 1 9\n"}},
	"a trial variable":  {Options{Placement: "centered"}, map[string]string{"s.asc": screen + "MSG 1 TRIALID 1\n" + looks + "MSG 30 !V TRIAL_VAR trial b\nMSG 30 !V TRIAL_VAR scene a.png\n"}},
	"a table of trials": {Options{Placement: "10,6"}, map[string]string{"s.asc": "MSG 1 TRIALID 4\n" + looks, "trials.csv": "Subject;Trial;Image\nr;4;b\ns;4;a\n"}},
}

const screen, looks = "MSG 0 DISPLAY_COORDS 0 0 29 19\n", "EFIX L 5 8 3 12 9 9\nEFIX L 9 20 3 17 11 9\n"

func TestEveryFormGivesTheSameFixations(t *testing.T) {
	for name, c := range gazeFiles {
		files := maps.Clone(c.files)
		files["a.png"], files["b.png"] = blank, blank
		set, err := c.Open(makeFolder(t, files))
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		var got [][2]float64
		for _, f := range set.Samples[0].Fixations {
			got = append(got, [2]float64{f.X, f.Y})
		}
		if want := [][2]float64{{2, 3}, {7, 5}}; set.Task != Fixations || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

// fuzzFiles feeds one parser, starting from the tests' files with its endings, and draws or checks whatever it accepts.
func fuzzFiles(f *testing.F, parse func(*folder, []byte) error, endings ...string) {
	forms := slices.Collect(maps.Values(boxFiles))
	for _, c := range gazeFiles {
		forms = append(forms, c.files)
	}
	for _, files := range forms {
		for name, content := range files {
			if (file{below: name}).is(endings...) {
				f.Add([]byte(content))
			}
		}
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		into := &folder{Set: &Set{}, byKey: map[string]int{}, labelled: map[int]bool{}}
		into.sort([]string{"images/a.png"})
		if parse(into, content) != nil {
			return
		}
		for _, shape := range into.Samples[0].Shapes {
			if shape.Window.Dx()*shape.Window.Dy() < 1e6 && slices.Max(draw([]Shape{shape}, shape.Class, testSize).Pix) > Ignored {
				t.Errorf("%+v draws no label", shape)
			}
		}
		if slices.ContainsFunc(into.Samples[0].FixationsOn(testSize), func(f Fixation) bool { return math.IsNaN(f.X + f.Y) }) {
			t.Errorf("read %+v", into.Samples[0].Fixations)
		}
	})
}

func sizedGaze(f *folder) *gaze {
	g := newGaze(f)
	g.sizes[0] = testSize
	return g
}

func FuzzCOCO(f *testing.F) {
	fuzzFiles(f, func(into *folder, content []byte) error { _, err := into.parseCOCO(file{}, content); return err }, ".json")
}

func FuzzLabelme(f *testing.F) {
	fuzzFiles(f, func(into *folder, content []byte) (err error) {
		_, into.Samples[0].Shapes, err = into.parseLabelme(content)
		return err
	}, ".json")
}

func FuzzVOC(f *testing.F) {
	fuzzFiles(f, func(into *folder, content []byte) (err error) {
		_, into.Samples[0].Shapes, err = into.parseVOC(content)
		return err
	}, ".xml")
}

func FuzzYOLO(f *testing.F) {
	fuzzFiles(f, func(into *folder, content []byte) (err error) {
		into.Samples[0].Shapes, err = into.parseYOLO(content, len(content)%2 == 0)
		return err
	}, ".txt")
}

func FuzzFixations(f *testing.F) {
	fuzzFiles(f, func(into *folder, content []byte) error { return sizedGaze(into).parseTable(file{}, content) }, ".csv", ".tsv")
}

func FuzzEyeLink(f *testing.F) {
	fuzzFiles(f, func(into *folder, content []byte) error {
		trials, err := parseASC(bytes.NewReader(content))
		for i := 0; err == nil && i < len(trials); i++ {
			err = sizedGaze(into).addTrial(trials[i], file{})
		}
		return err
	}, ".asc")
}
