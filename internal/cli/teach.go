package cli

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"percept-ga/model"
	"percept-ga/percept"
	"percept-ga/percept/shape"
)

type teachCommand struct {
	Targets  string   `arg:"" help:"Folder of <label>/<view>.png. Alpha is the mask; a picture without it is taken whole."`
	Out      string   `required:"" placeholder:"MODEL" help:"File for the model."`
	ScaleMin float64  `default:"0.5" help:"Least size to search, as a multiple of the taught picture's."`
	ScaleMax float64  `default:"2" help:"Greatest size to search."`
	Range    []string `sep:"none" placeholder:"[LABEL=]METERS" help:"How far from the camera the pictures were taken. Percepts then have ranges."`
	Seed     int64    `default:"1" help:"Seed of every random choice."`
	Threads  uint     `placeholder:"N" help:"Most threads. 0 is one for each processor."`
}

func (*teachCommand) Help() string {
	return "Example:\n\n\tpercept-ga teach parts --out parts.json --range 0.5"
}

// parseMeters reads the values of a flag that may be given for each label.
func parseMeters(flag string, values []string) (model.Meters, error) {
	meters := model.Meters{}
	for _, value := range values {
		equals := strings.LastIndex(value, "=")
		length, err := strconv.ParseFloat(value[equals+1:], 64)
		if err != nil || !(length > 0) {
			return nil, usageError{fmt.Errorf("--%s is %q; give a positive number of meters, as in 0.25 or LABEL=0.25", flag, value)}
		}
		meters[value[:max(equals, 0)]] = length
	}
	return meters, nil
}

func (t *teachCommand) Run(a *app) error {
	ranges, err := parseMeters("range", t.Range)
	if err != nil {
		return err
	}
	if err := shape.CheckScales(t.ScaleMin, t.ScaleMax); err != nil {
		return usageError{fmt.Errorf("%w, with --scale-min and --scale-max", err)}
	}
	if err := model.CheckReplaceable(t.Out, model.MethodShape); err != nil {
		return err
	}
	m, err := model.Teach(context.Background(), t.Targets, ranges, shape.TeachOptions{ScaleMin: t.ScaleMin, ScaleMax: t.ScaleMax, Seed: t.Seed, Threads: int(t.Threads)})
	if err == nil {
		err = m.Save(t.Out)
	}
	if err != nil {
		return err
	}
	var spans []float64
	for _, v := range m.Shapes.Views {
		spans = append(spans, percept.Span(v))
	}
	a.log.Info().Msgf("shapes will be sought from %.0f to %.0f pixels long; --scale-min and --scale-max change that", max(slices.Min(spans)*t.ScaleMin, shape.MinSide), slices.Max(spans)*t.ScaleMax)
	return a.printf("model: %s (labels: %d, views: %d)\n", t.Out, len(m.Classes), len(m.Shapes.Views))
}
