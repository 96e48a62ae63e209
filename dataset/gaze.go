package dataset

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"path"
	"slices"
	"strings"

	"percept-ga/internal/files"
	"percept-ga/internal/table"
	"percept-ga/raster"
)

// gaze gathers the fixations of a folder's recordings.
type gaze struct {
	*folder
	sizes map[int]image.Point
	// links takes a subject, or "", and a trial to the image that was shown.
	links map[[2]string]string
	// unknown has the names of images that are not in the folder.
	unknown         map[string]bool
	blank, unlinked []string
	binocular       map[string]bool
	// read has the recordings so far, and stems the folders in which each name of a file occurs.
	read  map[string]bool
	stems map[string]map[string]bool
	// early counts the fixations that fell while no image was on.
	early int
}

func newGaze(f *folder) *gaze {
	return &gaze{folder: f, sizes: map[int]image.Point{}, links: map[[2]string]string{}, unknown: map[string]bool{}, binocular: map[string]bool{}, read: map[string]bool{}}
}

// readFixations takes one form of them, since a folder often holds the same recordings in several.
func (f *folder) readFixations() bool {
	g := newGaze(f)
	g.readLinks()
	if !g.readTables() && !g.readEyeLink() && !g.readPoints() {
		return false
	}
	f.Task = Fixations
	if len(f.labelled) == 0 && len(f.problems) == 0 && len(f.Samples) > 0 {
		f.problem("%s: no line has an x, a y and the name of an image in the folder; its images have names such as %q, and the fixations name %q",
			f.Folder, f.Samples[0].Name, slices.Sorted(maps.Keys(g.unknown))[:min(len(g.unknown), 3)])
	}
	f.Note("fixations with no x or y are left out", g.blank)
	f.Note("fixations on images that are not in the folder are left out", slices.Sorted(maps.Keys(g.unknown)))
	if g.early > 0 {
		f.Notes = append(f.Notes, fmt.Sprintf("%d fixations fell while no image was on, and are left out", g.early))
	}
	f.Note("trials that are linked to no image are left out", g.unlinked)
	f.Note("of both eyes, one is counted; --eye decides", slices.Sorted(maps.Keys(g.binocular)))
	return true
}

// readTables takes the folder's own fixations.csv alone, if there is one.
func (g *gaze) readTables() bool {
	own := slices.IndexFunc(g.candidates(".csv"), func(one file) bool { return strings.EqualFold(one.below, "fixations.csv") })
	var unread []string
	found := g.eachLabelFile([]string{".csv", ".tsv", ".txt"}, nil, func(source file, content []byte) error {
		if own < 0 || strings.EqualFold(source.below, "fixations.csv") {
			return g.parseTable(source, content)
		}
		if _, err := table.Parse(content, along("x", placeColumns...), along("y", placeColumns...)); err == nil {
			unread = append(unread, source.below)
		}
		return errOtherKind
	})
	g.Note("beside fixations.csv, other tables are left out; --labels decides", unread)
	return found
}

// isCopy reports whether a recording has been read already, in another form.
func (g *gaze) isCopy(source file) bool {
	stem := path.Join(path.Dir(source.below), recording(source))
	if g.read[stem] {
		g.Notes = append(g.Notes, source.below+" is taken as a copy of the recording of that name, and is left out")
		return true
	}
	g.read[stem] = true
	return false
}

// subjectOf names the subject of a file that holds one: by the file, and by its folder too if others have its name.
func (g *gaze) subjectOf(source file) string {
	if g.stems == nil {
		g.stems = map[string]map[string]bool{}
		for _, one := range g.others {
			if g.stems[recording(one)] == nil {
				g.stems[recording(one)] = map[string]bool{}
			}
			g.stems[recording(one)][path.Dir(one.below)] = true
		}
	}
	if len(g.stems[recording(source)]) > 1 {
		return path.Join(path.Dir(source.below), recording(source))
	}
	return recording(source)
}

// readLinks reads trials.csv, which says what each trial showed.
func (g *gaze) readLinks() {
	all := *g.folder
	all.chosen = ""
	all.eachLabelFile([]string{"trials.csv", "trials.tsv"}, nil, func(_ file, content []byte) error {
		rows, err := table.Parse(content, trialColumns, imageColumns)
		if err != nil {
			return fmt.Errorf("%w trial and image; add a header such as subject,trial,image", err)
		}
		subject, trial, shown := rows.Find(subjectColumns...), rows.Find(trialColumns...), rows.Find(imageColumns...)
		for _, row := range rows.Rows {
			link := [2]string{files.Fold(row.Cell(subject)), files.Fold(row.Cell(trial))}
			if other, ok := g.links[link]; ok && other != row.Cell(shown) {
				return fmt.Errorf("line %d: trial %q showed %q already; add a column subject, with each recording's name", row.Line, link[1], other)
			}
			g.links[link] = row.Cell(shown)
		}
		return nil
	})
	g.problems = all.problems
}

func (g *gaze) linked(subject, trial string) string {
	return cmp.Or(g.links[[2]string{files.Fold(subject), files.Fold(trial)}], g.links[[2]string{"", files.Fold(trial)}])
}

// recording returns a file's name without its endings.
func recording(source file) string {
	return files.Stem(strings.TrimSuffix(path.Base(source.below), ".gz"))
}

// find returns the sample with a name, or -1.
func (g *gaze) find(name string, source file) (int, error) {
	i, err := g.named(name, source)
	if err == nil && i < 0 {
		g.unknown[name] = true
	}
	return i, err
}

func (g *gaze) size(i int) (size image.Point, err error) {
	if size = g.sizes[i]; size.X == 0 {
		size, err = raster.ReadSize(g.Samples[i].Image)
		g.sizes[i] = size
	}
	return size, err
}

// look adds a fixation as it was recorded.
func (g *gaze) look(i int, f Fixation, screen image.Point, place placement) error {
	if place != nil || cmp.Or(g.Origin, auto) != auto {
		size, err := g.size(i)
		if err != nil {
			return err
		}
		if screen.X == 0 && place != nil && cmp.Or(g.Origin, auto) != auto && g.Origin != "one" {
			return fmt.Errorf("origin %s needs the size of the screen; give --screen, as in 1920x1080", g.Origin)
		}
		f.X, f.Y = g.onImage(f.X, f.Y, screen, size, place)
	}
	g.labelled[i], g.Samples[i].Fixations = true, append(g.Samples[i].Fixations, f)
	return nil
}

// countedEye returns the letter of the eye to count, of those that were recorded.
func (g *gaze) countedEye(left, right bool, source file) string {
	if left && right {
		g.binocular[source.path] = true
	}
	if right && (!left || g.Eye == "right") {
		return "R"
	}
	return "L"
}
