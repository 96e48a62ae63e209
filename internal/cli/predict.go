package cli

import (
	"errors"
	"fmt"
	"math"

	"percept-ga/dataset"
	"percept-ga/model"
)

// predictFlags are shared by the commands that run a model.
type predictFlags struct {
	Scale        *float64 `placeholder:"X" help:"How many input pixels span what one pixel of the training images spanned: 1 for crops or mosaics at the same resolution. By default the model decides. For shapes, it multiplies the sizes searched."`
	NoCenterBias bool     `help:"Leave out a layered fixation model's preference for the middle of the image."`
	Threads      uint     `placeholder:"N" help:"Most threads. 0 is one for each processor."`
}

func (f predictFlags) options(a *app) (model.Options, error) {
	o := model.Options{Threads: int(f.Threads), NoCenterBias: f.NoCenterBias, Note: a.note}
	if f.Scale != nil {
		if o.Scale = *f.Scale; !(o.Scale > 0) || math.IsInf(o.Scale, 0) {
			return o, usageError{fmt.Errorf("--scale is %v; give a positive number", o.Scale)}
		}
	}
	return o, nil
}

type predictCommand struct {
	Model  string       `arg:"" help:"Model file, run folder, or built-in: itti-koch, spectral-residual or center."`
	Inputs []string     `arg:"" name:"input" help:"Images, folders of images, videos, or - for Y4M on standard input."`
	Out    string       `required:"" placeholder:"DIR" help:"Folder for the maps."`
	NPY    bool         `name:"npy" help:"Write NumPy arrays of floats from 0 to 1, DIR/<stem>.npy, in place of PNGs."`
	Flags  predictFlags `embed:""`
}

func (*predictCommand) Help() string {
	return "Each map is a 16-bit gray PNG, DIR/<stem>.png, at its image's size. For a scan path, see perceive. Example:\n\n\tpercept-ga predict run new-photos --out maps"
}

func (p *predictCommand) Run(a *app) error {
	options, err := p.Flags.options(a)
	if err != nil {
		return err
	}
	if err := checkOutFolder(p.Out); err != nil {
		return err
	}
	m, err := loadMapper(p.Model)
	if err != nil {
		return err
	}
	if options.NoCenterBias && (m.Method != model.MethodLayered || m.Task != dataset.Fixations) {
		return usageError{fmt.Errorf("%s has no center bias; remove --no-center-bias", p.Model)}
	}
	options.NPY = p.NPY
	return a.predict(m, p.Inputs, p.Out, options)
}

func checkOutFolder(out string) error {
	if out == "" || out == "-" {
		return usageError{errors.New("--out names no folder; give a folder for the results")}
	}
	return nil
}

// loadMapper loads a model that makes maps.
func loadMapper(path string) (*model.Model, error) {
	m, err := model.Load(path)
	if err != nil {
		return nil, err
	}
	if err := m.CheckMaps(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

func (a *app) predict(m *model.Model, inputs []string, out string, o model.Options) error {
	done, err := m.PredictFiles(inputs, out, o)
	if err != nil {
		return err
	}
	return a.printDone("maps", out, done)
}

func (a *app) printDone(what, out string, done model.Counts) error {
	if done.Frames > 0 {
		return a.printf("%s: %s (images: %d, frames: %d)\n", what, out, done.Images, done.Frames)
	}
	return a.printf("%s: %s (images: %d)\n", what, out, done.Images)
}
