package model

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

	"percept-ga/internal/video"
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
}

const overlayEnding = ".overlay.png"

// claim refuses outputs that would replace anything but earlier ones.
func (out Outputs) claim(all inputs) error {
	if out.Lines != nil && out.Overlay {
		return errors.New("overlays need a folder; give one with --out")
	}
	g, isPercept := newGuard(all), startsWith(fmt.Sprintf(`{"version":%d,"image":`, percept.Version))
	for i := 0; out.Lines == nil && i < len(all.images); i++ {
		in := all.images[i]
		g.claim(out.base(in)+".json", in.path, isPercept)
		if g.claim(out.base(in)+".svg", in.path, startsWith(percept.CartoonMark)); out.Overlay {
			g.claim(out.base(in)+overlayEnding, in.path, raster.IsMapFile)
		}
	}
	for i := 0; out.Lines == nil && i < len(all.videos); i++ {
		in := all.videos[i]
		if g.claim(out.base(in)+".jsonl", in.path, isPercept); out.Overlay {
			g.claimFrames(out.base(in), in.path)
		}
	}
	if out.COCO != "" {
		g.claim(out.COCO, "--coco", startsWith(percept.COCOMark))
	}
	if out.CSV != "" {
		g.claim(out.CSV, "--csv", startsWith(percept.CSVHeader))
	}
	return g.err
}

func (out Outputs) base(in input) string { return filepath.Join(out.Folder, in.stem) }

// PerceiveFiles writes the percepts of images, folders of images and videos. The input "-" is a Y4M
// stream on standard input. It refuses, before any work, to replace anything but earlier percepts.
func (p *Perceiver) PerceiveFiles(given []string, out Outputs) (done Counts, err error) {
	all, err := listInputs(given, out.Folder)
	if err = cmp.Or(p.Check(), err); err != nil {
		return done, err
	}
	images, err := all.batch(p.Threads)
	if err = cmp.Or(out.claim(all), err); err != nil {
		return done, err
	}
	seen, err := p.perceiveImages(all.images, images, out)
	if err != nil {
		return done, err
	}
	summary, err := newSummary(out, p.Model.Classes)
	defer func() { err = cmp.Or(err, summary.close()) }()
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

func (p *Perceiver) perceiveImages(all []input, images batch, out Outputs) (seen []percept.Percept, err error) {
	runners := p.runners(false)
	for i, r := range runners {
		if runners[i], err = r.forBatch(images, p.Options); err != nil {
			return nil, err
		}
	}
	seen = make([]percept.Percept, len(all))
	return seen, images.each(p.Options, func(i int, picture *raster.Image, o Options) (err error) {
		if seen[i], err = p.perceive(picture, runners, o); err != nil {
			return fmt.Errorf("%s: %w", all[i].path, err)
		}
		if seen[i].Image = all[i].name; out.Lines != nil {
			return nil
		}
		base := out.base(all[i])
		encoded, err := json.Marshal(seen[i])
		if err = cmp.Or(err, os.MkdirAll(filepath.Dir(base), 0o777)); err == nil {
			err = cmp.Or(renameio.WriteFile(base+".json", append(encoded, '\n'), 0o666), renameio.WriteFile(base+".svg", seen[i].Cartoon(p.Model.Classes), 0o666))
		}
		if err == nil && out.Overlay {
			err = p.writeOverlay(base+overlayEnding, seen[i], picture)
		}
		return err
	})
}

func (p *Perceiver) writeOverlay(path string, seen percept.Percept, picture *raster.Image) error {
	overlay, err := seen.Overlay(picture, p.Model.Classes)
	if err != nil {
		return err
	}
	return overlay.WriteOutput(path)
}

// perceiveVideo writes each line as its frame is done, so that a stream can be followed, and one that is cut off loses nothing.
func (p *Perceiver) perceiveVideo(in input, out Outputs, summary *summary) (frames int, err error) {
	runners := p.runners(true)
	follow := p.follow(runners)
	var file *os.File
	frames, err = video.Read(in.path, func(frame video.Frame) error {
		seen, err := follow(frame.Image, frame.Time)
		if seen.Image = in.name; err == nil && out.Lines == nil && file == nil {
			file, err = create(out.base(in) + ".jsonl")
		}
		if err == nil && file != nil {
			err = json.NewEncoder(file).Encode(seen)
		}
		if err == nil && out.Overlay {
			err = p.writeOverlay(framePath(out.base(in), frame.Number, overlayEnding), seen, frame.Image)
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
		dropLaterFrames(out.base(in), frames, overlayEnding)
	}
	return frames, err
}
