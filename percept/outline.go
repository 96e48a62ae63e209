package percept

import (
	"image"
	"math"
	"slices"
)

// trace returns the loops round some cells, whose centers are at whole numbers. All lie within the bounds.
// Loops are clockwise on screen, and those round holes are not. They stray by at most a tolerance from the cells' edges.
func trace(within image.Rectangle, inside func(image.Point) bool, tolerance float64) (loops [][]Point) {
	in := func(p image.Point) bool { return p.In(within) && inside(p) }
	up, done := image.Pt(0, -1), map[image.Point]bool{}
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for x := within.Min.X; x < within.Max.X; x++ {
			start := image.Pt(x, y)
			if !in(start) || in(start.Add(up)) || done[start] {
				continue
			}
			// Walk along the cells' edges, with the outside on the left.
			var loop []Point
			for cell, out := start, up; len(loop) == 0 || cell != start || out != up; {
				if out == up {
					done[cell] = true
				}
				loop = append(loop, Point{X: float64(cell.X) + float64(out.X)/2, Y: float64(cell.Y) + float64(out.Y)/2})
				switch ahead := image.Pt(-out.Y, out.X); {
				case !in(cell.Add(ahead)):
					out = ahead
				case in(cell.Add(ahead).Add(out)):
					cell, out = cell.Add(ahead).Add(out), ahead.Mul(-1)
				default:
					cell = cell.Add(ahead)
				}
			}
			loops = append(loops, simplify(smooth(loop), tolerance))
		}
	}
	return loops
}

// smooth takes the stairs out of a loop that is long enough to have any.
func smooth(loop []Point) []Point {
	smoothed := slices.Clone(loop)
	for i := 0; len(loop) > 16 && i < len(loop); i++ {
		before, after := loop[(i+len(loop)-1)%len(loop)], loop[(i+1)%len(loop)]
		smoothed[i] = Point{X: (before.X + loop[i].X + after.X) / 3, Y: (before.Y + loop[i].Y + after.Y) / 3}
	}
	return smoothed
}

// simplify is the method of Douglas and Peucker, for a closed loop.
func simplify(loop []Point, tolerance float64) (kept []Point) {
	var keep func(from, to int)
	keep = func(from, to int) {
		a, b, farthest, most := loop[from], loop[to%len(loop)], 0, tolerance
		length := math.Hypot(b.X-a.X, b.Y-a.Y)
		for i := from + 1; i < to; i++ {
			if gap := math.Abs((loop[i].X-a.X)*(b.Y-a.Y)-(loop[i].Y-a.Y)*(b.X-a.X)) / length; gap > most {
				farthest, most = i, gap
			}
		}
		if farthest == 0 {
			kept = append(kept, a)
			return
		}
		keep(from, farthest)
		keep(farthest, to)
	}
	for quarter := range 4 {
		keep(quarter*len(loop)/4, (quarter+1)*len(loop)/4)
	}
	return kept
}

// area is positive for a loop that is clockwise on screen.
func area(loop []Point) (sum float64) {
	for i, p := range loop {
		next := loop[(i+1)%len(loop)]
		sum += (p.X*next.Y - next.X*p.Y) / 2
	}
	return sum
}
