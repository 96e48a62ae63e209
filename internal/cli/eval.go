package cli

import (
	"errors"

	"percept-ga/model"
)

type evalCommand struct {
	Paths   []string     `arg:"" name:"model... data" help:"Model files, run folders or built-ins, and then a folder of labelled images."`
	JSON    bool         `help:"Print a line of JSON for each model."`
	Sigma   float64      `placeholder:"0.03" help:"Width of the fixation density for cc, as a share of the long side."`
	Flags   predictFlags `embed:""`
	Reading dataFlags    `embed:""`
}

func (*evalCommand) Help() string {
	return "Example:\n\n\tpercept-ga eval run other-run itti-koch other-photos"
}

func (e *evalCommand) Run(a *app) error {
	options, err := e.Flags.options(a)
	if err != nil {
		return err
	}
	scoring := model.EvalOptions{Options: options, Sigma: e.Sigma, Agreement: true}
	if err := scoring.Check(); err != nil {
		return usageError{err}
	}
	if len(e.Paths) < 2 {
		return usageError{errors.New("eval needs one or more models, and then a folder of labelled images")}
	}
	names := e.Paths[:len(e.Paths)-1]
	models := make([]*model.Model, len(names))
	for i, name := range names {
		if models[i], err = loadMapper(name); err != nil {
			return err
		}
	}
	reading, err := e.Reading.options()
	if err != nil {
		return err
	}
	set, err := reading.ForScoring().Open(e.Paths[len(names)])
	if err != nil {
		return err
	}
	evaluations, err := model.Compare(models, set, scoring)
	if err != nil {
		return err
	}
	for _, note := range evaluations[0].Notes {
		a.note(note)
	}
	if e.JSON {
		return a.printScoresJSON(names, evaluations)
	}
	if err := a.printScores("model", names, evaluations); err != nil {
		return err
	}
	return a.printSubjects(names, evaluations)
}
