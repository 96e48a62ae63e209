package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/google/renameio/v2"

	"percept-ga/dataset"
	"percept-ga/internal/files"
	"percept-ga/internal/text"
)

const (
	// Version is the format that Save writes, and the newest that Load reads.
	Version = 1
	// FileName is the name of the model in a run folder.
	FileName = "model.json"
	// MaxMegabytes is the size of the largest model that is read.
	MaxMegabytes = 64
)

// A Method is a way to train, and the kind of model that it makes.
type Method string

const (
	// MethodLayered evolves layers of filters, with a fitted read-out.
	MethodLayered Method = "layered"
	// MethodClassic is the method of the 2004 slides.
	MethodClassic Method = "classic"
)

// A Model is everything that prediction needs. Of the methods' fields, only that of its Method is set.
type Model struct {
	Version int          `json:"version"`
	Method  Method       `json:"method"`
	Task    dataset.Task `json:"task"`
	// Classes names the model's maps.
	Classes []string `json:"classes"`
	Classic *Classic `json:"classic,omitempty"`
	Layered *Layered `json:"layered,omitempty"`
}

// Load reads a model file, or the model in a run folder.
func Load(path string) (*Model, error) {
	if files.IsFolder(path) {
		path = filepath.Join(path, FileName)
	}
	if !files.Exists(path) {
		return nil, fmt.Errorf("%s: no such model; give a model file, or the folder of a finished run", path)
	}
	content, err := text.Read(path, MaxMegabytes)
	if err != nil {
		return nil, err
	}
	m, err := Parse(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// Parse reads the content of a model file.
func Parse(content []byte) (*Model, error) {
	var m Model
	err := json.Unmarshal(content, &m)
	if m.Version > Version {
		return nil, fmt.Errorf("the model has format version %d, and this program reads up to %d; upgrade percept-ga", m.Version, Version)
	}
	if err == nil {
		err = m.check()
	}
	if err != nil {
		return nil, fmt.Errorf("not a sound model (%w); give the %s that train wrote", err, FileName)
	}
	return &m, nil
}

func (m *Model) check() error {
	switch {
	case m.Version < 1:
		return errors.New("it has no version")
	case m.Task != dataset.Masks && m.Task != dataset.Fixations:
		return fmt.Errorf("its task is %q", m.Task)
	case len(m.Classes) == 0:
		return errors.New("it has no classes")
	}
	for i, class := range m.Classes {
		// A class names a folder of maps.
		if !filepath.IsLocal(class) || filepath.Base(class) != class || class == "." || slices.Contains(m.Classes[:i], class) {
			return fmt.Errorf("%q cannot be the name of class %d", class, i+1)
		}
	}
	if m.Method == MethodClassic && m.Classic != nil {
		return m.Classic.check(len(m.Classes))
	}
	if m.Method == MethodLayered && m.Layered != nil {
		return m.Layered.check(len(m.Classes))
	}
	return fmt.Errorf("it has no filters for the method %q", m.Method)
}

// Save writes the model file, whole or not at all.
func (m *Model) Save(path string) error {
	content, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return err
	}
	return renameio.WriteFile(path, append(content, '\n'), 0o666)
}
