package model

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"sync"

	"percept-ga/percept"
)

// A summary writes the outputs that take all the percepts of a call, in order. It
// opens them at the first, so that a call that fails at once leaves the earlier ones.
type summary struct {
	out    Outputs
	labels []string

	mu             sync.Mutex
	opened, closed bool
	writers        []func(percept.Percept) error
	// closers run in order.
	closers []func() error
}

func create(path string) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	return os.Create(path)
}

func (s *summary) open() (err error) {
	if s.out.Lines != nil {
		s.writers = append(s.writers, func(p percept.Percept) error { return json.NewEncoder(s.out.Lines).Encode(p) })
	}
	if s.out.CSV != "" {
		err = s.addCSV(s.out.CSV)
	}
	if err == nil && s.out.COCO != "" {
		err = s.addCOCO(s.out.COCO, s.labels)
	}
	return err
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
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return context.Canceled
	}
	if !s.opened {
		s.opened, err = true, s.open()
	}
	for i := 0; err == nil && i < len(s.writers); i++ {
		err = s.writers[i](p)
	}
	return err
}

func (s *summary) close() (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, closer := range s.closers {
		err = errors.Join(err, closer())
	}
	s.closed, s.closers = true, nil
	return err
}
