// Package rundir keeps the files of one training run, so that it can stop at any moment and go on later.
package rundir

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"percept-ga/internal/files"
	"percept-ga/internal/whole"
)

// The files of a run, beside the model.
const (
	ConfigFile  = "config.toml"
	HistoryFile = "history.jsonl"
	TimingFile  = "timing.json"
	BestFile    = "best.jsonl"
	DraftFile   = "draft.json"
	ReportFile  = "report.html"
	FoldsFolder = "folds"

	checkpointFile = "checkpoint.json"
	previousFile   = "checkpoint.previous.json"
	lockFile       = ".lock"
)

// runFiles ends with the checkpoints, so that a run that is half moved aside is still known as a run.
func (d *Dir) runFiles() []string {
	return []string{d.model, "earlier-" + d.model, "earlier-" + ReportFile, ConfigFile, HistoryFile, BestFile, TimingFile, DraftFile, ReportFile, FoldsFolder, previousFile, checkpointFile}
}

// A Dir is a run folder that this process alone may write.
type Dir struct {
	path, model string
	lock        *flock.Flock
	logs        map[string]*log
	// sound says that the latest checkpoint can serve as the fallback for the next.
	sound bool
}

// Open makes the folder if need be, and locks it. The system drops the lock
// when the process ends, however it ends.
func Open(path, modelFile string) (*Dir, error) {
	d := &Dir{path: path, model: modelFile, lock: flock.New(filepath.Join(path, lockFile), flock.SetPermissions(0o666)), logs: map[string]*log{}}
	if err := os.MkdirAll(path, 0o777); err != nil {
		return nil, fmt.Errorf("%w; give a folder that you can write with --out", err)
	}
	locked, err := d.lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("cannot lock %s (%w); give a folder that you can write, on a file system with locks", path, err)
	}
	if !locked {
		return nil, fmt.Errorf("%s is in use by another job; wait for it, or give another folder with --out", path)
	}
	return d, nil
}

// Close flushes the logs, and lets go of the folder.
func (d *Dir) Close() (err error) {
	for _, l := range d.logs {
		err = cmp.Or(err, l.close())
	}
	return cmp.Or(err, d.lock.Unlock())
}

// Path returns the path of one of the run's files.
func (d *Dir) Path(name string) string { return filepath.Join(d.path, name) }

// Write replaces a file, whole or not at all.
func (d *Dir) Write(name string, content []byte) error {
	return whole.Write(d.Path(name), content)
}

func (d *Dir) existing() []string {
	return slices.DeleteFunc(d.runFiles(), func(name string) bool { return !files.Exists(d.Path(name)) })
}

// RetireResults renames the model and the report of a run that is being extended, so that they are not taken for its results.
func (d *Dir) RetireResults() (err error) {
	for _, name := range []string{ReportFile, d.model} {
		if files.Exists(d.Path(d.model)) && files.Exists(d.Path(name)) {
			err = cmp.Or(err, os.Rename(d.Path(name), d.Path("earlier-"+name)))
		}
	}
	return err
}

// MoveAside moves the run's files into a new subfolder, which it returns, or "" if there were none.
func (d *Dir) MoveAside() (string, error) {
	names := d.existing()
	if len(names) == 0 {
		return "", nil
	}
	aside := d.Path("old-1")
	for n := 2; files.Exists(aside); n++ {
		aside = d.Path(fmt.Sprint("old-", n))
	}
	err := os.Mkdir(aside, 0o777)
	for i := 0; err == nil && i < len(names); i++ {
		err = os.Rename(d.Path(names[i]), filepath.Join(aside, names[i]))
	}
	return aside, err
}
