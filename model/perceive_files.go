package model

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"percept-ga/dataset"
	"percept-ga/internal/outputs"
	"percept-ga/internal/video"
	"percept-ga/internal/whole"
	"percept-ga/percept"
	"percept-ga/raster"
)

// Outputs says where percepts go.
type Outputs struct {
	// Folder gets <stem>.json and <stem>.svg for an image, and <stem>.jsonl for a video.
	Folder string
	// Lines, if set, gets a line of JSON for each image and frame, and there is no Folder.
	Lines io.Writer
	// Overlay adds <stem>.overlay.png, or <stem>/000000.overlay.png and on.
	Overlay bool
	// COCO and CSV, if set, are files for all the targets.
	COCO, CSV string
	// Stopped, if set, is called if the context ends, once those two are whole.
	Stopped func()
}

const overlayEnding = ".overlay.png"

// claim refuses outputs that would replace anything but earlier ones.
func (out Outputs) claim(all inputs) error {
	if out.Lines != nil && out.Overlay {
		return errors.New("overlays need a folder; give one with --out")
	}
	if out.COCO == "-" || out.CSV == "-" {
		return errors.New("--coco and --csv take files; for standard output, give --out -")
	}
	g := outputs.NewGuard(paths(all.images, all.videos))
	named := map[string]string{}
	for _, in := range slices.Concat(all.images, all.videos) {
		if other, taken := named[in.name]; taken {
			return fmt.Errorf("%s and %s would both be named %s in the percepts; give the folder that holds them both", other, in.path, in.name)
		}
		named[in.name] = in.path
	}
	if out.Lines == nil {
		out.claimFolder(g, all)
	}
	if out.COCO != "" {
		g.Claim(out.COCO, "--coco", outputs.StartsWith(percept.COCOMark))
	}
	if out.CSV != "" {
		g.Claim(out.CSV, "--csv", outputs.StartsWith(percept.CSVHeader))
	}
	return g.Err
}

func (out Outputs) claimFolder(g *outputs.Guard, all inputs) {
	isPercept := outputs.StartsWith(fmt.Sprintf(`{"version":%d,"image":`, percept.Version))
	for _, in := range all.images {
		g.Claim(out.base(in)+".json", in.path, isPercept)
		g.Claim(out.base(in)+".svg", in.path, outputs.StartsWith(percept.CartoonMark))
		if out.Overlay {
			g.Claim(out.base(in)+overlayEnding, in.path, raster.MapMark.IsOn)
		}
	}
	for _, in := range all.videos {
		g.Claim(out.base(in)+".jsonl", in.path, isPercept)
		if out.Overlay {
			g.ClaimFrames(out.base(in), in.path)
		}
	}
}

func (out Outputs) base(in input) string { return filepath.Join(out.Folder, in.stem) }

// PerceiveFiles writes the percepts of images, folders of images and videos. The input "-" is a Y4M
// stream on standard input. It refuses, before any work, to replace anything but earlier percepts.
func (p *Perceiver) PerceiveFiles(ctx context.Context, given []string, out Outputs) (done Counts, err error) {
	all, err := listInputs(given, out.Folder, p.note)
	if err = cmp.Or(p.Check(), err); err != nil {
		return done, err
	}
	images, err := p.Model.newBatch(paths(all.images), p.Threads)
	if err = cmp.Or(out.claim(all), err); err != nil {
		return done, err
	}
	summary := &summary{out: out, labels: p.Model.Classes}
	defer func() { err = cmp.Or(err, summary.close()) }()
	// A stream may be waiting for a frame that never comes, so the files are ended from here.
	defer context.AfterFunc(ctx, func() {
		if _ = summary.close(); out.Stopped != nil {
			out.Stopped()
		}
	})()
	seen, err := p.perceiveImages(ctx, all.images, images, out)
	if err != nil {
		return done, err
	}
	for ; err == nil && done.Images < len(seen); done.Images++ {
		err = summary.add(seen[done.Images])
	}
	for i := 0; err == nil && i < len(all.videos); i++ {
		var frames int
		frames, err = p.perceiveVideo(all.videos[i], out, summary)
		done.Frames += frames
	}
	return done, err
}

func (p *Perceiver) perceiveImages(ctx context.Context, all []input, images batch, out Outputs) (seen []percept.Percept, err error) {
	runners := p.runners(false)
	for i, r := range runners {
		if runners[i], err = r.forBatch(images, p.Options); err != nil {
			return nil, err
		}
	}
	seen = make([]percept.Percept, len(all))
	return seen, images.each(p.Options, func(i int, picture *raster.Image, o Options) (err error) {
		if err := context.Cause(ctx); err != nil {
			return err
		}
		if seen[i], err = p.perceive(picture, runners, o); err != nil {
			return fmt.Errorf("%s: %w", all[i].path, err)
		}
		seen[i].Image = all[i].name
		if out.Lines != nil {
			return nil
		}
		return p.writeImage(out.base(all[i]), seen[i], picture, out.Overlay)
	})
}

func (p *Perceiver) writeImage(base string, seen percept.Percept, picture *raster.Image, overlay bool) error {
	encoded, err := json.Marshal(seen)
	if err == nil {
		err = whole.Write(base+".json", append(encoded, '\n'))
	}
	if err == nil {
		err = whole.Write(base+".svg", p.toDraw(seen).Cartoon(p.Model.Classes))
	}
	switch {
	case err == nil && overlay:
		return p.writeOverlay(base+overlayEnding, seen, picture)
	case err == nil && raster.MapMark.IsOn(base+overlayEnding):
		return os.Remove(base + overlayEnding) // it shows another percept
	}
	return err
}

// toDraw leaves out the regions of a fixation map where they would only hide its scan path.
func (p *Perceiver) toDraw(seen percept.Percept) percept.Percept {
	if p.ScanPath > 0 && p.Model.Task == dataset.Fixations {
		seen.Targets = nil
	}
	return seen
}

func (p *Perceiver) writeOverlay(path string, seen percept.Percept, picture *raster.Image) error {
	overlay, err := p.toDraw(seen).Overlay(picture, p.Model.Classes)
	if err != nil {
		return err
	}
	return overlay.WriteMarked(path, raster.MapMark)
}

// perceiveVideo writes each line as its frame is done, so that a stream can be followed, and one that is cut off loses nothing.
func (p *Perceiver) perceiveVideo(in input, out Outputs, summary *summary) (frames int, err error) {
	runners := p.runners(true)
	follow := p.follow(runners)
	var file *os.File
	frames, err = video.Read(in.path, p.note, func(frame video.Frame) error {
		seen, err := follow(frame.Image, frame.Time)
		seen.Image = in.name
		if err == nil && out.Lines == nil && file == nil {
			file, err = create(out.base(in) + ".jsonl")
		}
		if err == nil && file != nil {
			err = json.NewEncoder(file).Encode(seen)
		}
		if err == nil && out.Overlay {
			err = p.writeOverlay(outputs.FramePath(out.base(in), frame.Number, overlayEnding), seen, frame.Image)
		}
		if err != nil {
			return err
		}
		return summary.add(seen)
	})
	for _, r := range runners {
		r.endVideo(p.Options)
	}
	if file != nil {
		err = cmp.Or(err, file.Close())
	}
	if err == nil && out.Overlay {
		outputs.DropLaterFrames(out.base(in), frames, overlayEnding)
	}
	return frames, err
}
