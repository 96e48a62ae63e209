package report

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"percept-ga/internal/files"
	"percept-ga/internal/outputs"
	"percept-ga/internal/rundir"
	"percept-ga/internal/text"
	"percept-ga/metric"
	"percept-ga/model"
	"percept-ga/train"
)

// The most runs of a report, and the most points of a curve and frames of the slider, which bound its size.
const maxRuns, maxPoints, maxFrames = 200, 400, 24

// A run is what a folder holds.
type run struct {
	Source
	name string
	// model is nil before the first generation, and a draft until the run has finished.
	model    *model.Model
	finished bool
	// history goes by class, and is thinned. Generations counts them all.
	history     [][]train.Progress
	generations int
	snapshots   []train.Snapshot
	foldScores  metric.Scores
	// scores is nil unless the run was scored.
	scores *model.Evaluation
}

func readRuns(sources []Source) (runs []*run, err error) {
	if len(sources) > maxRuns {
		return nil, fmt.Errorf("%d runs is past the limit of %d; give fewer", len(sources), maxRuns)
	}
	for _, source := range sources {
		r := &run{Source: source, name: filepath.Base(outputs.Resolved(source.Folder))}
		if err := r.read(); err != nil {
			return nil, err
		}
		runs = append(runs, r)
	}
	// A page that is passed on should not tell more of the disk than it must.
	for _, r := range runs {
		if slices.ContainsFunc(sources, func(s Source) bool {
			return s.Folder != r.Folder && filepath.Base(outputs.Resolved(s.Folder)) == r.name
		}) {
			r.name = filepath.Base(filepath.Dir(outputs.Resolved(r.Folder))) + "/" + r.name
		}
	}
	return runs, nil
}

func (r *run) read() (err error) {
	// The draft goes once the model is there, so a run that ends meanwhile is looked at twice.
	for _, name := range []string{model.FileName, rundir.DraftFile, model.FileName} {
		if path := filepath.Join(r.Folder, name); r.model == nil && files.Exists(path) {
			if r.model, err = model.Load(path); err != nil && files.Exists(path) {
				return err
			}
			r.finished = name == model.FileName
		}
	}
	if content, err := text.Read(filepath.Join(r.Folder, train.FoldScoresFile(r.Config.Folds)), 1); err == nil && r.finished {
		if err := json.Unmarshal(content, &r.foldScores); err != nil {
			return fmt.Errorf("%s is damaged; run the same train command again", filepath.Join(r.Folder, train.FoldScoresFile(r.Config.Folds)))
		}
	}
	var classes []string
	var curves []*thinner[train.Progress]
	err = eachLine(filepath.Join(r.Folder, rundir.HistoryFile), func(p train.Progress) {
		if !slices.Contains(classes, p.Class) {
			classes, curves = append(classes, p.Class), append(curves, &thinner[train.Progress]{most: maxPoints})
		}
		curves[slices.Index(classes, p.Class)].add(p)
		r.generations++
	})
	for _, curve := range curves {
		r.history = append(r.history, curve.all())
	}
	snapshots := thinner[train.Snapshot]{most: 4 * maxFrames}
	err = errors.Join(err, eachLine(filepath.Join(r.Folder, rundir.BestFile), func(s train.Snapshot) {
		if s.HasFilters() {
			snapshots.add(s)
		}
	}))
	r.snapshots = evenly(snapshots.all(), maxFrames)
	return err
}

// eachLine passes over a last line that is still being written.
func eachLine[Line any](path string, use func(Line)) error {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	for decoder, number := json.NewDecoder(bufio.NewReader(file)), 1; ; number++ {
		var line Line
		if err := decoder.Decode(&line); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("%s: line %d is damaged (%w); restore the file, or move it away", path, number, err)
		}
		use(line)
	}
}

// A thinner keeps evenly spaced values of a stream of any length, and the last.
type thinner[T any] struct {
	most, seen, halvings int
	kept, last           []T
}

func (t *thinner[T]) add(value T) {
	if t.last = append(t.last[:0], value); t.seen%(1<<t.halvings) == 0 {
		t.kept, t.last = append(t.kept, value), t.last[:0]
	}
	if t.seen++; len(t.kept) > t.most {
		for i := 0; i < len(t.kept); i += 2 {
			t.kept[i/2] = t.kept[i]
		}
		t.kept, t.halvings = t.kept[:t.most/2+1], t.halvings+1
	}
}

func (t *thinner[T]) all() []T { return slices.Concat(t.kept, t.last) }

// evenly returns at most so many values, from the first to the last.
func evenly[T any](values []T, most int) (some []T) {
	if len(values) <= most {
		return values
	}
	for i := range most {
		some = append(some, values[i*(len(values)-1)/max(most-1, 1)])
	}
	return some
}

func (r *run) summary() string {
	state := fmt.Sprintf("finished after %s", counted(r.generations, "generation"))
	if !r.finished {
		state = fmt.Sprintf("unfinished, after %s", counted(r.generations, "generation"))
	}
	summary := fmt.Sprintf("The %s method on %s, %s.", r.Config.Method, shortPath(r.Config.Data), state)
	if r.model != nil && len(r.model.Classes) > 1 {
		summary += " Classes: " + strings.Join(r.model.Classes, ", ") + "."
	}
	return summary
}

func counted(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprint(n, " ", thing, "s")
}

// shortPath keeps the last two names.
func shortPath(path string) string {
	path = outputs.Resolved(path)
	return filepath.Join(filepath.Base(filepath.Dir(path)), filepath.Base(path))
}

// withoutPaths shortens the run's paths in a message.
func (r *run) withoutPaths(message string) string {
	c := r.Config
	c.Rebase(func(path string) string {
		message = strings.ReplaceAll(message, path, shortPath(path))
		return path
	})
	return message
}
