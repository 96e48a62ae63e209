package percept

import (
	"image"
	"math"

	"percept-ga/percept/shape"
)

// silhouette returns the outline of a view, in its own pixels.
func silhouette(v *shape.View) [][]Point {
	if right, bottom := float64(v.Width)-0.5, float64(v.Height)-0.5; len(v.Alpha) == 0 {
		return [][]Point{{{X: -0.5, Y: -0.5}, {X: right, Y: -0.5}, {X: right, Y: bottom}, {X: -0.5, Y: bottom}}}
	}
	return trace(image.Rect(0, 0, v.Width, v.Height), func(p image.Point) bool { return v.Alpha[p.Y*v.Width+p.X] >= 128 }, 0.4)
}

// ShapeTarget returns the target of a match in an image of some size.
func ShapeTarget(m shape.Match, size image.Point) Target {
	center := m.Pose.Apply(Point{X: m.View.Center[0], Y: m.View.Center[1]})
	t := Target{
		Label: m.View.Label, View: m.View.Name, Confidence: m.Confidence,
		X: center.X, Y: center.Y, Angle: m.Pose.Angle() * 180 / math.Pi, Scale: m.Pose.Scale() * m.View.Zoom,
	}
	for _, loop := range silhouette(m.View) {
		t.Outline = append(t.Outline, m.Pose.ApplyAll(loop))
	}
	t.measure(size.X, size.Y)
	return t
}

// Span returns the longer side of a view's shape, in pixels of the taught picture.
func Span(v *shape.View) float64 {
	low, high := bounds(silhouette(v), shape.Similarity(0, 0, 1/v.Zoom, 0))
	return max(high.X-low.X, high.Y-low.Y)
}
