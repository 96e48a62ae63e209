package shape

import "math"

// A Point is a place in a picture. The top left pixel's center is (0, 0).
type Point struct{ X, Y float64 }

// A Pose takes the points of a taught picture into a scene: to (X + XX·x + XY·y, Y + YX·x + YY·y).
type Pose struct{ X, Y, XX, XY, YX, YY float64 }

// Similarity returns the pose that scales, turns clockwise by an angle in radians, and then shifts.
func Similarity(x, y, scale, angle float64) Pose {
	sin, cos := math.Sincos(angle)
	return Pose{x, y, scale * cos, -scale * sin, scale * sin, scale * cos}
}

// Apply returns where a point goes.
func (p Pose) Apply(q Point) Point {
	return Point{p.X + p.XX*q.X + p.XY*q.Y, p.Y + p.YX*q.X + p.YY*q.Y}
}

// ApplyAll returns where some points go.
func (p Pose) ApplyAll(points []Point) []Point {
	moved := make([]Point, len(points))
	for i, q := range points {
		moved[i] = p.Apply(q)
	}
	return moved
}

// After returns the pose that does q and then p.
func (p Pose) After(q Pose) Pose {
	origin := p.Apply(Point{q.X, q.Y})
	return Pose{origin.X, origin.Y, p.XX*q.XX + p.XY*q.YX, p.XX*q.XY + p.XY*q.YY, p.YX*q.XX + p.YY*q.YX, p.YX*q.XY + p.YY*q.YY}
}

// Inverse returns the pose that undoes p.
func (p Pose) Inverse() Pose {
	det := p.XX*p.YY - p.XY*p.YX
	return Pose{XX: p.YY / det, XY: -p.XY / det, YX: -p.YX / det, YY: p.XX / det}.After(Pose{-p.X, -p.Y, 1, 0, 0, 1})
}

// Scale returns that of the nearest similarity.
func (p Pose) Scale() float64 { return math.Hypot(p.XX+p.YY, p.YX-p.XY) / 2 }

// Angle returns that of the nearest similarity, in radians.
func (p Pose) Angle() float64 { return math.Atan2(p.YX-p.XY, p.XX+p.YY) }

// shear returns the two parts of the pose that no similarity has, as shares of its scale, in the taught picture's axes.
func (p Pose) shear() (stretch, skew float64) {
	rest := Similarity(0, 0, 1/p.Scale(), -p.Angle()).After(p)
	return (rest.XX - rest.YY) / 2, (rest.XY + rest.YX) / 2
}

// onto returns the pose that takes a picture's points to those of one of its rungs.
func onto(rung int) Pose {
	shrink := 1 / spacing(rung)
	return Similarity(shrink/2-0.5, shrink/2-0.5, shrink, 0)
}
