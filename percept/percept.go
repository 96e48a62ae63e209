package percept

import (
	"math"

	"percept-ga/percept/shape"
	"percept-ga/saliency"
)

// Version is that of the percept format.
const Version = 1

// A Point is a place in an image. The top left pixel's center is (0, 0).
type Point = shape.Point

// A Percept is what is known of one image or frame, without its pixels.
type Percept struct {
	Version int    `json:"version"`
	Image   string `json:"image"`
	Width   int    `json:"width"`
	Height  int    `json:"height"`
	// Frame counts from 0, and Time is in seconds. Only a video has them.
	Frame   *int     `json:"frame,omitempty"`
	Time    *float64 `json:"time,omitempty"`
	Targets []Target `json:"targets"`
	// ScanPath is where attention would go, in order, if that was asked for.
	ScanPath []saliency.Fixation `json:"scan_path,omitzero"`
}

// A Target is one thing in a percept.
type Target struct {
	// ID follows a target through a video, from 1.
	ID         int     `json:"id,omitempty"`
	Label      string  `json:"label"`
	Confidence float64 `json:"confidence"`
	// X and Y are a region's centroid, or where the center of a taught picture falls.
	X float64 `json:"x"`
	Y float64 `json:"y"`
	// Angle is in degrees, clockwise on screen. Width and Height are along the axes that it turns.
	Angle  float64 `json:"angle"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	// BBox is as in COCO: left, top, width and height, from the image's corner, and within the image.
	BBox [4]float64 `json:"bbox"`
	// View and Scale are a taught shape's.
	View  string  `json:"view,omitempty"`
	Scale float64 `json:"scale,omitempty"`
	// Range is in meters.
	Range float64 `json:"range,omitempty"`
	// Outline has closed loops. Those round holes run the other way.
	Outline [][]Point `json:"-"`
}

// bounds returns the least and the greatest coordinates of an outline, after a pose.
func bounds(outline [][]Point, pose shape.Pose) (low, high Point) {
	low, high = Point{X: math.Inf(1), Y: math.Inf(1)}, Point{X: math.Inf(-1), Y: math.Inf(-1)}
	for _, loop := range outline {
		for _, p := range pose.ApplyAll(loop) {
			low, high = Point{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, Point{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
		}
	}
	return low, high
}

// measure sets the sizes and the box from the angle and the outline, in an image of some size.
func (t *Target) measure(width, height int) {
	low, high := bounds(t.Outline, shape.Similarity(0, 0, 1, -t.Angle*math.Pi/180))
	t.Width, t.Height = high.X-low.X, high.Y-low.Y
	low, high = bounds(t.Outline, shape.Similarity(0.5, 0.5, 1, 0))
	within := func(value float64, side int) float64 { return min(max(value, 0), float64(side)) }
	left, top := within(low.X, width), within(low.Y, height)
	t.BBox = [4]float64{left, top, within(high.X, width) - left, within(high.Y, height) - top}
}

// middle is that of the outline. The center of a taught picture may lie far from it.
func (t *Target) middle() Point {
	if len(t.Outline) == 0 {
		return Point{X: t.X, Y: t.Y}
	}
	turn := shape.Similarity(0, 0, 1, t.Angle*math.Pi/180)
	low, high := bounds(t.Outline, turn.Inverse())
	return turn.Apply(Point{X: (low.X + high.X) / 2, Y: (low.Y + high.Y) / 2})
}

// Round drops the digits that mean nothing.
func (t *Target) Round() {
	for _, value := range []*float64{&t.X, &t.Y, &t.Angle, &t.Width, &t.Height, &t.BBox[0], &t.BBox[1], &t.BBox[2], &t.BBox[3]} {
		*value = rounded(*value, 3)
	}
	t.Confidence, t.Scale, t.Range = rounded(t.Confidence, 4), rounded(t.Scale, 6), rounded(t.Range, 6)
}

func rounded(value float64, decimals int) float64 {
	if value = math.Round(value*math.Pow10(decimals)) / math.Pow10(decimals); value == 0 {
		return 0 // and not −0
	}
	return value
}
