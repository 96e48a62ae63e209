package shape

import (
	"image"
	"math"
	"slices"

	"percept-ga/internal/parallel"
)

// A search looks for some templates in one scene.
type search struct {
	templates []*template
	scene     *ladder
	// least and greatest bound the scale, from the taught picture to the scene.
	least, greatest float64
	threads         int
	// patience is how many of a view's peaks in a row may lead nowhere.
	patience int
	// plausible, if set, says whether a rough pose is worth refining.
	plausible func(t *template, pose Pose) bool
}

// radii returns the least and the greatest radius, in pixels, at which a template is sought.
func (s *search) radii(t *template, size image.Point) (least, greatest float64) {
	taught := t.place.Scale() / t.Zoom
	return max(s.least*taught, MinSide/2), min(s.greatest*taught, 1.2*math.Hypot(float64(size.X), float64(size.Y))/2)
}

func (s *search) size() image.Point { return image.Pt(s.scene[0]().Cols, s.scene[0]().Rows) }

// allows reports whether a candidate's size is among those sought.
func (s *search) allows(c *candidate) bool {
	const leeway = 1.05
	least, greatest := s.radii(c.template, s.size())
	return c.pose.Scale()*leeway >= least && c.pose.Scale() <= greatest*leeway
}

func (s *search) stages() (stages []*stage) {
	var byRung [maxRungs]stage
	for view, t := range s.templates {
		least, greatest := s.radii(t, s.size())
		for rung := max(rungAt(least/(2*reach)), 0); least <= greatest && rung <= rungAt(greatest/(2*reach)); rung++ {
			byRung[rung].views = append(byRung[rung].views, view)
		}
	}
	for rung := range byRung {
		st := &byRung[rung]
		if len(st.views) == 0 {
			continue
		}
		if st.rung = rung; rung > 0 && slices.Equal(st.views, byRung[rung-1].views) {
			st.correlators = byRung[rung-1].correlators
		}
		for views := range slices.Chunk(st.views[min(len(st.correlators)*viewsAtOnce, len(st.views)):], viewsAtOnce) {
			var filters []*matchedFilter
			for _, view := range views {
				filters = append(filters, s.templates[view].filter)
			}
			st.correlators = append(st.correlators, newCorrelator(filters, block))
		}
		stages = append(stages, st)
	}
	return stages
}

// candidates sweeps every size and angle, and refines each view's best peaks.
func (s *search) candidates() []candidate {
	type job struct {
		*stage
		band int
	}
	stages, jobs := s.stages(), []job{}
	parallel.Each(s.threads, len(stages), func(_, i int) { stages[i].lay(s.scene) })
	for _, st := range stages {
		for band := 0; band*bandRows < st.wide.rows; band++ {
			jobs = append(jobs, job{st, band})
		}
	}
	spaces, found := make([]*spectrum, s.threads), make([][]peak, len(jobs))
	for i := range spaces {
		spaces[i] = newSpectrum()
	}
	parallel.Each(s.threads, len(jobs), func(thread, i int) { found[i] = jobs[i].sweep(jobs[i].band, spaces[thread]) })
	peaks, byView := make([][]peak, len(s.templates)), make([][]candidate, len(s.templates))
	for _, some := range found {
		for _, p := range some {
			peaks[p.view] = append(peaks[p.view], p)
		}
	}
	parallel.Each(s.threads, len(peaks), func(thread, view int) { byView[view] = s.refinePeaks(peaks[view], spaces[thread]) })
	return slices.Concat(byView...)
}
