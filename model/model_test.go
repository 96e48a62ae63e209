package model_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"log"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"percept-ga/dataset"
	"percept-ga/internal/scenes"
	"percept-ga/model"
	"percept-ga/raster"
)

// stored is a model in format 1, whose one filter is "red less green". It must open in every later version.
const stored = "testdata/classic-v1.json"

// storedLayered is a layered model in format 1, trained on the demo's scenes.
const storedLayered = "testdata/layered-v1.json"

// redSquare returns a black image with a red square a quarter of the way across it.
func redSquare(size int, red uint8) *raster.Image {
	picture := raster.New(size, size, 3)
	for y := size * 5 / 8; y < size*7/8; y++ {
		copy(picture.Row(0, y)[size/8:], slices.Repeat([]uint8{red}, size/4))
	}
	return picture
}

func Example() {
	m, err := model.Load(stored)
	if err != nil {
		log.Fatal(err)
	}
	maps, err := m.Predict(redSquare(128, 255), model.Options{})
	if err != nil {
		log.Fatal(err)
	}
	saliency := maps[0]
	fmt.Println("on the square:", saliency.Pix[96*saliency.Width+32] > raster.White/3, "and far from it:", saliency.Pix[127])
	// Output: on the square: true and far from it: 0
}

func ExamplePerceiver() {
	m, err := model.Load(stored)
	if err != nil {
		log.Fatal(err)
	}
	p := model.Perceiver{Model: m, Threshold: 0.3}
	still, err := p.Perceive(redSquare(128, 255))
	if err != nil {
		log.Fatal(err)
	}
	follow, _ := p.Follow()
	moving, err := follow(redSquare(128, 255), 0)
	fmt.Println(len(still.Targets), "target, with id", moving.Targets[0].ID, err)
	// Output: 1 target, with id 1 <nil>
}

func load(t *testing.T) *model.Model {
	m, err := model.Load(stored)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func peak(t *testing.T, m *model.Model, picture *raster.Image) (uint16, image.Point) {
	maps, err := m.Predict(picture, model.Options{})
	if err != nil || maps[0].Size() != picture.Size() {
		t.Fatalf("got %v, %v", maps, err)
	}
	at := slices.Index(maps[0].Pix, slices.Max(maps[0].Pix))
	return maps[0].Pix[at], image.Pt(at%picture.Width, at/picture.Width)
}

func TestClassicWorksRelativeToTheImageSize(t *testing.T) {
	m := load(t)
	usual, _ := peak(t, m, redSquare(128, 200))
	for _, size := range []int{32, 320} {
		value, at := peak(t, m, redSquare(size, 200))
		if ratio := float64(value) / float64(usual); ratio < 0.9 || ratio > 1.1 || !at.In(image.Rect(size/8, size*5/8, size*3/8, size*7/8)) {
			t.Errorf("at size %d the peak is %d at %v; at 128 it is %d", size, value, at, usual)
		}
	}
	if value, _ := peak(t, m, raster.New(2000, 8, 1)); value != 0 {
		t.Errorf("a thin black image has the peak %d", value)
	}
	if got, _ := m.Classic.WorkingSize(image.Pt(1000, 500), 2); got != image.Pt(250, 125) {
		t.Errorf("at scale 2 the working size is %v", got)
	}
}

func TestMaskMapsShareOneScaleAndFixationMapsDoNot(t *testing.T) {
	m := load(t)
	m.Classic.Banks[0].Peak /= 4
	var peaks []uint16
	for _, red := range []uint8{0, 30, 200, 255} {
		value, _ := peak(t, m, redSquare(128, red))
		peaks = append(peaks, value)
	}
	if peaks[0] != 0 || !slices.IsSorted(peaks) || peaks[2] == peaks[3] {
		t.Errorf("the peaks are %v", peaks)
	}
	m.Task = dataset.Fixations
	for _, red := range []uint8{0, 30} {
		if value, _ := peak(t, m, redSquare(128, red)); value != raster.White {
			t.Errorf("a fixation map's peak is %d", value)
		}
	}
}

func TestSaveWritesWhatLoadRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), model.FileName)
	if err := load(t).Save(path); err != nil {
		t.Fatal(err)
	}
	got, _ := os.ReadFile(path)
	if want, _ := os.ReadFile(stored); string(got) != string(want) {
		t.Errorf("got %s", got)
	}
}

