package cli

import (
	"percept-ga/internal/export"
	"percept-ga/model"
)

type exportCommand struct {
	Model string `arg:"" help:"Model file, run folder, or built-in."`
	Out   string `required:"" placeholder:"DIR" help:"Folder for the figures and the arrays."`
}

func (*exportCommand) Help() string {
	return "Each layer or bank gives its weights and its genes, as PNG, SVG, PDF and .npy. Example:\n\n\tpercept-ga export run --out filters"
}

func (e *exportCommand) Run(a *app) error {
	if err := checkOutFolder(e.Out); err != nil {
		return err
	}
	m, err := model.Load(e.Model)
	if err != nil {
		return err
	}
	arrays, err := export.Filters(m, e.Out)
	if err != nil {
		return err
	}
	return a.printf("filters: %s (figures and arrays: %d)\n", e.Out, arrays)
}
