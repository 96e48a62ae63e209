package cli

import (
	"context"
	"fmt"
	"path/filepath"

	"percept-ga/internal/files"
	"percept-ga/internal/report"
	"percept-ga/internal/rundir"
	"percept-ga/model"
)

type reportCommand struct {
	Runs    []string `arg:"" name:"run" help:"Run folders, finished or not. The page goes into the first, and shows its filters."`
	Val     string   `placeholder:"DATA" help:"Labelled images to score on. By default they are the first run's val, or else its training images."`
	Effort  float64  `default:"1" placeholder:"X" help:"Multiplies the images that are scored, 100 at most by default, and the work of measuring each filter."`
	Threads uint     `placeholder:"N" help:"Most threads. 0 is one for each processor."`
}

func (*reportCommand) Help() string {
	return "Example:\n\n\tpercept-ga report run other-run --val other-photos"
}

func (r *reportCommand) Run(a *app) error {
	if !(r.Effort >= 0.01 && r.Effort <= 10_000) {
		return usageError{fmt.Errorf("--effort is %v; give a number from 0.01 to 10000", r.Effort)}
	}
	sources := make([]report.Source, len(r.Runs))
	for i, folder := range r.Runs {
		if filepath.Base(folder) == model.FileName {
			folder = filepath.Dir(folder)
		}
		path := filepath.Join(folder, rundir.ConfigFile)
		if !files.Exists(path) {
			return fmt.Errorf("%s has no %s; give a folder that train wrote with --out", folder, rundir.ConfigFile)
		}
		file, err := fileLayer(path)
		if err != nil {
			return err
		}
		c, err := merge(file)
		if sources[i] = (report.Source{Folder: folder, Config: c.Config}); err != nil {
			return err
		}
	}
	return a.report(context.Background(), sources, report.Options{Val: r.Val, Effort: r.Effort, Threads: int(r.Threads)})
}

func (a *app) report(ctx context.Context, sources []report.Source, o report.Options) error {
	path, notes, err := report.Write(ctx, sources, o)
	if err != nil {
		return err
	}
	for _, note := range notes {
		a.note("in the report, " + note)
	}
	return a.printf("report: %s\n", path)
}
