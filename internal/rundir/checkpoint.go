package rundir

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"os"

	"percept-ga/internal/files"
	"percept-ga/internal/text"
)

const (
	// version is the format of the checkpoints that are written, and the newest that is read.
	version      = 1
	maxMegabytes = 256
)

var (
	logFiles = []string{HistoryFile, BestFile}
	errNewer = errors.New("upgrade percept-ga")
)

type envelope struct {
	Version int             `json:"version"`
	CRC32   uint32          `json:"crc32"`
	Body    json.RawMessage `json:"body"`
}

type body struct {
	LogBytes map[string]int64 `json:"log_bytes"`
	State    json.RawMessage  `json:"state"`
}

// A Checkpoint is a state that was saved.
type Checkpoint struct {
	State json.RawMessage
	// Fallback says why the one before the latest was read, if it was.
	Fallback error
	logBytes map[string]int64
}

// Latest returns the latest sound checkpoint, or nil if the folder holds no run.
func (d *Dir) Latest() (*Checkpoint, error) {
	if !files.Exists(d.Path(checkpointFile)) && !files.Exists(d.Path(previousFile)) {
		for _, name := range d.runFiles() {
			// A run that was killed before its first checkpoint leaves empty logs.
			if info, err := os.Stat(d.Path(name)); err == nil && info.Size() > 0 {
				return nil, fmt.Errorf("%s would be overwritten, and there is no checkpoint to go on from; give another folder with --out, or move it aside with --restart", d.Path(name))
			}
		}
		return nil, nil
	}
	latest, damage := d.read(checkpointFile)
	if d.sound = damage == nil; d.sound || errors.Is(damage, errNewer) {
		return latest, damage
	}
	previous, err := d.read(previousFile)
	if err != nil {
		return nil, fmt.Errorf("%w, and no earlier checkpoint is sound; start again with --restart", damage)
	}
	previous.Fallback = damage
	return previous, nil
}

// Peek returns the state of the latest sound checkpoint in a folder that another process may be writing.
func Peek(path string) (json.RawMessage, error) {
	d := &Dir{path: path}
	c, err := d.read(checkpointFile)
	if err != nil {
		if c, err = d.read(previousFile); err != nil {
			return nil, err
		}
	}
	return c.State, nil
}

func (d *Dir) read(name string) (*Checkpoint, error) {
	content, err := text.Read(d.Path(name), maxMegabytes)
	if err != nil {
		return nil, err
	}
	var e envelope
	var b body
	err = json.Unmarshal(content, &e)
	if e.Version > version {
		return nil, fmt.Errorf("%s has format version %d, and this program reads up to %d; %w", d.Path(name), e.Version, version, errNewer)
	}
	if err != nil || crc32.ChecksumIEEE(e.Body) != e.CRC32 || json.Unmarshal(e.Body, &b) != nil {
		return nil, fmt.Errorf("%s is damaged", d.Path(name))
	}
	for _, name := range logFiles {
		if info, err := os.Stat(d.Path(name)); b.LogBytes[name] > 0 && (err != nil || info.Size() < b.LogBytes[name]) {
			return nil, fmt.Errorf("%s has lost lines", d.Path(name))
		}
	}
	return &Checkpoint{State: b.State, logBytes: b.LogBytes}, nil
}

// Begin readies the logs to go on from a checkpoint, or from the start if it is nil.
func (d *Dir) Begin(from *Checkpoint) error {
	for _, name := range logFiles {
		var length int64
		if from != nil {
			length = from.logBytes[name]
		}
		l, err := openLog(d.Path(name), length)
		if err != nil {
			return err
		}
		d.logs[name] = l
	}
	return nil
}

// Save writes a checkpoint of the state and the logs, and keeps the one before.
func (d *Dir) Save(state any) (err error) {
	b := body{LogBytes: map[string]int64{}}
	for name, l := range d.logs {
		if b.LogBytes[name], err = l.sync(); err != nil {
			return err
		}
	}
	if b.State, err = json.Marshal(state); err != nil {
		return err
	}
	e := envelope{Version: version}
	if e.Body, err = json.Marshal(b); err != nil {
		return err
	}
	e.CRC32 = crc32.ChecksumIEEE(e.Body)
	content, err := json.Marshal(e)
	if err == nil && d.sound {
		err = os.Rename(d.Path(checkpointFile), d.Path(previousFile))
	}
	if err == nil {
		err = d.Write(checkpointFile, content)
	}
	d.sound = err == nil
	return err
}
