package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

type initCommand struct {
	Data    string    `arg:"" help:"Folder of labelled images."`
	Reading dataFlags `embed:""`
}

func (*initCommand) Help() string { return "Example:\n\n\tpercept-ga init photos" }

func (i *initCommand) Run(a *app) error {
	reading, err := i.Reading.options()
	if err != nil {
		return err
	}
	set, err := reading.Open(i.Data)
	if err != nil {
		return err
	}
	c := defaults(defaultMethod).Config
	c.Data, c.Out, c.Options = i.Data, "run", reading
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
