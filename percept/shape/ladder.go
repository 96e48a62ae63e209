package shape

import (
	"math"
	"sync"

	"percept-ga/raster"
)

// rungsAnOctave is how finely sizes are searched.
const rungsAnOctave = 4

// spacing returns how many of a picture's pixels one pixel of a rung spans.
func spacing(rung int) float64 { return math.Exp2(float64(rung) / rungsAnOctave) }

// rungAt returns the rung whose spacing is nearest.
func rungAt(spacing float64) int { return int(math.Round(rungsAnOctave * math.Log2(spacing))) }

// maxRungs reaches past the largest image.
const maxRungs = 20 * rungsAnOctave

// A ladder is a picture at ever smaller sizes, each made when it is first needed.
type ladder [maxRungs]func() *raster.Grid

func newLadder(picture raster.Grid) *ladder {
	l := &ladder{func() *raster.Grid { return &picture }}
	for rung := 1; rung < len(l); rung++ {
		l[rung] = sync.OnceValue(func() *raster.Grid {
			from := max(rung-2, 0) / rungsAnOctave * rungsAnOctave
			return new(l[from]().Shrink(spacing(rung - from)))
		})
	}
	return l
}
