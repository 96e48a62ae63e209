package model

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"percept-ga/internal/files"
	"percept-ga/internal/outputs"
	"percept-ga/internal/video"
	"percept-ga/raster"
)

// An input is an image or a video.
type input struct {
	// name is its path below the folder that was given, and stem starts the names of its outputs.
	path, name, stem string
}

// inputs are what a command was given.
type inputs struct{ images, videos []input }

// Counts says how much a call read.
type Counts struct{ Images, Frames int }

func listInputs(given []string, out string, note func(string)) (all inputs, err error) {
	for _, path := range given {
		one := input{path, filepath.Base(path), files.Stem(filepath.Base(path))}
		if path == video.Stdin {
			one.name, one.stem = "stream", "stream"
		} else if _, err := os.Stat(path); err != nil {
			return all, fmt.Errorf("%w; give an image, a folder of images, or a video", err)
		}
		switch {
		case files.IsFolder(path) && path != video.Stdin:
			if err := all.addFolder(path, out, note); err != nil {
				return all, err
			}
		case video.IsName(path):
			all.videos = append(all.videos, one)
		default:
			all.images = append(all.images, one)
		}
	}
	return all, nil
}

func (all *inputs) addFolder(folder, out string, note func(string)) error {
	everything, err := files.All(folder)
	if err != nil {
		return err
	}
	if videos := slices.DeleteFunc(slices.Clone(everything), func(name string) bool { return !video.IsName(name) }); len(videos) > 0 {
		note(fmt.Sprintf("%s has %d videos, such as %s, which are read only if they are named themselves", folder, len(videos), videos[0]))
	}
	names, err := files.ImagesAmong(folder, everything)
	outPrefix := outputs.Resolved(out) + string(filepath.Separator)
	for _, name := range names {
		// When out lies within the input, the pictures of an earlier call are no input.
		if path := filepath.Join(folder, name); !strings.HasPrefix(outputs.Resolved(path), outPrefix) || !raster.MapMark.IsOn(path) {
			all.images = append(all.images, input{path, name, files.Stem(name)})
		}
	}
	return err
}

func paths(lists ...[]input) (all []string) {
	for _, in := range slices.Concat(lists...) {
		all = append(all, in.path)
	}
	return all
}
