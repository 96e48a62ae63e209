package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"percept-ga/dataset"
)

type initCommand struct {
	Data string `arg:"" help:"Folder of labelled images."`
}

func (*initCommand) Help() string { return "Example:\n\n\tpercept-ga init photos" }

func (i *initCommand) Run(a *app) error {
	set, err := dataset.Open(i.Data)
	if err != nil {
		return err
	}
	c := defaults(defaultMethod).Config
	c.Data, c.Out = i.Data, "run"
	file, err := os.OpenFile(defaultConfigFile, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s is already here; edit it, or move it away first", defaultConfigFile)
	}
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(file, "# Run percept-ga in this folder to train. Flags override these settings.\n# Paths start from this file's folder.\n%s", c.TOML())
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return a.printf("wrote %s for %d images with %s; run percept-ga to train\n", defaultConfigFile, len(set.Samples), set.Task)
}
