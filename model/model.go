package model

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"percept-ga/dataset"
	"percept-ga/internal/files"
	"percept-ga/internal/rundir"
	"percept-ga/internal/text"
	"percept-ga/internal/whole"
	"percept-ga/percept"
	"percept-ga/raster"
)

const (
	// Version is the format that Save writes, and the newest that Load reads.
	Version = 1
	// FileName is the name of the model in a run folder.
	FileName = "model.json"
	// MaxMegabytes is the size of the largest model that is read.
	MaxMegabytes = 256
)

// A Method is a way to train, and the kind of model that it makes.
type Method string

const (
	// MethodLayered evolves layers of filters, with a fitted read-out.
	MethodLayered Method = "layered"
	// MethodClassic is the method of the 2004 slides.
	MethodClassic Method = "classic"
	// MethodColor is Artificial Color.
	MethodColor Method = "color"
	// MethodTexture is Fourier texture discrimination.
	MethodTexture Method = "texture"
	// MethodSparse learns a sparse code from unlabelled images.
	MethodSparse Method = "sparse"
	// MethodIttiKoch is the hand-wired model that the slides open with.
	MethodIttiKoch Method = "itti-koch"
	// MethodSpectralResidual is that of Hou and Zhang.
	MethodSpectralResidual Method = "spectral-residual"
	// MethodCenter is a Gaussian in the middle of any image.
	MethodCenter Method = "center"
	// MethodShape recognizes taught shapes.
	MethodShape Method = "shape"
	// MethodMargin is Margin Setting on the rows of a table.
	MethodMargin Method = "margin"
)

// A Model is everything that prediction needs. Of the methods' fields, only that of its Method is set.
type Model struct {
	Version int          `json:"version"`
	Method  Method       `json:"method"`
	Task    dataset.Task `json:"task,omitempty"`
	// Classes names the model's maps, or what it recognizes.
	Classes []string `json:"classes"`
	Classic *Classic `json:"classic,omitempty"`
	Layered *Layered `json:"layered,omitempty"`
	Cue     *Cue     `json:"cue,omitempty"`
	Sparse  *Sparse  `json:"sparse,omitempty"`
	Table   *Table   `json:"table,omitempty"`
	Shapes  *Shapes  `json:"shapes,omitempty"`
	// Levels is how to read 16-bit images, if training saw any.
	Levels raster.Levels `json:"levels,omitzero"`
	// Cuts says how each class's map becomes targets. Without them, it is cut at a half.
	Cuts []percept.Cut `json:"cuts,omitempty"`
}

// A part is one method's field of a Model.
type part interface{ check(classes int) error }

// part returns the field of the model's method, or nil if that is not set.
func (m *Model) part() part {
	switch {
	case m.Method == MethodClassic && m.Classic != nil:
		return m.Classic
	case m.Method == MethodLayered && m.Layered != nil:
		return m.Layered
	case (m.Method == MethodColor || m.Method == MethodTexture) && m.Cue != nil:
		return m.Cue
	case m.Method == MethodSparse && m.Sparse != nil:
		return m.Sparse
	case slices.Contains(BuiltIns, m.Method):
		return builtIn{method: m.Method}
	case m.Method == MethodShape && m.Shapes != nil:
		return m.Shapes
	case m.Method == MethodMargin && m.Table != nil:
		return m.Table
	}
	return nil
}

// Load reads a model file, or the model in a run folder. Where there is neither, the path may name one of [BuiltIns].
func Load(path string) (*Model, error) {
	name := Method(strings.ReplaceAll(strings.ToLower(path), "_", "-"))
	if files.IsFolder(path) {
		path = filepath.Join(path, FileName)
	}
	if !files.Exists(path) {
		if slices.Contains(BuiltIns, name) {
			return BuiltIn(name), nil
		}
		if draft := filepath.Join(filepath.Dir(path), rundir.DraftFile); filepath.Base(path) == FileName && files.Exists(draft) {
			return nil, fmt.Errorf("%s: no such model, since its run has not finished; train again to go on, or give %s for the model so far", path, draft)
		}
		return nil, fmt.Errorf("%s: no such model; give a model file, the folder of a finished run, or one of %s", path, BuiltIns)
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
		err = m.Check()
	}
	if err != nil {
		return nil, fmt.Errorf("not a sound model (%w); give the file as percept-ga wrote it", err)
	}
	return &m, nil
}

// Check returns an error unless the model is sound.
func (m *Model) Check() error {
	switch {
	case m.Version < 1:
		return errors.New("it has no version")
	case m.part() == nil:
		return fmt.Errorf("it holds nothing for the method %q", m.Method)
	case len(m.Classes) == 0:
		return errors.New("it has no classes")
	case m.Levels.Black < 0 || m.Levels.Black > m.Levels.White || m.Levels.White > raster.White:
		return fmt.Errorf("its levels are %v", m.Levels)
	case m.CheckMaps() != nil:
		return m.part().check(len(m.Classes))
	case m.Task != dataset.Masks && m.Task != dataset.Fixations:
		return fmt.Errorf("its task is %q", m.Task)
	case len(m.Cuts) > 0 && (len(m.Cuts) != len(m.Classes) || slices.ContainsFunc(m.Cuts, func(c percept.Cut) bool { return c.Level <= 0 || c.Threshold <= 0 })):
		return fmt.Errorf("its cuts are %v", m.Cuts)
	}
	for i, class := range m.Classes {
		// A class names a folder of maps.
		if !filepath.IsLocal(class) || filepath.Base(class) != class || class == "." || slices.Contains(m.Classes[:i], class) {
			return fmt.Errorf("%q cannot be the name of class %d", class, i+1)
		}
	}
	return m.part().check(len(m.Classes))
}

// Save writes the model file, whole or not at all.
func (m *Model) Save(path string) error {
	var content bytes.Buffer
	encoder := json.NewEncoder(&content)
	// Chromosomes are worth reading. Balls are thousands of numbers, which would each take a line.
	if m.Method == MethodClassic || m.Method == MethodLayered {
		encoder.SetIndent("", "  ")
	}
	if err := encoder.Encode(m); err != nil {
		return err
	}
	if content.Len() > MaxMegabytes<<20 {
		return fmt.Errorf("%s: the model would be past the limit of %d MB; learn from fewer rows or classes", path, MaxMegabytes)
	}
	return whole.Write(path, content.Bytes())
}

// CheckReplaceable returns an error if a path holds anything but an earlier model of a method.
func CheckReplaceable(path string, method Method) error {
	if !files.Exists(path) && !strings.HasSuffix(path, "/") && path != "" {
		return nil
	}
	if m, err := Load(path); err != nil || m.Method != method || files.IsFolder(path) {
		return fmt.Errorf("%s is already there or is a folder, and is not a %s model's file; give another file with --out", path, method)
	}
	return nil
}
