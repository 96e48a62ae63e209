package model

import (
	"cmp"
	"image"
	"path/filepath"
	"slices"

	"percept-ga/dataset"
	"percept-ga/internal/npy"
	"percept-ga/internal/outputs"
	"percept-ga/internal/video"
	"percept-ga/internal/whole"
	"percept-ga/raster"
)

// PredictFiles writes the maps of images, folders of images and videos below the
// folder out. The input "-" is a Y4M stream on standard input. A map goes to
// <stem>.png, or <stem>/000000.png and on for a video, and below <class>/ if there
// are several classes. Folders keep their subfolders. With Options.NPY, the ending is .npy.
//
// It refuses, before any work, to write two maps to one file, or to replace
// anything but an earlier map.
func (m *Model) PredictFiles(given []string, out string, o Options) (done Counts, err error) {
	all, err := listInputs(given, out, o.note)
	if err = cmp.Or(err, m.CheckMaps()); err != nil {
		return done, err
	}
	base := func(in input, class int) string {
		if len(m.Classes) == 1 {
			return filepath.Join(out, in.stem)
		}
		return filepath.Join(out, m.Classes[class], in.stem)
	}
	g := outputs.NewGuard(paths(all.images, all.videos))
	for class := range m.Classes {
		for _, in := range all.images {
			g.Claim(base(in, class)+o.ending(), in.path, outputs.IsMap)
		}
		for _, in := range all.videos {
			g.ClaimFrames(base(in, class), in.path)
		}
	}
	images, err := m.newBatch(paths(all.images), o.Threads)
	if err = cmp.Or(g.Err, err); err != nil {
		return done, err
	}
	done.Images = len(all.images)
	err = m.predictEach(images, o, func(i int, grids []raster.Grid) error {
		return m.writeMaps(grids, images.sizes[i], o, func(class int) string { return base(all.images[i], class) + o.ending() })
	})
	for i := 0; err == nil && i < len(all.videos); i++ {
		var frames int
		frames, err = m.predictVideo(all.videos[i].path, func(class int) string { return base(all.videos[i], class) }, o)
		done.Frames += frames
	}
	return done, err
}

func (o Options) ending() string {
	if o.NPY {
		return ".npy"
	}
	return ".png"
}

func (m *Model) predictVideo(path string, folder func(class int) string, o Options) (int, error) {
	r := m.newRunner(true)
	defer r.endVideo(o)
	frames, err := video.Read(path, o.note, func(frame video.Frame) error {
		grids, err := r.grids(frame.Image, o)
		if err != nil {
			return err
		}
		return m.writeMaps(grids, frame.Size(), o, func(class int) string { return outputs.FramePath(folder(class), frame.Number, o.ending()) })
	})
	for class := 0; err == nil && class < len(m.Classes); class++ {
		outputs.DropLaterFrames(folder(class), frames, o.ending())
	}
	return frames, err
}

func (m *Model) writeMaps(grids []raster.Grid, size image.Point, o Options, path func(class int) string) (err error) {
	for class := 0; err == nil && class < len(grids); class++ {
		if !o.NPY {
			err = m.maps(grids[class:class+1], size)[0].Write(path(class))
			continue
		}
		fine := grids[class].Floats(size)
		if m.Task == dataset.Fixations {
			// As in a PNG, a map of zeros is an even density.
			if fine.Stretch(); slices.Max(fine.Values) == 0 {
				fine.Values = slices.Repeat([]float32{1}, len(fine.Values))
			}
		}
		err = whole.Write(path(class), npy.Encode(fine.Values, size.Y, size.X))
	}
	return err
}
