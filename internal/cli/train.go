package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kong"

	"percept-ga/internal/files"
	"percept-ga/internal/kernel"
	"percept-ga/internal/parallel"
	"percept-ga/internal/report"
	"percept-ga/internal/scenes"
	"percept-ga/model"
	"percept-ga/train"
)

type trainCommand struct {
	Flags   config `embed:""`
	File    string `name:"config" placeholder:"FILE" help:"TOML file of settings, which flags override. With no DATA, it is ./percept-ga.toml."`
	Restart bool   `help:"Move the run that the folder holds aside, and start again."`
}

func (*trainCommand) Help() string {
	return "Example:\n\n\tmpirun -np 4 percept-ga train photos --val other-photos --out run"
}

func (t *trainCommand) Run(a *app, global *commands, call *kong.Context) error {
	c, err := t.settings(call)
	if err != nil {
		return usageError{err}
	}
	if t.File != "" {
		a.log.Info().Msg("the settings come from " + t.File)
	} else if files.Exists(defaultConfigFile) {
		a.log.Info().Msgf("with DATA given, %s is not read; add --config %[1]s to use it", defaultConfigFile)
	}
	if c.Data == "" {
		var val string
		if c.Data, val, err = scenes.Split(filepath.Join(c.Out, c.Draw+"-scenes"), scenes.Kind(c.Draw)); err != nil {
			return err
		}
		if c.Folds == 0 {
			c.Val = cmp.Or(c.Val, val)
		}
	}
	_, err = a.train(c, global.Kernel, t.Restart)
	return err
}

func (t *trainCommand) settings(call *kong.Context) (config, error) {
	layers := []layer{flagLayer(t.Flags, call)}
	if t.File == "" && t.Flags.Data == "" && files.Exists(defaultConfigFile) {
		t.File = defaultConfigFile
	}
	if t.File != "" {
		file, err := fileLayer(t.File)
		if err != nil {
			return config{}, err
		}
		layers = append([]layer{file}, layers...)
	}
	c, err := merge(layers...)
	if t.Flags.Data == "" && t.Flags.Draw != "" && c.Draw != "none" {
		c.Data = "" // the flag overrides the file's data
	}
	switch {
	case err != nil:
	case c.Data == "" && c.Draw == "none":
		err = errors.New("there is nothing to train on; run percept-ga train DATA --out RUN, or percept-ga init DATA to write a " +
			defaultConfigFile + ", or try percept-ga demo")
	case c.Out == "":
		err = errors.New("there is nowhere to put the model; give a folder with --out")
	}
	return c, err
}

// train runs the training that both train and demo do, and prints its result.
func (a *app) train(c config, kernelName string, restart bool) (*model.Model, error) {
	if a.stopped == nil {
		a.stopped = stopContext()
	}
	a.logStart(c.Config)
	progress := newProgress(a)
	result, err := train.Run(a.stopped, c.Config, train.Options{
		Workers: a.workers, Kernel: kernelName, Restart: restart,
		Note:     a.note,
		Inform:   func(choice string) { a.log.Info().Msg(choice) },
		Progress: progress.show,
	})
	progress.end()
	if err != nil {
		return nil, err
	}
	a.logWork(result.Work)
	if err := a.printResult(c.Config, result); err != nil || !c.Report {
		return result.Model, err
	}
	// A quick run gets a quick report. The model is safe by now, so a report that fails is no failed run.
	o := report.Options{Effort: min(max(2*c.Effort, 0.25), 1), Threads: c.Threads}
	if err := a.report(a.stopped, []report.Source{{Folder: c.Out, Config: c.Config}}, o); err != nil {
		a.note("there is no report: " + err.Error())
	}
	return result.Model, nil
}

func (a *app) logWork(work train.Work) {
	if work.Generations > 0 {
		done := a.log.Info().Int("generations", work.Generations).Float64("seconds", rounded(work.Elapsed.Seconds()))
		if work.MultiplyAdds > 0 {
			done.Float64("giga_multiply_adds_a_second", rounded(work.MultiplyAdds/float64(work.Elapsed))).
				Float64("cache_hit_rate", rounded(1-work.Computed/work.MultiplyAdds))
		}
		done.Msg("trained")
		t, working := work.Timing, 0
		for _, effort := range t.Efforts {
			working += int(min(effort.Pieces, 1))
		}
		if t.Rounds > 0 {
			a.log.Info().Float64("master", rounded(t.Master)).Float64("workers", rounded(t.Workers)).Float64("waiting", rounded(t.Waiting)).
				Float64("communication", rounded(t.Communication)).Msgf("seconds spent, with %d of %d workers at work", working, len(t.Efforts))
		}
	}
}

func (a *app) printResult(c train.Config, result *train.Result) error {
	var summary strings.Builder
	for _, outcome := range result.Outcomes {
		fmt.Fprintf(&summary, "%s: training score %.4f at generation %d (%s)\n",
			strings.Join(outcome.Classes, ", "), outcome.Score, outcome.Generations, outcome.Status)
	}
	if err := a.printf("%smodel: %s\n", &summary, filepath.Join(c.Out, model.FileName)); err != nil || result.Validation == nil {
		return err
	}
	return a.printScores("val", []string{cmp.Or(c.Val, fmt.Sprint(c.Folds, " folds"))}, []model.Evaluation{*result.Validation})
}

// logStart shows what each rank may use, since launchers often bind a rank to one core.
func (a *app) logStart(c train.Config) {
	start := a.log.Info().Str("data", c.Data).Str("method", string(c.Method)).Str("kernel", kernel.Active().Name)
	if a.workers == nil {
		start.Int("threads", parallel.Threads(c.Threads)).Msg("training")
		return
	}
	start.Int("workers", len(a.seats)-1).Msg("training")
	for first := 1; first < len(a.seats); {
		seat, last := a.seats[first], first
		for last+1 < len(a.seats) && a.seats[last+1].Like(seat) {
			last++
		}
		threads := min(seat.Threads, cmp.Or(c.Threads, seat.Threads))
		a.log.Info().Str("host", seat.Host).Int("usable_cpus", len(seat.CPUs)).Int("threads", threads).Msgf("ranks %d to %d", first, last)
		first = last + 1
	}
}
