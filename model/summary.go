package model

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"

	"percept-ga/percept"
)

// A summary writes the outputs that take all the percepts of a call, in order.
type summary struct {
	writers []func(percept.Percept) error
	// closers run in order.
	closers []func() error
}

func create(path string) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	return os.Create(path)
}

// newSummary returns one that must be closed, even with an error.
func newSummary(out Outputs, labels []string) (s *summary, err error) {
	s = &summary{}
	if out.Lines != nil {
		s.writers = append(s.writers, func(p percept.Percept) error { return json.NewEncoder(out.Lines).Encode(p) })
	}
	if out.CSV != "" {
		err = s.addCSV(out.CSV)
	}
	if err == nil && out.COCO != "" {
		err = s.addCOCO(out.COCO, labels)
	}
	return s, err
}

func (s *summary) addCSV(path string) error {
	file, err := create(path)
	if err != nil {
		return err
	}
	s.writers, s.closers = append(s.writers, func(p percept.Percept) error { return p.WriteCSV(file) }), append(s.closers, file.Close)
	_, err = io.WriteString(file, percept.CSVHeader)
	return err
}

func (s *summary) addCOCO(path string, labels []string) error {
	file, err := create(path)
	if err != nil {
		return err
	}
	spool, err := os.CreateTemp(filepath.Dir(path), ".images")
	if err != nil {
		return errors.Join(err, file.Close())
	}
	coco, err := percept.NewCOCO(file, spool, labels)
	s.writers, s.closers = append(s.writers, coco.Add), append(s.closers, coco.Finish, spool.Close, file.Close)
	// Unnamed, the spool goes when the process does.
	return errors.Join(err, os.Remove(spool.Name()))
}

func (s *summary) add(p percept.Percept) (err error) {
	for i := 0; err == nil && i < len(s.writers); i++ {
		err = s.writers[i](p)
	}
	return err
}

func (s *summary) close() (err error) {
	for _, closer := range s.closers {
		err = errors.Join(err, closer())
	}
	return err
}
