package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"percept-ga/margin"
	"percept-ga/model"
)

type marginCommand struct {
	Fit     marginFitCommand     `cmd:"" help:"Fit Margin Setting to a CSV table."`
	Predict marginPredictCommand `cmd:"" help:"Print the class of each row of a CSV table."`
}

func (*marginCommand) Help() string {
	return "Example:\n\n\tpercept-ga margin fit flowers.csv --out flowers.json\n\tpercept-ga margin predict flowers.json new-flowers.csv"
}

type marginFitCommand struct {
	Table     string  `arg:"" help:"CSV file of numbers and a class, with or without a header."`
	Out       string  `required:"" placeholder:"MODEL" help:"File for the model."`
	Class     string  `placeholder:"COLUMN" help:"Name of the column of classes, or its number from 1. By default it is one named class, label or target, or else the last."`
	Margin    float64 `placeholder:"0" help:"Share, below 1, by which every ball shrinks. It matters to predict --unknown."`
	Covers    int     `placeholder:"N" help:"Times that each class is covered with balls. By default 8 to 64, or 1 with --published."`
	Subsample int     `placeholder:"N" help:"Most rows of each class that one cover sees. By default all, unless the table is long and noisy."`
	Seed      int64   `default:"1" help:"Seed of every random choice."`
	Threads   uint    `placeholder:"N" help:"Most threads. 0 is one for each processor."`

	Published    bool     `group:"The paper's algorithm" help:"Use the algorithm of the paper's appendix. It suits few dimensions."`
	Generations  *int     `group:"The paper's algorithm" placeholder:"500" help:"I, the most balls of a class."`
	Tolerance    *float64 `group:"The paper's algorithm" placeholder:"0.001" help:"ε, the share of a class that may stay uncovered."`
	Samples      *int     `group:"The paper's algorithm" placeholder:"200" help:"s, the centers drawn in a generation."`
	Perturbation *float64 `group:"The paper's algorithm" placeholder:"0.1" help:"δ, the most that a mutation moves a coordinate."`
	Mutations    *int     `group:"The paper's algorithm" placeholder:"20" help:"L, the most mutations in a generation."`
}

func (*marginFitCommand) Help() string {
	return "Example:\n\n\tpercept-ga margin fit flowers.csv --out flowers.json"
}

// override replaces a value with that of a flag, if the flag was given.
func override[T any](value, flag *T) {
	if flag != nil {
		*value = *flag
	}
}

func (f *marginFitCommand) options(call *kong.Context) (margin.Options, error) {
	o := margin.Options{Margin: f.Margin, Covers: f.Covers, Subsample: f.Subsample, Seed: f.Seed, Threads: int(f.Threads)}
	for _, step := range call.Path {
		if step.Flag != nil && step.Flag.Group != nil && step.Flag.Name != "published" && !f.Published {
			return o, fmt.Errorf("only the paper's algorithm uses --%s; add --published, or remove it", step.Flag.Name)
		}
	}
	if f.Published {
		o.Published = new(margin.DefaultPublished())
		override(&o.Published.Generations, f.Generations)
		override(&o.Published.Tolerance, f.Tolerance)
		override(&o.Published.Samples, f.Samples)
		override(&o.Published.Perturbation, f.Perturbation)
		override(&o.Published.Mutations, f.Mutations)
	}
	return o, o.Check()
}

func (f *marginFitCommand) Run(a *app, call *kong.Context) error {
	options, err := f.options(call)
	if err != nil {
		return usageError{err}
	}
	if err := model.CheckReplaceable(f.Out, model.MethodMargin); err != nil {
		return err
	}
	m, err := model.FitTable(context.Background(), f.Table, f.Class, options, a.note)
	if err == nil {
		err = m.Save(f.Out)
	}
	if err != nil {
		return err
	}
	c := m.Table.Classifier
	a.log.Info().Msgf("column %d holds the classes, which start %q", m.Table.Class+1, c.Classes[:min(len(c.Classes), 10)])
	return a.printf("model: %s (classes: %d, features: %d, covers: %d, balls: %d)\n", f.Out, len(c.Classes), c.Features(), len(c.Covers), c.Balls())
}

type marginPredictCommand struct {
	Model   string   `arg:"" help:"File that margin fit wrote."`
	Table   string   `arg:"" help:"CSV file with the same features. It may still have its class column."`
	Unknown bool     `help:"Print \"unknown\" for a row outside every ball, and \"ambiguous\" for one in balls of two classes."`
	Margin  *float64 `placeholder:"X" help:"Margin to use in place of the model's. It implies --unknown."`
	Threads uint     `placeholder:"N" help:"Most threads. 0 is one for each processor."`
}

func (*marginPredictCommand) Help() string {
	return "Example:\n\n\tpercept-ga margin predict flowers.json new-flowers.csv"
}

func (p *marginPredictCommand) Run(a *app) error {
	m, err := model.Load(p.Model)
	if err != nil {
		return err
	}
	if m.Method != model.MethodMargin {
		return fmt.Errorf("%s is a %s model; give one that margin fit wrote", p.Model, m.Method)
	}
	c := m.Table.Classifier
	override(&c.Margin, p.Margin)
	if err := (margin.Options{Margin: c.Margin}).Check(); err != nil {
		return usageError{err}
	}
	predict := c.Predict
	if p.Unknown || p.Margin != nil {
		if predict = c.PredictStrictly; slices.Contains(c.Classes, margin.Unknown) || slices.Contains(c.Classes, margin.Ambiguous) {
			return fmt.Errorf("%s has a class named %q or %q, which could not be told from a refusal; rename it, and fit again", p.Model, margin.Unknown, margin.Ambiguous)
		}
	}
	x, err := m.Table.Read(p.Table, a.note)
	if err != nil {
		return err
	}
	labels, err := predict(x, int(p.Threads))
	if err != nil {
		return err
	}
	return a.printf("%s\n", strings.Join(labels, "\n"))
}
