package saliency

import (
	"cmp"
	"image"
	"math"
	"slices"

	"percept-ga/raster"
)

// A Fixation is one stop of a scan path. The top left pixel's center is (0, 0).
type Fixation struct {
	// Number counts from 1.
	Number   int     `json:"number"`
	X        float64 `json:"x"`
	Y        float64 `json:"y"`
	Saliency float64 `json:"saliency"`
}

// ScanPath returns up to count fixations on the map of an image of some size, by winner-take-all with inhibition of return.
// The most salient place wins. It is then inhibited, with all that slopes down from it, and all within the radius, in pixels.
// The path ends early once only the map's least value is left.
func ScanPath(g raster.Grid, size image.Point, count int, radius float64) (path []Fixation) {
	least := slices.Min(g.Values)
	var peaks []int
	for i, value := range g.Values {
		if value > least && isLocalMaximum(g, i) {
			peaks = append(peaks, i)
		}
	}
	slices.SortStableFunc(peaks, func(a, b int) int { return cmp.Compare(g.Values[b], g.Values[a]) })
	visited := make([]bool, len(g.Values))
	for i := 0; i < len(peaks) && len(path) < count; i++ {
		if visited[peaks[i]] {
			continue
		}
		col, row, highest := summit(g, peaks[i], visited)
		next := Fixation{
			Number: len(path) + 1, Saliency: float64(g.Values[peaks[i]]),
			X: min(max((col+0.5)/g.PerPixelX-0.5, 0), float64(size.X-1)), Y: min(max((row+0.5)/g.PerPixelY-0.5, 0), float64(size.Y-1)),
		}
		if highest && !slices.ContainsFunc(path, func(f Fixation) bool { return math.Hypot(f.X-next.X, f.Y-next.Y) < radius }) {
			path = append(path, next)
		}
	}
	return path
}

// summit returns the middle of the level ground round a cell, and whether that is a top, and not a ledge. It marks the ground as visited.
func summit(g raster.Grid, start int, visited []bool) (col, row float64, highest bool) {
	level, ground := g.Values[start], []int{start}
	visited[start], highest = true, true
	for i := 0; i < len(ground); i++ {
		col, row = col+float64(ground[i]%g.Cols), row+float64(ground[i]/g.Cols)
		for other := range g.Around(ground[i]) {
			if highest = highest && g.Values[other] <= level; g.Values[other] == level && !visited[other] {
				visited[other], ground = true, append(ground, other)
			}
		}
	}
	if len(ground) > 1 {
		return col / float64(len(ground)), row / float64(len(ground)), highest
	}
	// A parabola through three cells finds the top between them.
	offset := func(at float64, cells, step int) float64 {
		if at == 0 || int(at) == cells-1 {
			return 0
		}
		before, after := g.Values[start-step], g.Values[start+step]
		return float64(after-before) / float64((level-before)+(level-after)) / 2
	}
	return col + offset(col, g.Cols, 1), row + offset(row, g.Rows, g.Cols), highest
}
