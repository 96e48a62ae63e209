package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"path"
	"slices"
	"strings"

	"percept-ga/internal/table"
)

// The bare names of columns, best first.
var (
	imageColumns = strings.Fields(`image imagename imagefile imageid img imgname stimulus stimulusname stimuliname stimuli stim picture pic
		presentedmedianame medianame presentedstimulusname filename file`)
	subjectColumns = strings.Fields("subject subjectid subj sub participant participantname participantid observer viewer recordingsessionlabel recordingname")
	trialColumns   = strings.Fields("trial trialid trialindex trialnumber")
	// In these, ? stands for x or y. Tobii's are on the image as it was shown, as shares of it, or on the screen, as Data Viewer's are.
	shownColumns  = strings.Fields("mappedfixationpoint? fixationpoint?mcspx")
	shareColumns  = strings.Fields("fixationpoint?mcsnorm")
	screenColumns = strings.Fields("fixationpoint?dacspx fixationpoint?adcspx fixationpoint? currentfix?")
	placeColumns  = slices.Concat([]string{"?"}, shownColumns, shareColumns, screenColumns,
		strings.Fields("fix? fixation? ?fix ?pos pos? ?position position? ?px ?pix ?pixels ?coord ?coordinate location? mean? ?mean gaze?"))
)

func along(axis string, names ...string) (spelled []string) {
	for _, name := range names {
		spelled = append(spelled, strings.Replace(name, "?", axis, 1))
	}
	return spelled
}

// A gazeTable is a table of fixations, and where its columns are.
type gazeTable struct {
	*gaze
	*table.Table
	source file
	// places is the name of the columns of x and y.
	places                                   string
	shown, trial, subject, number, kind, eye int
	// numbers has, by row, x and y and then the image's left, top, width and height on the screen.
	numbers [][]float64
	screen  image.Point
	place   placement
}

func (g *gaze) parseTable(source file, content []byte) (err error) {
	t, names := &gazeTable{gaze: g, source: source}, imageColumns
	if g.TrialVariable != "" {
		names = []string{table.Bare(g.TrialVariable)}
	}
	t.Table, err = table.Parse(content, along("x", placeColumns...), along("y", placeColumns...))
	if errors.Is(err, table.ErrNoHeader) {
		if !strings.HasPrefix(strings.ToLower(path.Base(source.below)), "fixations.") && !g.isChosen(source) {
			return errOtherKind
		}
		return fmt.Errorf(`%w x and y; add a header such as "image,x,y"`, err)
	}
	if err != nil {
		return err
	}
	if t.Find("width", "w") >= 0 && t.Find("height", "h") >= 0 && t.Find("label", "class", "category") >= 0 {
		return errors.New("it has a width, a height and a label, so it seems to hold boxes and not fixations; export them as COCO, or move it away")
	}
	if g.isCopy(source) {
		return nil
	}
	t.shown, t.trial, t.subject = t.Find(names...), t.Find(trialColumns...), t.Find(subjectColumns...)
	t.number, t.kind, t.eye = t.Find("fixationindex", "eyemovementtypeindex"), t.Find("eyemovementtype", "gazeeventtype"), t.Find("eye", "eyeused")
	for _, name := range []string{"event", "eventtype", "type"} {
		if column := t.Find(name); t.kind < 0 && slices.ContainsFunc(t.Rows, func(row table.Row) bool { return isFixation(row.Cell(column)) }) {
			t.kind = column
		}
	}
	if err := t.readNumbers(); err != nil {
		return err
	}
	if t.places == "gaze?" && t.kind < 0 && t.number < 0 {
		g.Notes = append(g.Notes, source.below+" may hold raw samples of gaze; each of its rows counts as a fixation")
	}
	if t.screen, err = g.screen(image.Point{}); err != nil {
		return err
	}
	if t.place, err = g.placement(t.screen); err != nil {
		return err
	}
	return t.addRows()
}

func (t *gazeTable) readNumbers() (err error) {
	i := slices.IndexFunc(placeColumns, func(name string) bool { return t.Find(along("x", name)...) >= 0 && t.Find(along("y", name)...) >= 0 })
	if i < 0 {
		return errors.New("its columns of x and y are named unlike each other; name them x and y")
	}
	t.places = placeColumns[i]
	corner := []string{"presentedmediaposition?dacspx", "presentedmediaposition?rcspx", "presentedmediaposition?", "mediapos?", "mediapos?adcspx"}
	t.numbers, err = t.Numbers(t.Find(along("x", t.places)...), t.Find(along("y", t.places)...),
		t.Find(along("x", corner...)...), t.Find(along("y", corner...)...), t.Find("presentedmediawidth", "mediawidth"), t.Find("presentedmediaheight", "mediaheight"))
	return err
}

