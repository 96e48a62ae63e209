package train

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"time"

	"percept-ga/internal/rundir"
	"percept-ga/model"
)

// A journal writes a run's files. With no folder, it writes nothing.
type journal struct {
	config Config
	data   data
	method method

	dir   *rundir.Dir
	saved time.Time
	// drafted says that this call has finished a generation.
	drafted bool
}

// open takes the run folder, and restores the method from its checkpoint. It
// changes no file until the workers have loaded the images, so that a run
// with a bad image leaves nothing to restart.
func (j *journal) open(ctx context.Context, o Options) (err error) {
	if j.config.Out == "" {
		return nil
	}
	if j.dir, err = rundir.Open(j.config.Out, model.FileName); err != nil {
		return err
	}
	var from *rundir.Checkpoint
	if !o.Restart {
		if from, err = j.dir.Latest(); err == nil && from != nil {
			err = j.restore(from, o.Note)
		}
	}
	if err == nil && !j.method.finished() {
		err = j.method.prepare(ctx)
	}
	if err == nil && o.Restart {
		var aside string
		if aside, err = j.dir.MoveAside(); aside != "" {
			o.Note("moved the old run to " + aside)
		}
	}
	if err == nil && !j.method.finished() {
		err = j.dir.RetireResults()
	}
	if err == nil {
		err = j.dir.Begin(from)
	}
	if err == nil {
		err = j.save()
	}
	if err != nil {
		return err
	}
	return j.dir.Write(rundir.ConfigFile, append([]byte("# The settings of this run.\n"), j.config.absolute().TOML()...))
}

func (j *journal) restore(from *rundir.Checkpoint, note func(string)) error {
	var state json.RawMessage
	old := checkpoint{State: &state}
	err := json.Unmarshal(from.State, &old)
	if err == nil {
		err = old.differences(j.checkpoint())
	}
	if err == nil {
		err = json.Unmarshal(state, j.method)
	}
	if err == nil {
		err = j.method.check()
	}
	if err != nil {
		return fmt.Errorf("%s holds a run that this one cannot go on from (%w); give another folder with --out, or move that run aside with --restart", j.config.Out, err)
	}
	if from.Fallback != nil {
		note(fmt.Sprintf("%v, so the checkpoint before is used", from.Fallback))
	}
	if j.method.finished() {
		note("the run in " + j.config.Out + " has already finished")
	} else {
		note("going on with the run in " + j.config.Out)
	}
	return nil
}

func (j *journal) save() error {
	j.saved = time.Now()
	return j.dir.Save(j.checkpoint())
}

// add records a generation.
func (j *journal) add(progress Progress, best []Snapshot) error {
	if j.dir == nil {
		return nil
	}
	err := j.dir.Append(rundir.HistoryFile, progress)
	for i := 0; err == nil && i < len(best); i++ {
		err = j.dir.Append(rundir.BestFile, best[i])
	}
	due := time.Since(j.saved).Seconds() >= j.config.CheckpointSeconds
	if err == nil && due {
		err = j.save()
	}
	if err == nil && (due || !j.drafted) {
		err = j.draft()
	}
	return err
}

// draft writes the model so far, for a look at a run that is under way or was stopped.
func (j *journal) draft() error {
	if j.drafted = true; j.method.finished() {
		return nil
	}
	m, _ := j.method.result()
	m.Levels = j.data.levels
	return m.Save(j.dir.Path(rundir.DraftFile))
}

// interrupted returns the error that stopped the run, and saves the work so far
// if that was the context's. Any other may have left half a generation.
func (j *journal) interrupted(ctx context.Context, cause error) error {
	if j.dir == nil || !errors.Is(cause, context.Cause(ctx)) {
		return cause
	}
	err := j.save()
	if err == nil && j.drafted {
		err = j.draft()
	}
	if err != nil {
		return errors.Join(cause, err)
	}
	return fmt.Errorf("stopped (%w); the work so far is saved in %s, and the same command goes on with it", cause, j.config.Out)
}

func (j *journal) finish(m *model.Model) error {
	if j.dir == nil {
		return nil
	}
	if err := j.save(); err != nil {
		return err
	}
	if err := m.Save(j.dir.Path(model.FileName)); err != nil {
		return err
	}
	return os.RemoveAll(j.dir.Path(rundir.DraftFile))
}

func (j *journal) writeJSON(name string, value any) error {
	content, err := json.Marshal(value)
	if err != nil || j.dir == nil {
		return err
	}
	return j.dir.Write(name, append(content, '\n'))
}

func (j *journal) close() error {
	if j.dir == nil {
		return nil
	}
	return j.dir.Close()
}
