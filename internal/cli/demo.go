package cli

import (
	"path/filepath"

	"percept-ga/internal/scenes"
	"percept-ga/model"
	"percept-ga/train"
)

type demoCommand struct {
	Out     string `default:"demo" placeholder:"DIR" help:"Folder for the scenes, the run and the maps."`
	Threads uint   `placeholder:"N" help:"Most threads. 0 is one for each processor."`
}

func (*demoCommand) Help() string { return "Example:\n\n\tpercept-ga demo --out demo" }

func (d *demoCommand) Run(a *app, global *commands) (err error) {
	c := train.Defaults(model.MethodLayered)
	c.Out, c.Threads, c.Effort = filepath.Join(d.Out, "run"), int(d.Threads), 0.25
	if c.Data, c.Val, err = scenes.Split(filepath.Join(d.Out, "scenes"), scenes.Fruit); err != nil {
		return err
	}
	trained, err := a.train(c, global.Kernel, true)
	if err != nil {
		return err
	}
	return a.predict(trained, []string{filepath.Join(c.Val, "images")}, filepath.Join(d.Out, "maps"), model.Options{Threads: c.Threads})
}
