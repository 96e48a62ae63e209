package percept

import (
	"image"
	"math"

	"percept-ga/percept/shape"
	"percept-ga/raster"
)

// A Cut says how one class's map is cut into targets.
type Cut struct {
	// Level is the value at which outlines are drawn.
	Level float64 `json:"level"`
	// Threshold is the least confidence of a target, which is the greatest value in it.
	Threshold float64 `json:"threshold"`
}

// Targets returns the targets in the map of an image of some size, surest first.
func (c Cut) Targets(label string, g raster.Grid, size image.Point) (targets []Target) {
	targets = targetsAt(label, g, size, c.Level, c.Threshold, math.Inf(1))
	if c.Threshold < c.Level {
		// Those that never reach the level are outlined at the threshold. The others keep their size.
		targets = append(targets, targetsAt(label, g, size, c.Threshold, c.Threshold, c.Level)...)
	}
	return targets
}

// targetsAt returns the regions at a level whose confidence is from least to below most.
func targetsAt(label string, g raster.Grid, size image.Point, level, least, most float64) (targets []Target) {
	regions, owners := split(g, float32(level))
	for _, r := range regions {
		if r.peak < float32(least) || r.peak >= float32(most) {
			continue
		}
		t, toImage := r.target(g), cellsToPixels(g)
		owner := owners[r.cells[0]]
		for _, loop := range trace(r.bounds, func(p image.Point) bool { return owners[p.Y*g.Cols+p.X] == owner }, 0.15) {
			t.Outline = append(t.Outline, toImage.ApplyAll(loop))
		}
		t.Label = label
		t.measure(size.X, size.Y)
		targets = append(targets, t)
	}
	return targets
}

func cellsToPixels(g raster.Grid) shape.Pose {
	return shape.Pose{X: 0.5/g.PerPixelX - 0.5, Y: 0.5/g.PerPixelY - 0.5, XX: 1 / g.PerPixelX, YY: 1 / g.PerPixelY}
}

// target returns the region's confidence, its centroid, and the angle of its long axis.
func (r region) target(g raster.Grid) Target {
	var mass, x, y, xx, xy, yy float64
	for _, cell := range r.cells {
		weight, u, v := float64(g.Values[cell]), float64(int(cell)%g.Cols), float64(int(cell)/g.Cols)
		mass, x, y, xx, xy, yy = mass+weight, x+weight*u, y+weight*v, xx+weight*u*u, xy+weight*u*v, yy+weight*v*v
	}
	center := cellsToPixels(g).Apply(Point{X: x / mass, Y: y / mass})
	return Target{Confidence: float64(r.peak), X: center.X, Y: center.Y, Angle: math.Atan2(2*(xy-x*y/mass), xx-x*x/mass-yy+y*y/mass) * 90 / math.Pi}
}
