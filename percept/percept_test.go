package percept

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"percept-ga/dataset"
	"percept-ga/raster"
)

// mapOf returns a map of 100×60 cells, each 2 pixels wide.
func mapOf(inside func(x, y float64) bool) raster.Grid {
	g := raster.NewGrid(100, 60).Spanning(mapSize, mapSize, 2)
	for i := range g.Values {
		if inside(float64(i%100)*2+0.5, float64(i/100)*2+0.5) {
			g.Values[i] = 0.9
		}
	}
	return g
}

var mapSize = image.Pt(200, 120)

func touchingDiscs(x, y float64) bool {
	return math.Hypot(x-60, y-50) < 20 || math.Hypot(x-94, y-50) < 18
}

func ExampleCut_Targets() {
	for _, t := range (Cut{Level: 0.5, Threshold: 0.5}).Targets("apple", mapOf(touchingDiscs), mapSize) {
		fmt.Printf("%s at %.0f, %.0f\n", t.Label, t.X, t.Y)
	}
	// Output:
	// apple at 60, 50
	// apple at 95, 50
}

func TestABarIsOneTargetWithItsPose(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		angle, width := rapid.Float64Range(-88, 88).Draw(t, "angle"), rapid.Float64Range(14, 30).Draw(t, "width")
		sin, cos := math.Sincos(angle * math.Pi / 180)
		// Its edge is sharp, as in a mask, or soft, as in a map.
		g, softness := mapOf(touchingDiscs), rapid.SampledFrom([]float64{1e-9, 1.5}).Draw(t, "softness")
		for i := range g.Values {
			x, y := float64(i%100)*2+0.5-100, float64(i/100)*2+0.5-60
			g.Values[i] = float32(0.9 / (1 + math.Exp(max(math.Abs(x*cos+y*sin)-50, math.Abs(y*cos-x*sin)-width/2)/softness)))
		}
		got := Cut{0.45, 0.5}.Targets("bar", g, mapSize)
		if len(got) != 1 || math.Hypot(got[0].X-100, got[0].Y-60) > 3.5 || math.Abs(got[0].Angle-angle) > 2 || math.Abs(got[0].Width-100) > 3 || math.Abs(got[0].Height-width) > 3 {
			t.Fatalf("got %d targets: %+v", len(got), got)
		}
	})
}

func TestALowThresholdOnlyAddsTargets(t *testing.T) {
	g := mapOf(func(x, y float64) bool { return math.Hypot(x-60, y-50) < 20 })
	g.Blur(2)
	g.Values[90] = 0.2
	usual, more := Cut{0.5, 0.5}.Targets("", g, mapSize), Cut{0.5, 0.1}.Targets("", g, mapSize)
	if len(usual) != 1 || len(more) != 2 || more[0].BBox != usual[0].BBox {
		t.Errorf("got %+v, and then %+v", usual, more)
	}
}

func TestOutlinesEncloseTheirCells(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cells := rapid.SliceOfN(rapid.Bool(), 36, 36).Draw(t, "cells")
		inside, enclosed, count := func(p image.Point) bool { return cells[p.Y/8*6+p.X/8] }, 0.0, 0.0
		for _, loop := range trace(image.Rect(0, 0, 48, 48), inside, 0.1) {
			enclosed += area(loop)
		}
		for _, filled := range cells {
			count += map[bool]float64{true: 64}[filled]
		}
		if math.Abs(enclosed-count) > 0.08*count {
			t.Fatalf("the loops enclose %v, want %v", enclosed, count)
		}
	})
}

func TestABoxIsClaimedOnce(t *testing.T) {
	mask := dataset.Mask{Image: raster.New(200, 120, 1)}
	for i := range mask.Pix {
		if touchingDiscs(float64(i%200), float64(i/200)) {
			mask.Pix[i] = dataset.Target
		} else if i/200 > 100 {
			mask.Pix[i] = dataset.Ignored
		}
	}
	truth := NewTruth(mask)
	got := truth.Judge([]Target{{X: 60, Y: 50}, {X: 50, Y: 45}, {X: 150, Y: 50}, {X: 5, Y: 110}, {X: 100, Y: 60}})
	if want := []Verdict{{0, true}, {0, false}, {0, false}, {0, true}}; len(truth.Boxes) != 2 || !slices.Equal(got, want) {
		t.Errorf("got %v in %v, want %v", got, truth.Boxes, want)
	}
}

func TestTheThresholdFallsBetweenRightAndWrong(t *testing.T) {
	if threshold, f1 := bestThreshold([]Verdict{{0.3, false}, {0.9, true}, {0.7, true}}, 2); threshold != 0.5 || f1 != 1 {
		t.Errorf("got %v with an F1 of %v", threshold, f1)
	}
}

func TestIdsFollowTargetsThatCrossAndHide(t *testing.T) {
	var tracker Tracker
	for frame := range 200 {
		x := 6 * float64(frame)
		targets, want := []Target{{Label: "a", X: 120 - x, Width: 10}, {Label: "a", X: x, Y: 2, Width: 10}, {Label: "b", X: 60, Width: 10}}, []int{1, 2, 3}
		switch {
		case frame > 20 && frame < 28:
			targets, want = targets[1:], want[1:]
		case frame >= 40 && frame < 100:
			targets, want = targets[:2], want[:2]
		case frame >= 100:
			want[2] = 4
		}
		tracker.Follow(targets)
		if !slices.EqualFunc(targets, want, func(t Target, id int) bool { return t.ID == id }) || len(tracker.tracks) > 3 {
			t.Fatalf("frame %d: got %+v, want the ids %v", frame, targets, want)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	const name = `=<script>"&,`
	p := Percept{Image: name, Width: 200, Height: 120, Targets: Cut{0.5, 0.5}.Targets(name, mapOf(touchingDiscs), mapSize)}
	var cartoon struct {
		Title string   `xml:"title"`
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal(p.Cartoon(nil), &cartoon); err != nil || cartoon.Title != name || !slices.Equal(cartoon.Texts, []string{name, name}) {
		t.Errorf("the cartoon has %+v, %v", cartoon, err)
	}
	table := bytes.NewBufferString(CSVHeader)
	err := p.WriteCSV(table)
	if rows, _ := csv.NewReader(strings.NewReader(table.String())).ReadAll(); err != nil || len(rows) != 3 || rows[1][0] != "'"+name || rows[1][4] != "'"+name {
		t.Errorf("the table is %s, %v", table, err)
	}
}

func TestATargetsBoxStaysWithinItsImage(t *testing.T) {
	mask := dataset.Mask{Image: &raster.Image{Width: 203, Height: 101, Channels: 1, Pix: slices.Repeat([]uint8{dataset.Target}, 203*101)}}
	clear(mask.Pix[:30])
	if boxes := NewTruth(mask).Boxes; len(boxes) != 1 || boxes[0] != [4]float64{0, 0, 203, 101} {
		t.Errorf("got %v", boxes)
	}
}