func TestTheStoredLayeredModelStillFindsFruit(t *testing.T) {
	folder := t.TempDir()
	m, err := model.Load(storedLayered)
	if err := errors.Join(err, scenes.Draw(folder, scenes.Fruit, 100, 3), m.Save(folder+"/saved.json")); err != nil {
		t.Fatal(err)
	}
	set, _ := dataset.Open(folder)
	if e, err := m.Evaluate(set, model.EvalOptions{}); err != nil || e.Scores.Get("ap") < 0.99 {
		t.Errorf("got %v, %v", e.Scores, err)
	}
	got, _ := os.ReadFile(folder + "/saved.json")
	want, _ := os.ReadFile(storedLayered)
	if string(got) != string(want) {
		t.Error("saving changes the model")
	}
	for _, change := range [][2]string{{`"stride": 2`, `"stride": 1`}, {`"inputs": 16`, `"inputs": 3`}, {`"read_outs"`, `"other"`}, {`"layers"`, `"other"`}} {
		if _, err := model.Parse([]byte(strings.Replace(string(want), change[0], change[1], 1))); err == nil {
			t.Errorf("%s was accepted", change[1])
		}
	}
}

func TestUnsoundModelsAreRefused(t *testing.T) {
	content, _ := os.ReadFile(stored)
	for _, c := range [][3]string{
		{`"version": 1`, `"version": 99`, "upgrade"},
		{`"target"`, `"../up"`, "cannot be the name"},
		{`"channels": 3`, `"channels": 1`, "is not 64 genes"},
		{`"+0`, `"x0`, "gene 1"},
		{`"size": 64`, `"size": 2`, "its size"},
		{`"classic",`, `"magic",`, "holds nothing"},
		{`}`, ``, "not a sound model"},
	} {
		if _, err := model.Parse([]byte(strings.Replace(string(content), c[0], c[1], 1))); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: got %v, want %q", c[1], err, c[2])
		}
	}
}

// use returns how many targets a model finds round a red square, or for a table, which class it gives a row of nines.
func use(m *model.Model) (int, error) {
	if m.Method == model.MethodMargin {
		c := m.Table.Classifier
		decisions, err := c.Decide(mat.NewDense(1, c.Features(), slices.Repeat([]float64{9}, c.Features())), 1)
		if err != nil {
			return 0, err
		}
		return decisions[0].Class, nil
	}
	// A large zoom would make the work huge.
	if m.Classic != nil && m.Classic.Zoom > 2 || m.Layered != nil && m.Layered.Zoom > 2 || m.Cue != nil && m.Cue.Zoom > 2 {
		return 0, nil
	}
	seen, err := (&model.Perceiver{Model: m, Options: model.Options{Threads: 1, Scale: 1}, Threshold: 0.3}).Perceive(redSquare(128, 255))
	return len(seen.Targets), err
}

func TestEveryStoredModelOpensWhole(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*-v1.json")
	for _, path := range paths {
		m, err := model.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		var before, after any
		content, _ := os.ReadFile(path)
		again, _ := json.Marshal(m)
		if err := errors.Join(json.Unmarshal(content, &before), json.Unmarshal(again, &after)); err != nil || !reflect.DeepEqual(before, after) {
			t.Errorf("%s loses something on the way: %v", path, err)
		}
		if found, err := use(m); err != nil || found != 1 && m.Method != model.MethodTexture && m.Method != model.MethodLayered && m.Method != model.MethodSparse {
			t.Errorf("%s gives %d, %v", path, found, err)
		}
	}
	if len(paths) != 7 {
		t.Errorf("there are %d stored models, want one for each method", len(paths))
	}
}

func FuzzParse(f *testing.F) {
	paths, _ := filepath.Glob("testdata/*.json")
	for _, path := range paths {
		content, _ := os.ReadFile(path)
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		m, err := model.Parse(content)
		if err != nil {
			return
		}
		// A model that is taken as sound may refuse a picture, with a remedy, and must not panic.
		if _, err := use(m); err != nil && !strings.Contains(err.Error(), "--scale") {
			t.Errorf("%s: %v", content, err)
		}
	})
}

// On a video, itti-koch sees what changes.
func ExampleModel_Watch() {
	next, still := model.BuiltIn(model.MethodIttiKoch).Watch(model.Options{}), raster.New(128, 128, 3)
	for _, frame := range []*raster.Image{redSquare(128, 255), still, still} {
		grids, err := next(frame)
		fmt.Println(grids[0].At(image.Pt(32, 96)) > 0.3, err)
	}
	// Output:
	// true <nil>
	// true <nil>
	// false <nil>
}
