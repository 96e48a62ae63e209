package dataset

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// makeFolder makes a data folder of files with the given contents.
func makeFolder(t *testing.T, files map[string]string) string {
	root := t.TempDir()
	for name, content := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func mustOpen(t *testing.T, files map[string]string) *Set {
	t.Helper()
	set, err := Open(makeFolder(t, files))
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func TestMasksOfEveryKindGiveTheSameLabels(t *testing.T) {
	box := image.Rect(0, 0, 2, 1)
	black, white, unseen := color.Gray{}, color.Gray{Y: 255}, color.NRGBA{255, 255, 255, 0}
	voc := slices.Repeat(color.Palette{black}, 256)
	voc[255] = vocVoid
	for name, c := range map[string]struct {
		mask image.Image
		want Label
	}{
		"0 and 255":              {&image.Gray{Pix: []uint8{0, 255}, Stride: 2, Rect: box}, Target},
		"0 and 1":                {&image.Gray{Pix: []uint8{0, 1}, Stride: 2, Rect: box}, Target},
		"16-bit 0 and 1":         {&image.Gray16{Pix: []uint8{0, 0, 0, 1}, Stride: 4, Rect: box}, Target},
		"darkest blue":           {&image.NRGBA{Pix: []uint8{0, 0, 0, 255, 0, 0, 1, 255}, Stride: 8, Rect: box}, Target},
		"white on transparent":   {&image.NRGBA{Pix: []uint8{255, 255, 255, 0, 255, 255, 255, 255}, Stride: 8, Rect: box}, Target},
		"black on transparent":   {&image.NRGBA{Pix: []uint8{0, 0, 0, 0, 0, 0, 0, 255}, Stride: 8, Rect: box}, Target},
		"palette of blacks":      {&image.Paletted{Pix: []uint8{0, 1}, Stride: 2, Rect: box, Palette: color.Palette{black, black}}, Target},
		"palette, black second":  {&image.Paletted{Pix: []uint8{1, 0}, Stride: 2, Rect: box, Palette: color.Palette{white, black}}, Target},
		"palette, black twice":   {&image.Paletted{Pix: []uint8{2, 1}, Stride: 2, Rect: box, Palette: color.Palette{black, white, black}}, Target},
		"palette, white second":  {&image.Paletted{Pix: []uint8{1, 0}, Stride: 2, Rect: box, Palette: color.Palette{color.NRGBA{255, 0, 0, 255}, white}}, Target},
		"palette, transparent":   {&image.Paletted{Pix: []uint8{1, 0}, Stride: 2, Rect: box, Palette: color.Palette{white, unseen}}, Target},
		"palette, VOC's ignored": {&image.Paletted{Pix: []uint8{0, 255}, Stride: 2, Rect: box, Palette: voc}, Ignored},
	} {
		var encoded bytes.Buffer
		if err := png.Encode(&encoded, c.mask); err != nil {
			t.Fatal(err)
		}
		set := mustOpen(t, map[string]string{"images/a.jpg": "", "masks/a.png": encoded.String()})
		mask, err := set.Samples[0].ReadMask(0, box.Size())
		if err != nil || !slices.Equal(mask.Pix, []Label{Background, c.want}) {
			t.Errorf("%s: got %v, %v", name, mask.Image, err)
		}
	}
}

func TestLevelsGiveAwayIgnoredPixelsAndSoftEdges(t *testing.T) {
	for name, c := range map[string][2][]uint8{
		"classes and void": {{0, 1, 2, 255}, {0, 1, 1, 2}},
		"two grays":        {{0, 128, 255}, {0, 1, 1}},
		"once a JPEG":      {{0, 1, 2, 5, 9, 127, 128, 246, 250, 254, 255}, {0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1}},
		"spread objects":   {{0, 21, 21, 21, 42, 42, 42, 63, 63, 63, 84, 84, 84, 105, 105, 105, 126, 126, 126, 147, 147, 147, 168, 168, 168, 189, 189, 189, 210, 210, 210}, append([]uint8{0}, slices.Repeat([]uint8{1}, 30)...)},
		"numbered objects": {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, {0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}},
	} {
		// Rows are padded, as a JPEG's are.
		rows := slices.Repeat(slices.Concat(c[0], []uint8{77}), 6)
		coded := encode(&image.Gray{Pix: rows, Stride: len(c[0]) + 1, Rect: image.Rect(0, 0, len(c[0]), 6)})
		if got := coded.apply(coded.labels(Layer{})); !slices.Equal(got.Pix, slices.Repeat(c[1], 6)) {
			t.Errorf("%s: got %v", name, got.Pix)
		}
	}
}

func TestOpenPairsNamesAndPassesOverStrays(t *testing.T) {
	set := mustOpen(t, map[string]string{
		"Images/Cafe\u0301.JPG": "", "Images/day 2/a.b.png": "", "Images/._x.jpg": "", "Images/Thumbs.db": "",
		"masks/café.PNG": "", "masks/day 2/a.b.png": "", "masks/spare.png": "", "fixations.csv": "",
	})
	if set.Task != Masks || len(set.Samples) != 2 || set.Samples[1].Name != "day 2/a.b" || len(set.Notes) != 1 {
		t.Errorf("got %+v", set)
	}
}

func TestClassesAreFoldersOfMasks(t *testing.T) {
	set := mustOpen(t, map[string]string{"images/a.jpg": "", "masks/crop/a.png": "", "masks/weed/a.png": ""})
	weeds, err := set.WithClasses([]string{"Weed"})
	if err != nil || !slices.Equal(set.Classes, []string{"crop", "weed"}) || !slices.Equal(weeds.Samples[0].Masks, set.Samples[0].Masks[1:]) {
		t.Errorf("got %+v, %+v, %v", set, weeds, err)
	}
	if _, err := set.WithClasses([]string{"tree"}); err == nil {
		t.Error("an unknown class was accepted")
	}
}

func TestFixationsAsPeopleSaveThem(t *testing.T) {
	const clean = "image,subject,x,y\na.jpg,s1,1.5,2\na.jpg,s2,1030,4.25\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	want := []Fixation{{1.5, 2, "s1"}, {1030, 4.25, "s2"}}
	for name, content := range map[string]string{
		"clean":            clean,
		"BOM and CRLF":     "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"old Mac":          strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16 with tabs": utf16,
		"German":           "Image;Subject;X;Y\na.jpg;s1;1,5;2\na.jpg;s2;1.030;4,25\n",
		"title and gaps":   "Study \"A\", 2004\n\n y , x ,image,subject,,\n2,1.5,A.JPG,s1,,\n,,,\n4.25,\"1,030\",C:\\stimuli\\a.jpg,s2\n",
		"a bare quote":     "image,subject,x,y,screen\na,s1,1.5,2,24\" wide\na,s2,1030,4.25,\n",
		"two files joined": "image,subject,x,y\na,s1,1.5,2\na,s1,NA,\nimage,subject,x,y\na,s2,1030,4.25",
	} {
		set := mustOpen(t, map[string]string{"images/a.jpg": "", "images/unseen.jpg": "", "fixations.csv": content})
		if len(set.Samples) != 1 || !reflect.DeepEqual(set.Samples[0].Fixations, want) || !strings.Contains(strings.Join(set.Notes, ""), "unseen") {
			t.Errorf("%s: got %+v", name, set)
		}
	}
}

func TestBadFoldersNameTheCause(t *testing.T) {
	fixations := func(content string) map[string]string {
		return map[string]string{"images/1/a.jpg": "", "images/2/a.jpg": "", "fixations.csv": content}
	}
	for want, files := range map[string]map[string]string{
		"holds no images":                  {"images/notes.txt": ""},
		"has no labels":                    {"images/a.jpg": ""},
		"b.jpg has no mask":                {"images/a.jpg": "", "images/b.jpg": "", "masks/a.png": ""},
		"would share their labels":         {"images/a.jpg": "", "images/a.png": "", "masks/a.png": ""},
		"no row names the columns":         fixations("1/a,1,2\n"),
		"line 1: two columns":              fixations("image,x,x,y\n"),
		`line 3: y is "up"`:                fixations("image,x,y\n1/a,1,2\n1/a,1,up\n"),
		"line 2 has 5 cells":               fixations("image,x,y\n1/a,1,5,2,5\n"),
		"line 2 names no image":            fixations("image,x,y\n,1,2\n"),
		`line 2: "a" may be`:               fixations("image,x,y\na,1,2\n"),
		"may be a decimal or thousands":    fixations("image;x;y\n1/a;1,030;2\n"),
		"both masks of":                    {"images/a.jpg": "", "masks/a.tif": "", "masks/a_mask.png": ""},
		"a.json: line 2: invalid":          {"a.jpg": "", "a.json": "{\"shapes\":\n[}"},
		"do not add up":                    {"a.jpg": "", "c.json": coco(`"segmentation":{"size":[2,2],"counts":[1,2]}`)},
		"annotation 1: its polygon or box": {"a.jpg": "", "c.json": coco(`"bbox":[null,1,2,2]`)},
		"seems to hold boxes":              {"a.jpg": "", "b.csv": "image,label,x,y,width,height\na,cat,5,5,5,5\n"},
		"with edf2asc":                     {"a.jpg": "", "s.EDF": ""},
		"kpt_shape":                        {"a.jpg": "", "a.txt": strings.Repeat("0 .5 .5 .2 .2 .45 .5 .5 .55 .55 .5\n", 2)},
		"both label":                       {"a.jpg": "", "c.json": coco(`"bbox":[1,1,2,2]`), "d.json": coco(`"bbox":[1,1,2,2]`)},
		"line 2 seems to be in pixels":     {"a.jpg": "", "a.txt": "0 .5 .5 .1 .1\n0 50 50 10 10"},
		"only 1 are named":                 {"a.jpg": "", "a.txt": "1 .5 .5 .1 .1", "classes.txt": "cat"},
		"object 1 lacks a bndbox":          {"a.jpg": "", "a.xml": "<annotation><object><name>x</name></object></annotation>"},
		"nothing links it":                 {"a.jpg": "", "s.asc": "MSG 1 TRIALID 1\nEFIX L 1 9 8 5 5 9\n"},
		"give --placement":                 {"a.jpg": "", "report.txt": "image\tCURRENT_FIX_X\tCURRENT_FIX_Y\na\t5\t5\n"},
		"lists all 2 problems":             {"images/a.jpg": "", "images/b.jpg": "", "masks/c.png": ""},
		"look like shares":                 fixations("image,x,y\n1/a,0.5,0.25\n1/a,0.1,1.02\n"),
		"both name":                        fixations("image,x,y\nin/1/a,5,2\nout/1/a,1,2\n"),
		"line 2 opens a quote":             fixations("image,x,y,note\n1/a,5,2,\"oh\n1/a,1,2,\n"),
		"no line has":                      fixations("image,x,y\nb,1,2\n"),
	} {
		root := makeFolder(t, files)
		if _, err := Open(root); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), root) {
			t.Errorf("got %v, want the path and %q", err, want)
		}
	}
}
