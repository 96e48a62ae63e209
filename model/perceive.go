package model

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"sync"

	"percept-ga/internal/files"
	"percept-ga/percept"
	"percept-ga/raster"
	"percept-ga/saliency"
)

// A Perceiver turns pictures into percepts. Only Model must be set.
type Perceiver struct {
	// Model is of shapes, or makes maps.
	Model *Model
	// With has models whose maps narrow a search for shapes, and weigh what it finds.
	With []*Model
	// Options.Scale multiplies the sizes at which shapes are sought.
	Options
	// Threshold is the least confidence of a target. Zero leaves it to the model.
	Threshold float64
	// RealSizes has targets' longer sides, and Focal is the camera's focal length in pixels. Together they give ranges.
	RealSizes Meters
	Focal     float64
	// ScanPath is the most fixations to add to a percept. ScanRadius is how far, in
	// pixels, attention keeps from where it has been. Zero is a sixteenth of the long side.
	ScanPath   int
	ScanRadius float64

	// told has the labels that were said not to fit.
	told sync.Map
}

const maxFixations = 1000

// Check returns an error if the settings do not fit together.
func (p *Perceiver) Check() error {
	switch {
	case !(p.Threshold >= 0 && p.Threshold <= 1):
		return fmt.Errorf("the threshold is %v; give a confidence above 0, up to 1", p.Threshold)
	case !(p.Focal >= 0 && p.Focal < math.MaxFloat32) || (p.Focal > 0) != (len(p.RealSizes) > 0):
		return errors.New("a range from size needs both --real-size and a positive --focal; give both, or neither")
	case p.ScanPath < 0 || p.ScanPath > maxFixations:
		return fmt.Errorf("the scan path has %d fixations; give up to %d", p.ScanPath, maxFixations)
	case !(p.ScanRadius >= 0 && p.ScanRadius < math.MaxFloat32) || p.ScanRadius > 0 && p.ScanPath == 0:
		return errors.New("--scan-radius is a positive number of pixels, and needs --scan-path; give both, or remove it")
	case p.Model.Shapes != nil && p.ScanPath > 0:
		return errors.New("a scan path follows a map, and a shape model makes none; give a model that does, such as itti-koch")
	case p.Model.Shapes == nil && len(p.With) > 0:
		return fmt.Errorf("--with adds cues to a search for shapes, and this is a %s model; give one that teach wrote", p.Model.Method)
	}
	for _, m := range p.mappers() {
		if err := m.CheckMaps(); err != nil {
			return err
		}
		if len(p.With) > 0 && len(m.Classes) > 1 && !slices.ContainsFunc(p.Model.Classes, func(label string) bool { return m.class(label) >= 0 }) {
			return fmt.Errorf("a cue has the classes %q, and none is among the shapes %q; name them alike", m.Classes, p.Model.Classes)
		}
	}
	return p.RealSizes.check(p.Model.Classes)
}

// class returns the index of the class with a name, or -1.
func (m *Model) class(name string) int {
	return slices.IndexFunc(m.Classes, func(class string) bool { return files.Fold(class) == files.Fold(name) })
}

// mappers returns the models whose maps are needed.
func (p *Perceiver) mappers() []*Model {
	if p.Model.Shapes == nil {
		return []*Model{p.Model}
	}
	return p.With
}

func (p *Perceiver) runners(video bool) (runners []*runner) {
	for _, m := range p.mappers() {
		runners = append(runners, m.newRunner(video))
	}
	return runners
}

// Perceive returns the percept of one image.
func (p *Perceiver) Perceive(picture *raster.Image) (percept.Percept, error) {
	if err := p.Check(); err != nil {
		return percept.Percept{}, err
	}
	return p.perceive(picture, p.runners(false), p.Options)
}

// Follow returns a function to call with each frame of a video in turn. Its percepts
// have the frame's number and time, and ids that follow targets. It keeps no frame.
func (p *Perceiver) Follow() (func(frame *raster.Image, seconds float64) (percept.Percept, error), error) {
	if err := p.Check(); err != nil {
		return nil, err
	}
	return p.follow(p.runners(true)), nil
}

func (p *Perceiver) follow(runners []*runner) func(*raster.Image, float64) (percept.Percept, error) {
	var tracker percept.Tracker
	frames := 0
	return func(frame *raster.Image, seconds float64) (percept.Percept, error) {
		seen, err := p.perceive(frame, runners, p.Options)
		tracker.Follow(seen.Targets)
		seen.Frame, seen.Time = new(frames), new(math.Round(seconds*1e6)/1e6)
		frames++
		return seen, err
	}
}

func (p *Perceiver) perceive(picture *raster.Image, runners []*runner, o Options) (seen percept.Percept, err error) {
	seen = percept.Percept{Version: percept.Version, Width: picture.Width, Height: picture.Height}
	var targets []percept.Target
	if p.Model.Shapes == nil {
		var grids []raster.Grid
		if grids, err = runners[0].grids(picture, o); err == nil {
			targets, seen.ScanPath = p.regions(grids, picture.Size()), p.scanPath(grids, picture.Size())
		}
	} else {
		targets, err = p.shapes(picture, runners, o)
	}
	seen.Targets = append([]percept.Target{}, targets...)
	for i := range seen.Targets {
		seen.Targets[i].Range = p.rangeOf(seen.Targets[i])
		seen.Targets[i].Round()
	}
	return seen, err
}

func (p *Perceiver) regions(grids []raster.Grid, size image.Point) (targets []percept.Target) {
	for class, grid := range grids {
		cut := p.Model.cut(class)
		cut.Threshold = cmp.Or(p.Threshold, cut.Threshold)
		targets = append(targets, cut.Targets(p.Model.Classes[class], grid, size)...)
	}
	slices.SortStableFunc(targets, func(a, b percept.Target) int { return cmp.Compare(b.Confidence, a.Confidence) })
	return targets
}

// scanPath follows the greatest of the classes' maps.
func (p *Perceiver) scanPath(grids []raster.Grid, size image.Point) []saliency.Fixation {
	if p.ScanPath == 0 {
		return nil
	}
	path := []saliency.Fixation{}
	for _, f := range saliency.ScanPath(raster.Greatest(grids), size, p.ScanPath, cmp.Or(p.ScanRadius, float64(max(size.X, size.Y))/16)) {
		f.X, f.Y, f.Saliency = math.Round(f.X*10)/10, math.Round(f.Y*10)/10, math.Round(f.Saliency*1e4)/1e4
		path = append(path, f)
	}
	return path
}
