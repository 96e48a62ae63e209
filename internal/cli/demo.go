package cli

import (
	"cmp"
	"os"
	"path/filepath"

	"percept-ga/internal/figure"
	"percept-ga/internal/files"
	"percept-ga/internal/outputs"
	"percept-ga/internal/scenes"
	"percept-ga/model"
	"percept-ga/raster"
)

type demoCommand struct {
	Out     string `default:"demo" placeholder:"DIR" help:"Folder for the scenes, the run and its report, the maps and the percepts."`
	Threads uint   `placeholder:"N" help:"Most threads. 0 is one for each processor."`
}

func (*demoCommand) Help() string { return "Example:\n\n\tpercept-ga demo --out demo" }

func (d *demoCommand) Run(a *app, global *commands) (err error) {
	c := defaults(model.MethodLayered)
	c.Out, c.Threads, c.Effort = filepath.Join(d.Out, "run"), int(d.Threads), 0.25
	if c.Data, c.Val, err = scenes.Split(filepath.Join(d.Out, "scenes"), scenes.Fruit); err != nil {
		return err
	}
	trained, err := a.train(c, global.Kernel, true)
	if err != nil {
		return err
	}
	images, percepts := filepath.Join(c.Val, "images"), filepath.Join(d.Out, "percepts")
	p := &model.Perceiver{Model: trained, Options: model.Options{Threads: c.Threads}}
	if err := a.predict(trained, []string{images}, filepath.Join(d.Out, "maps"), p.Options); err != nil {
		return err
	}
	names, err := files.SomeImages(images)
	if err == nil {
		_, err = p.PerceiveFiles(a.stopped, []string{images}, model.Outputs{Folder: percepts})
	}
	if err != nil {
		return err
	}
	if err := overview(trained, filepath.Join(images, names[0]), filepath.Join(d.Out, "overview.png")); err != nil {
		return err
	}
	first := filepath.Join(percepts, files.Stem(names[0]))
	seen, err := os.ReadFile(first + ".json")
	if err != nil {
		return err
	}
	return a.printf("percept: %scartoon: %s.svg\npicture: %s\n", seen, first, filepath.Join(d.Out, "overview.png"))
}

func overview(trained *model.Model, image, path string) error {
	g := outputs.NewGuard(nil)
	g.Claim(path, image, outputs.IsMap)
	picture, err := raster.Read(image)
	if err = cmp.Or(g.Err, err); err == nil {
		picture, err = figure.Overview(trained, picture)
	}
	if err != nil {
		return err
	}
	return picture.WriteMarked(path, raster.MapMark)
}
