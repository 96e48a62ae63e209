package percept

import (
	"cmp"
	"image"
	"math"
	"slices"

	"percept-ga/raster"
)

// A region is some cells of a grid.
type region struct {
	cells  []int32
	bounds image.Rectangle
	peak   float32
}

// footing gives depth to a cell that is just at the level.
const footing = 0.01

// depths returns how deep each cell lies among those at or above a level. Faint cells add little, so
// depth dips both at the neck between two round targets, and along a faint seam.
func depths(g raster.Grid, level float32) []float32 {
	depth := make([]float32, len(g.Values))
	at := func(x, y int) float32 {
		if uint(x) >= uint(g.Cols) || uint(y) >= uint(g.Rows) {
			return 0
		}
		return depth[y*g.Cols+x]
	}
	for _, step := range []int{1, -1} {
		for n := range depth {
			i := n
			if step < 0 {
				i = len(depth) - 1 - n
			}
			if g.Values[i] < level {
				continue
			}
			x, y, cost := i%g.Cols, i/g.Cols, footing+g.Values[i]-level
			nearest := min(min(at(x-step, y), at(x, y-step))+cost, min(at(x-1, y-step), at(x+1, y-step))+math.Sqrt2*cost)
			if step > 0 || nearest < depth[i] {
				depth[i] = nearest
			}
		}
	}
	return depth
}

// meanStair returns the mean depth of the outermost cells. Where a map is sharp that is a whole
// cell's worth, and the stairs of a slanted edge then make ripples in depth that are no necks.
func meanStair(g raster.Grid, level float32, depth []float32, cells []int32) float32 {
	var sum, count float32
	for _, cell := range cells {
		if depth[cell] <= footing+g.Values[cell]-level {
			sum, count = sum+depth[cell], count+1
		}
	}
	return sum / max(count, 1)
}

// A flood is the cells that have joined round one peak of depth.
type flood struct {
	// into is the flood that has taken this one in, or itself.
	into int32
	// perCell is the depth that a cell adds at the peak.
	depth, perCell float32
	// x and y add up the cells.
	x, y, cells float64
}

// apartFrom reports whether a shallower flood stays apart where they meet: at a
// narrow neck, or at any neck if the two lie as touching discs would.
func (f *flood) apartFrom(deeper *flood, neck float32) bool {
	const narrow, slight = 0.6, 0.95
	gap := math.Hypot(f.x/f.cells-deeper.x/deeper.cells, f.y/f.cells-deeper.y/deeper.cells)
	discs := float32(gap) < f.depth/f.perCell+deeper.depth/deeper.perCell+2
	return neck < narrow*f.depth || discs && neck < slight*f.depth
}

// floods are in the order of their peaks, deepest first.
type floods []flood

func (all floods) root(i int32) int32 {
	for all[i].into != i {
		i, all[i].into = all[i].into, all[all[i].into].into
	}
	return i
}

func (all floods) meet(a, b int32, neck, stair float32) {
	a, b = all.root(a), all.root(b)
	high, low := &all[min(a, b)], &all[max(a, b)]
	// Even a smooth ridge ripples by part of a cell, as it crosses the grid.
	if ripple := max(stair*stair/low.perCell, 0.35*low.perCell); a != b && !low.apartFrom(high, neck+ripple) {
		low.into, high.x, high.y, high.cells = high.into, high.x+low.x, high.y+low.y, high.cells+low.cells
	}
}

// deepestFirst returns the cells with any depth. Positive floats order as their bits do, so one integer holds both keys.
func deepestFirst(depth []float32) []int32 {
	var keys []uint64
	for i, d := range depth {
		if d > 0 {
			keys = append(keys, uint64(^math.Float32bits(d))<<32|uint64(i))
		}
	}
	slices.Sort(keys)
	order := make([]int32, len(keys))
	for i, key := range keys {
		order[i] = int32(key)
	}
	return order
}

// split returns the regions at or above a level, surest first, and a number for each
// cell that only its region's cells share. It floods from the deepest cells.
func split(g raster.Grid, level float32) ([]region, []int32) {
	depth := depths(g, level)
	order := deepestFirst(depth)
	stair, owners := meanStair(g, level, depth, order), slices.Repeat([]int32{-1}, len(depth))
	var all floods
	var near []int32
	for _, cell := range order {
		x, y := int(cell)%g.Cols, int(cell)/g.Cols
		near = near[:0]
		for v := max(y-1, 0); v <= min(y+1, g.Rows-1); v++ {
			for u := max(x-1, 0); u <= min(x+1, g.Cols-1); u++ {
				if other := int32(v*g.Cols + u); owners[other] >= 0 {
					near = append(near, other)
				}
			}
		}
		if len(near) == 0 {
			owners[cell], all = int32(len(all)), append(all, flood{into: int32(len(all)), depth: depth[cell], perCell: footing + g.Values[cell] - level})
		} else {
			owners[cell] = all.root(owners[slices.MaxFunc(near, func(a, b int32) int { return cmp.Compare(depth[a], depth[b]) })])
		}
		own := &all[owners[cell]]
		own.x, own.y, own.cells = own.x+float64(x), own.y+float64(y), own.cells+1
		for _, other := range near {
			if owners[other] != owners[cell] {
				all.meet(owners[cell], owners[other], depth[cell], stair)
			}
		}
	}
	regions := make([]region, len(all))
	for _, cell := range order {
		owners[cell] = all.root(owners[cell])
		r, corner := &regions[owners[cell]], image.Pt(int(cell)%g.Cols, int(cell)/g.Cols)
		r.cells, r.peak = append(r.cells, cell), max(r.peak, g.Values[cell])
		r.bounds = r.bounds.Union(image.Rectangle{corner, corner.Add(image.Pt(1, 1))})
	}
	regions = slices.DeleteFunc(regions, func(r region) bool { return len(r.cells) == 0 })
	slices.SortStableFunc(regions, func(a, b region) int { return cmp.Compare(b.peak, a.peak) })
	return regions, owners
}
