package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"percept-ga/internal/table"
	"percept-ga/raster"
)

func (g *gaze) readEyeLink() bool {
	recordings := g.candidates(".asc", ".asc.gz")
	for _, source := range recordings {
		if g.isCopy(source) {
			continue
		}
		trials, err := readASC(source)
		for i := 0; err == nil && i < len(trials); i++ {
			if err = g.addTrial(trials[i], source); err != nil {
				err = fmt.Errorf("line %d: trial %q: %w", trials[i].line, trials[i].id, err)
			}
		}
		if err != nil {
			g.problem("%s: %w", source.path, err)
		}
	}
	return len(recordings) > 0
}

// shownIn returns what a trial showed: by the variable of the options, the table, its loads, or any variable that names an image.
func (g *gaze) shownIn(t *trial, source file) ([]load, error) {
	var names []string
	for _, v := range t.variables {
		bare := table.Bare(v[0])
		if g.TrialVariable != "" && bare == table.Bare(g.TrialVariable) || g.TrialVariable == "" && (raster.IsImageName(v[1]) || slices.Contains(imageColumns, bare)) {
			names = append(names, v[1])
		}
	}
	if linked := g.linked(recording(source), t.id); linked != "" && g.TrialVariable == "" {
		names = []string{linked}
	} else if g.TrialVariable == "" && len(t.loads) > 0 {
		return t.loads, nil
	}
	if present := slices.DeleteFunc(slices.Compact(slices.Clone(names)), func(name string) bool { return len(g.names.find(name)) == 0 }); len(present) > 1 {
		return nil, fmt.Errorf("its variables name %q; choose one with --trial-variable", present)
	} else if len(present) == 1 {
		names = present
	}
	if len(names) == 0 {
		return nil, nil
	}
	// A load of that image still says where it stood.
	if i := slices.IndexFunc(t.loads, func(l load) bool {
		return len(g.names.find(l.name)) > 0 && slices.Equal(g.names.find(l.name), g.names.find(names[0]))
	}); i >= 0 {
		return t.loads[i : i+1], nil
	}
	return []load{{time: math.Inf(-1), name: names[0]}}, nil
}

func (g *gaze) addTrial(t *trial, source file) error {
	loads, err := g.shownIn(t, source)
	switch {
	case len(t.fixations) == 0:
		return nil
	case err != nil:
		return err
	case len(loads) == 0 && g.Unlabelled == "skip":
		g.unlinked = append(g.unlinked, recording(source)+" "+t.id)
		return nil
	case len(loads) == 0:
		return errors.New("nothing links it to an image; name the variable that does with --trial-variable, add trials.csv with the columns trial and image, or give --unlabelled skip")
	}
	has := func(eye string) bool {
		return slices.ContainsFunc(t.fixations, func(f timedFixation) bool { return f.eye == eye })
	}
	eye := g.countedEye(has("L"), has("R"), source)
	// Scripts may log the trial's image once it is over.
	afterwards := !slices.ContainsFunc(t.fixations, func(f timedFixation) bool { return f.end > loads[0].time })
	for _, f := range t.fixations {
		if f.eye != eye {
			continue
		}
		if math.IsNaN(f.x + f.y) {
			g.blank = append(g.blank, recording(source)+" "+t.id)
			continue
		}
		if afterwards {
			f.end = math.Nextafter(loads[0].time, math.Inf(1))
		}
		onScreen := onScreenAt(loads, f.end)
		if last := len(onScreen) - 1; last >= 0 && onScreen[last].name == "" && f.start < onScreen[last].time {
			onScreen = onScreenAt(loads, onScreen[last].time) // it began on the image
		}
		if onScreen = slices.DeleteFunc(slices.Clone(onScreen), func(l load) bool { return l.name == "" }); len(onScreen) == 0 {
			g.early++
		}
		for _, l := range onScreen {
			if err := g.lookAt(l, Fixation{f.x, f.y, g.subjectOf(source)}, t.screen, source); err != nil {
				return err
			}
		}
	}
	return nil
}

// onScreenAt returns the last loads before a time: one, or several that came together.
func onScreenAt(loads []load, time float64) []load {
	const together = 50 // milliseconds
	end := len(loads)
	for end > 0 && loads[end-1].time >= time {
		end--
	}
	first := end
	for first > 0 && (first == end || loads[first].name != "") && !(loads[end-1].time-loads[first-1].time > together) {
		first--
	}
	return loads[first:end]
}

func (g *gaze) lookAt(l load, f Fixation, recorded image.Point, source file) error {
	i, err := g.find(l.name, source)
	if i < 0 {
		return err
	}
	screen, err := g.screen(recorded)
	if err != nil {
		return err
	}
	place, err := g.placement(screen)
	if l.place != nil && g.Placement == "" {
		place = l.place
	}
	size, sizeErr := g.size(i)
	if err = cmp.Or(err, sizeErr); err == nil && place == nil && size != screen {
		err = errUnplaced
	}
	if err != nil {
		return err
	}
	return g.look(i, f, screen, place)
}
