package main

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"math"
	"os"
	"path/filepath"
	"slices"

	"gonum.org/v1/gonum/mat"

	"percept-ga/ga"
	"percept-ga/internal/scenes"
	"percept-ga/internal/whole"
	"percept-ga/raster"
)

// An input is a folder of everything that the jobs read, at one of three sizes:
//
//	photo/        one labelled JPEG of the input's size
//	fruit/ gaze/  count labelled JPEGs of the usual size
//	clip.y4m      2×count frames of it
//	table.csv     200×count rows
//	targets/      count/4 shapes
type input struct {
	name, folder string
	size         image.Point
	count        int
	// usual is the input whose models the others use.
	usual *input
}

var usualSize = image.Pt(640, 480)

func (in *input) path(name string) string { return filepath.Join(in.folder, name) }

func (in *input) photo() *raster.Image { return sure(raster.Read(in.path("photo/images/0.jpg"))) }

func newInputs(folder string) []*input {
	const drawn = 16
	must(scenes.Draw(folder+"/scenes", scenes.Fruit, 1000, drawn))
	var pictures, masks []*raster.Image
	for i := range drawn {
		name := fmt.Sprintf("/fruit-%d.png", 1000+i)
		pictures, masks = append(pictures, sure(raster.Read(folder+"/scenes/images"+name))), append(masks, sure(raster.Read(folder+"/scenes/masks"+name)))
	}
	inputs := []*input{{name: "small", size: image.Pt(320, 240), count: 2}, {name: "usual", size: usualSize, count: 14}, {name: "ten-times", size: image.Pt(2024, 1518), count: 140}}
	for _, in := range inputs {
		in.folder, in.usual = filepath.Join(folder, in.name), inputs[1]
		write := func(set string, i int, size image.Point) {
			var file bytes.Buffer
			must(jpeg.Encode(&file, mosaic(pictures, i, size).RGBA(), &jpeg.Options{Quality: 90}))
			must(whole.Write(in.path(fmt.Sprintf("%s/images/%d.jpg", set, i)), file.Bytes()))
			must(mosaic(masks, i, size).Write(in.path(fmt.Sprintf("%s/masks/%d.png", set, i))))
		}
		write("photo", 0, in.size)
		for i := range in.count {
			write("fruit", i, usualSize)
		}
		in.writeGaze()
		in.writeClip(pictures)
		in.writeTable()
		for i := range (in.count + 3) / 4 {
			must(pictures[i%drawn].Crop(image.Rect(0, 0, 80, 80).Add(image.Pt(i/drawn*80, 40))).Write(in.path(fmt.Sprintf("targets/%d.png", i))))
		}
	}
	return inputs
}

// mosaic tiles scenes, in an order that its number picks.
func mosaic(tiles []*raster.Image, number int, size image.Point) *raster.Image {
	out, rng := raster.New(size.X, size.Y, tiles[0].Channels), ga.Source(int64(number))
	for top := 0; top < size.Y; top += scenes.Height {
		for left := 0; left < size.X; left += scenes.Width {
			tile := tiles[rng.IntN(len(tiles))]
			for row := range tile.Channels * min(scenes.Height, size.Y-top) {
				copy(out.Row(row%tile.Channels, top+row/tile.Channels)[left:], tile.Row(row%tile.Channels, row/tile.Channels))
			}
		}
	}
	return out
}

func (in *input) writeGaze() {
	const subjects, fixations = 15, 150
	table, rng := []byte("image,subject,x,y\n"), ga.Source(1)
	for i := range in.count * fixations {
		table = fmt.Appendf(table, "%d.jpg,%d,%d,%d\n", i/fixations, i%subjects, rng.IntN(usualSize.X), rng.IntN(usualSize.Y))
	}
	must(whole.Write(in.path("gaze/fixations.csv"), table))
	must(os.CopyFS(in.path("gaze/images"), os.DirFS(in.path("fruit/images"))))
}

func (in *input) writeClip(pictures []*raster.Image) {
	clip := fmt.Appendf(nil, "YUV4MPEG2 W%d H%d F25:1 C420\n", usualSize.X, usualSize.Y)
	for i := range 2 * in.count {
		frame := mosaic(pictures, i, usualSize)
		half := frame.Resize(usualSize.Div(2))
		clip = append(clip, slices.Concat([]byte("FRAME\n"), frame.Plane(1), half.Plane(2), half.Plane(0))...)
	}
	must(whole.Write(in.path("clip.y4m"), clip))
}

// table has ten classes, each a blob in 16 dimensions.
func (in *input) table() (x *mat.Dense, classes []string) {
	x, rng := mat.NewDense(200*in.count, 16, nil), ga.Source(1)
	x.Apply(func(row, col int, _ float64) float64 {
		return math.Round(100*math.Sin(float64((row%10+1)*(col+1))) + 60*rng.NormFloat64())
	}, x)
	for row := range 200 * in.count {
		classes = append(classes, string(rune('a'+row%10)))
	}
	return x, classes
}

func (in *input) writeTable() {
	var file []byte
	x, classes := in.table()
	for row, class := range classes {
		for _, value := range x.RawRowView(row) {
			file = fmt.Appendf(file, "%g,", value)
		}
		file = append(file, class+"\n"...)
	}
	must(whole.Write(in.path("table.csv"), file))
}
