package cli

import (
	"encoding/json"
	"fmt"
	"strings"

	"percept-ga/dataset"
	"percept-ga/internal/check"
	"percept-ga/internal/settings"
	"percept-ga/raster"
)

// dataFlags are those of train that say how to read a folder.
type dataFlags struct {
	dataset.Options `embed:""`
}

func (d dataFlags) options() (dataset.Options, error) {
	o := dataset.Defaults()
	for i, field := range settings.Fields(&o) {
		if given := settings.Fields(&d.Options)[i]; !given.Value.IsZero() {
			field.Set(given)
		}
		if err := field.Check(); err != nil {
			return o, usageError{err}
		}
	}
	return o, nil
}

type checkCommand struct {
	Data    string    `arg:"" help:"Folder of labelled images."`
	JSON    bool      `help:"Print the report as JSON."`
	Out     string    `placeholder:"DIR" help:"Folder for masks/<stem>.png and overlays/<stem>.png."`
	Threads uint      `placeholder:"N" help:"Most threads. 0 is one for each processor."`
	Reading dataFlags `embed:""`
}

func (*checkCommand) Help() string { return "Example:\n\n\tpercept-ga check photos --out checked" }

func (c *checkCommand) Run(a *app) error {
	options, err := c.Reading.options()
	if err != nil {
		return err
	}
	r, err := check.Folder(c.Data, options, c.Out, int(c.Threads))
	if err != nil {
		return err
	}
	if c.JSON {
		err = json.NewEncoder(a.out).Encode(r)
	} else {
		err = a.printTable(describe(r))
	}
	if err == nil && len(r.Problems) > 0 {
		err = fmt.Errorf("%s cannot be trained on as it is (problems: %d); the first: %s", c.Data, len(r.Problems), r.Problems[0])
	}
	return err
}

func describe(r *check.Report) string {
	var text strings.Builder
	if r.Images > 0 {
		fmt.Fprintf(&text, "labels: %s\nimages: %d, from %d×%d to %d×%d\n", r.Labels, r.Images, r.Sizes[0][0], r.Sizes[0][1], r.Sizes[1][0], r.Sizes[1][1])
	}
	if r.Levels != (raster.Levels{}) {
		fmt.Fprintf(&text, "16-bit levels: %d is black, and %d is white\n", r.Levels.Black, r.Levels.White)
	}
	if r.Task == dataset.Fixations {
		fmt.Fprintf(&text, "fixations: %d, and %d off their image\nsubjects: %d\n", r.Fixations, r.Dropped, r.Subjects)
	}
	for i, c := range r.Classes {
		if i == 0 {
			text.WriteString("\nclass\timages\ttargets\tpixels\tlong side: least\tmedian\tgreatest\n")
		}
		fmt.Fprintf(&text, "%s\t%d\t%d\t%.2f%%\t%.0f\t%.0f\t%.0f\n", c.Name, c.Images, c.Targets, 100*c.Share, c.Sizes[0], c.Sizes[1], c.Sizes[2])
	}
	for _, note := range r.Notes {
		text.WriteString("note: " + note + "\n")
	}
	for _, problem := range r.Problems {
		text.WriteString("problem: " + problem + "\n")
	}
	return text.String()
}
