package shape

import (
	"math"
	"sync"

	"percept-ga/internal/kernel"
	"percept-ga/raster"
)

// A template is a view as the search uses it. Its own coordinates run from its
// middle, in radii: the circle of radius 1 just holds its mask.
type template struct {
	*View
	// place takes those coordinates to the view's pixels, and pad takes those to the ladders'.
	place, pad Pose
	// color is the gray times the opacity.
	color, opacity *ladder

	// body has a few points spread evenly over the mask.
	body []Point
	// rounded says that the label has other views, so that it will be seen from between them.
	rounded    bool
	filter     *matchedFilter
	correlator *correlator
	plies      [maxRungs]func() []point
}

func newTemplate(v *View) *template {
	mask := v.Mask()
	t := &template{View: v, place: enclosingCircle(mask)}
	t.body = spreadOver(mask, t.place.Inverse())
	margin := 0
	if len(v.Alpha) > 0 {
		margin = int(t.place.Scale()/3) + 2
	}
	t.pad = Similarity(float64(margin), float64(margin), 1, 0)
	color, opacity := raster.NewGrid(v.Width+2*margin, v.Height+2*margin), raster.NewGrid(v.Width+2*margin, v.Height+2*margin)
	for y := range v.Height {
		copy(opacity.Row(y + margin)[margin:], mask.Row(y))
		for x, share := range mask.Row(y) {
			color.Row(y + margin)[x+margin] = share * float32(v.Gray[y*v.Width+x])
		}
	}
	t.color, t.opacity = newLadder(color), newLadder(opacity)
	for rung := range t.plies {
		t.plies[rung] = sync.OnceValue(func() []point { return t.pickPoints(rung) })
	}
	if t.filter = newMatchedFilter(t.coefficients()); t.filter != nil {
		t.correlator = newCorrelator([]*matchedFilter{t.filter}, kernel.Columns)
	}
	return t
}

// enclosingCircle returns the pose that takes the unit circle round a mask.
func enclosingCircle(mask raster.Grid) Pose {
	var ends []Point
	for y := range mask.Rows {
		row := mask.Row(y)
		for x, share := range row {
			if share >= 0.5 && (x == 0 || x == len(row)-1 || row[x-1] < 0.5 || row[x+1] < 0.5) {
				ends = append(ends, Point{float64(x), float64(y)})
			}
		}
	}
	// Ever shorter steps toward the farthest point approach the least circle.
	middle, squared := Point{float64(mask.Cols-1) / 2, float64(mask.Rows-1) / 2}, 0.0
	for step := 8; step < 64; step++ {
		var farthest Point
		squared = 0
		for _, end := range ends {
			if x, y := end.X-middle.X, end.Y-middle.Y; x*x+y*y > squared {
				farthest, squared = Point{x, y}, x*x+y*y
			}
		}
		middle = Point{middle.X + farthest.X/float64(step), middle.Y + farthest.Y/float64(step)}
	}
	return Similarity(middle.X, middle.Y, max(math.Sqrt(squared), 2), 0)
}

func spreadOver(mask raster.Grid, pose Pose) (points []Point) {
	const count = 64
	var opaque []int
	for i, share := range mask.Values {
		if share >= 0.5 {
			opaque = append(opaque, i)
		}
	}
	// Steps of the golden ratio fall in no columns.
	for i := range min(count, len(opaque)) {
		_, jitter := math.Modf(float64(i) * math.Phi)
		at := opaque[int((float64(i)+jitter)*float64(len(opaque))/float64(min(count, len(opaque))))]
		points = append(points, pose.Apply(Point{float64(at % mask.Cols), float64(at / mask.Cols)}))
	}
	return points
}

// covers reports whether a point in the template's coordinates lies on its mask.
func (t *template) covers(p Point) bool {
	p = t.onRung(0).Apply(p)
	share, _ := t.opacity[0]().Sample(float32(p.X), float32(p.Y))
	return share >= 0.5
}

// onRung returns the pose that takes the template's coordinates to a rung of its ladders.
func (t *template) onRung(rung int) Pose { return onto(rung).After(t.pad).After(t.place) }

// rungFor returns the rung of its ladders that matches a picture in which its radius is so many pixels.
func (t *template) rungFor(radius float64) int { return max(rungAt(t.place.Scale()/radius), 0) }

// coefficients returns the transform of the view's field, averaged over dark and light backgrounds.
func (t *template) coefficients() []float32 {
	const side = 2 * (2*rings + 3)
	rung := t.rungFor(2 * reach)
	place := t.onRung(rung).After(Similarity(side/2-0.5, side/2-0.5, 2*reach, 0).Inverse())
	space, sums := newSpectrum(), make([]float32, theBasis().coefficients)
	picture, known := raster.NewGrid(side, side), make([]float32, side*side)
	for _, background := range []float32{30, 128, 225} {
		for i := range picture.Values {
			at := place.Apply(Point{float64(i % side), float64(i / side)})
			color, opacity := t.color[rung](), t.opacity[rung]()
			x, y := min(max(at.X, 0), float64(color.Cols)-1.001), min(max(at.Y, 0), float64(color.Rows)-1.001)
			value, _ := color.Sample(float32(x), float32(y))
			share, _ := opacity.Sample(float32(x), float32(y))
			if picture.Values[i] = value + (1-min(share, 1))*background; x == at.X && y == at.Y {
				known[i] = 1
			}
		}
		f := newField(&picture, known)
		newTransformer(f, kernel.Columns).transform(space, f.rows/2*f.stride+f.cols/2)
		for i := range sums {
			sums[i] += space.coefficients[i*block]
		}
	}
	var strength float32
	for _, sum := range sums {
		strength += sum * sum
	}
	if strength < 1e-6 {
		clear(sums) // only rounding
	}
	return sums
}
