package cli

import (
	"errors"
	"os"
	"os/signal"
	"syscall"

	"percept-ga/model"
)

type perceiveCommand struct {
	Model      string       `arg:"" help:"File that teach wrote, or any model that makes maps, such as itti-koch."`
	Inputs     []string     `arg:"" name:"input" help:"Images, folders of images, videos, or - for Y4M on standard input."`
	Out        string       `required:"" placeholder:"DIR" help:"Folder for the percepts, or - for lines of JSON on standard output."`
	With       []string     `sep:"none" placeholder:"MODEL" help:"A color, texture or saliency model that narrows and weighs a search for shapes."`
	Threshold  *float64     `placeholder:"X" help:"Least confidence of a target, above 0 and up to 1. By default it comes from training."`
	RealSize   []string     `sep:"none" placeholder:"[LABEL=]METERS" help:"A target's longer side. With --focal, percepts then have ranges."`
	Focal      float64      `placeholder:"PIXELS" help:"The camera's focal length, in the input's pixels."`
	ScanPath   int          `placeholder:"N" help:"Add up to this many fixations, in the order in which the map draws attention."`
	ScanRadius float64      `placeholder:"PIXELS" help:"Least distance between two of them. By default it is a sixteenth of the long side."`
	Overlay    bool         `help:"Also draw each cartoon on its image."`
	COCO       string       `name:"coco" placeholder:"FILE" help:"Also write all targets as COCO JSON."`
	CSV        string       `name:"csv" placeholder:"FILE" help:"Also write all targets as a table."`
	Flags      predictFlags `embed:""`
}

func (*perceiveCommand) Help() string {
	return "An image gives DIR/<stem>.json and its cartoon DIR/<stem>.svg, and a video DIR/<stem>.jsonl. Example:\n\n\tpercept-ga perceive parts.json photos clip.mp4 --out percepts --with color-run"
}

func (c *perceiveCommand) Run(a *app) (err error) {
	p := &model.Perceiver{Focal: c.Focal, ScanPath: c.ScanPath, ScanRadius: c.ScanRadius}
	if override(&p.Threshold, c.Threshold); c.Threshold != nil && p.Threshold == 0 {
		return usageError{errors.New("--threshold is 0, which every pixel passes; give a confidence above 0, up to 1")}
	}
	out := model.Outputs{Folder: c.Out, Overlay: c.Overlay, COCO: c.COCO, CSV: c.CSV}
	switch c.Out {
	case "-":
		out.Lines = a.out
	case "":
		return usageError{errors.New("--out is empty; give a folder for the percepts")}
	}
	if p.Options, err = c.Flags.options(a); err != nil {
		return err
	}
	if p.RealSizes, err = parseMeters("real-size", c.RealSize); err != nil {
		return err
	}
	if p.Model, err = model.Load(c.Model); err != nil {
		return err
	}
	for _, path := range c.With {
		cue, err := loadMapper(path)
		if err != nil {
			return err
		}
		p.With = append(p.With, cue)
	}
	if err := p.Check(); err != nil {
		return usageError{err}
	}
	// A live stream is ended by Ctrl-C, or by a reader that has had enough.
	signal.Ignore(syscall.SIGPIPE)
	out.Stopped = func() { os.Exit(a.exit(errors.New("stopped; the percepts so far are written"))) }
	done, err := p.PerceiveFiles(stopContext(), c.Inputs, out)
	if err != nil || out.Lines != nil {
		return err
	}
	return a.printDone("percepts", c.Out, done)
}
