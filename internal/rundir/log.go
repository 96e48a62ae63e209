package rundir

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"os"
	"time"
)

// A log is a file of JSON lines. A checkpoint records its length, and a
// resumed run cuts it back to that, so no line is lost or doubled.
type log struct {
	file    *os.File
	buffer  *bufio.Writer
	flushed time.Time
}

func openLog(path string, length int64) (*log, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, err
	}
	if err := file.Truncate(length); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &log{file: file, buffer: bufio.NewWriterSize(file, 1<<16)}, nil
}

// Append adds a line to HistoryFile or BestFile. Lines reach the file about once a second.
func (d *Dir) Append(name string, line any) error {
	l := d.logs[name]
	if err := json.NewEncoder(l.buffer).Encode(line); err != nil || time.Since(l.flushed) < time.Second {
		return err
	}
	l.flushed = time.Now()
	return l.buffer.Flush()
}

// sync puts every line on the disk, and returns the file's length.
func (l *log) sync() (int64, error) {
	if err := cmp.Or(l.buffer.Flush(), l.file.Sync()); err != nil {
		return 0, err
	}
	return l.file.Seek(0, io.SeekEnd)
}

func (l *log) close() error { return cmp.Or(l.buffer.Flush(), l.file.Close()) }
