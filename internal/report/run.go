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
	// row is nil unless the run was scored.
	row *scoreRow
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
			r.name = shortPath(r.Folder)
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
