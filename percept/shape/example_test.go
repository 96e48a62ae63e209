package shape_test

import (
	"context"
	"fmt"
	"log"
	"math"

	"percept-ga/percept/shape"
	"percept-ga/raster"
)

// drawL returns a white L on black, in a pose.
func drawL(side int, pose shape.Pose) *raster.Image {
	picture, back := raster.New(side, side, 1), pose.Inverse()
	for i := range picture.Pix {
		p := back.Apply(shape.Point{X: float64(i % side), Y: float64(i / side)})
		if p.X > -20 && p.Y < 30 && (p.X < 0 && p.Y > -30 || p.X < 20 && p.Y > 14) {
			picture.Pix[i] = 255
		}
	}
	return picture
}

func Example() {
	letter := drawL(80, shape.Similarity(39.5, 39.5, 1, 0))
	view, err := shape.NewView("L", "front", letter, letter)
	if err != nil {
		log.Fatal(err)
	}
	r, err := shape.Teach(context.Background(), []*shape.View{view}, shape.TeachOptions{ScaleMin: 0.5, ScaleMax: 2})
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range r.Find(drawL(200, shape.Similarity(90, 110, 1.5, math.Pi/6)), shape.Options{}) {
		fmt.Printf("%s, %.1f times as large, turned by %.0f°\n", m.View.Label, m.Pose.Scale(), m.Pose.Angle()*180/math.Pi)
	}
	// Output: L, 1.5 times as large, turned by 30°
}