func isFixation(event string) bool {
	return slices.Contains([]string{"fixation", "fix", "efix"}, table.Bare(event))
}

// eyeOf returns L, R, or something else.
func (t *gazeTable) eyeOf(row table.Row) string { return strings.ToUpper(row.Cell(t.eye) + " ")[:1] }

// counted returns the rows that are fixations. Tobii repeats a fixation on the row of each sample in it.
func (t *gazeTable) counted() (rows []int) {
	eyes := map[[3]string]bool{}
	for _, row := range t.Rows {
		eyes[[3]string{row.Cell(t.subject), row.Cell(t.shown) + row.Cell(t.trial), t.eyeOf(row)}] = true
	}
	var last string
	for i, row := range t.Rows {
		has := func(eye string) bool {
			return eyes[[3]string{row.Cell(t.subject), row.Cell(t.shown) + row.Cell(t.trial), eye}]
		}
		this := fmt.Sprint(row.Cell(t.subject), row.Cell(t.shown), row.Cell(t.number), t.numbers[0][i], t.numbers[1][i])
		switch eye := t.eyeOf(row); {
		case t.kind >= 0 && !isFixation(row.Cell(t.kind)):
		case (eye == "L" || eye == "R") && eye != t.countedEye(has("L"), has("R"), t.source):
		case math.IsNaN(t.numbers[0][i] + t.numbers[1][i]):
			if t.number < 0 {
				t.blank = append(t.blank, fmt.Sprint("line ", row.Line))
			}
		case t.number < 0 || this != last:
			rows, last = append(rows, i), this
		}
	}
	return rows
}

// imageOf returns the name of a row's image.
func (t *gazeTable) imageOf(row table.Row, subject string) (string, error) {
	_, ofOneImage := t.gaze.imageOf(recording(t.source))
	switch name := cmp.Or(row.Cell(t.shown), t.linked(subject, row.Cell(t.trial))); {
	case name != "":
		return name, nil
	case t.shown >= 0 && t.number >= 0:
		return "", nil // between two images
	case t.shown < 0 && ofOneImage:
		return recording(t.source), nil
	}
	return "", fmt.Errorf("line %d names no image; fill in a column image on every line, name that column with --trial-variable, or link trials in trials.csv", row.Line)
}

func (t *gazeTable) addRows() error {
	spelling, farthest := map[int]string{}, math.Inf(-1)
	for _, r := range t.counted() {
		row := t.Rows[r]
		f := Fixation{X: t.numbers[0][r], Y: t.numbers[1][r], Subject: row.Cell(t.subject)}
		if t.subject < 0 && !strings.EqualFold(t.source.below, "fixations.csv") {
			f.Subject = t.subjectOf(t.source)
		}
		name, err := t.imageOf(row, f.Subject)
		if err != nil {
			return err
		}
		i := -1
		if name != "" {
			i, err = t.find(name, t.source)
		}
		if i >= 0 && inOtherFolder(name, spelling[i]) {
			err = fmt.Errorf("%q and %q both name %s; give the images the same subfolders, or remove the other's lines", name, spelling[i], t.Samples[i].Image)
		} else if i >= 0 {
			if farthest = max(farthest, f.X, f.Y); len(name) > len(spelling[i]) {
				spelling[i] = name
			}
			err = t.add(i, f, r)
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", row.Line, err)
		}
	}
	if len(spelling) > 0 && farthest < 2 && t.Origin != "shares" && !slices.Contains(shareColumns, t.places) {
		return errors.New("x and y look like shares of the image, as none reaches 2; if they are, give --origin shares")
	}
	return nil
}

func (t *gazeTable) add(i int, f Fixation, row int) error {
	left, top, width, height := t.numbers[2][row], t.numbers[3][row], t.numbers[4][row], t.numbers[5][row]
	place := t.place
	switch {
	case slices.Contains(shareColumns, t.places):
		f.X, f.Y, place = f.X-0.5, f.Y-0.5, standingAt(0, 0, 1, 1, false)
	case place != nil:
	case slices.Contains(shownColumns, t.places):
		place = standingAt(0, 0, width, height, false)
	case slices.Contains(screenColumns, t.places) && math.IsNaN(left+top):
		return errUnplaced
	case slices.Contains(screenColumns, t.places):
		place = standingAt(left, top, width, height, false)
	}
	return t.look(i, f, t.screen, place)
}
