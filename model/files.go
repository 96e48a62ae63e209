package model

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"percept-ga/internal/files"
	"percept-ga/raster"
)

// PredictFiles writes the maps of images and folders of images below the
// folder out, and returns the number of images. A map goes to <stem>.png, or
// to <class>/<stem>.png if there are several classes. Folders keep their subfolders.
//
// It refuses, before any work, to write two maps to one file, or to replace
// anything but an earlier map.
func (m *Model) PredictFiles(inputs []string, out string, o Options) (int, error) {
	sources, stems, err := listInputs(inputs, out)
	if err != nil {
		return 0, err
	}
	destination := func(i, class int) string {
		if len(m.Classes) == 1 {
			return filepath.Join(out, stems[i]+".png")
		}
		return filepath.Join(out, m.Classes[class], stems[i]+".png")
	}
	isInput, taken := map[string]bool{}, map[string]string{}
	for _, source := range sources {
		isInput[resolved(source)] = true
	}
	for i, source := range sources {
		// Some file systems take names that differ in letter case for one.
		if other, ok := taken[files.Fold(stems[i])]; ok {
			return 0, fmt.Errorf("%s and %s would both be written to %s; rename one, or predict them into different folders", other, source, destination(i, 0))
		}
		taken[files.Fold(stems[i])] = source
		for class := range m.Classes {
			path := destination(i, class)
			if inDataFolder(resolved(path)) {
				return 0, fmt.Errorf("%s would lie among labelled images or their masks; give another folder with --out", path)
			}
			if files.Exists(path) && (!raster.IsMapFile(path) || isInput[resolved(path)]) {
				return 0, fmt.Errorf("%s is an input, or is not an earlier map; give another folder with --out", path)
			}
		}
	}
	images, err := newBatch(sources, o.Threads)
	if err != nil {
		return 0, err
	}
	return len(sources), m.predictEach(images, o, func(i int, maps []*raster.Map) error {
		for class, saliency := range maps {
			if err := saliency.Write(destination(i, class)); err != nil {
				return err
			}
		}
		return nil
	})
}

// listInputs returns each image's file, and the stem of its outputs.
func listInputs(inputs []string, out string) (sources, stems []string, err error) {
	for _, input := range inputs {
		info, err := os.Stat(input)
		if err != nil {
			return nil, nil, fmt.Errorf("%w; give an image or a folder of images", err)
		}
		if !info.IsDir() {
			sources, stems = append(sources, input), append(stems, files.Stem(filepath.Base(input)))
			continue
		}
		names, err := files.SomeImages(input)
		if err != nil {
			return nil, nil, err
		}
		outPrefix := resolved(out) + string(filepath.Separator)
		for _, name := range names {
			// When out lies within the input, the maps of an earlier call are no input.
			source := filepath.Join(input, name)
			if !strings.HasPrefix(resolved(source), outPrefix) || !raster.IsMapFile(source) {
				sources, stems = append(sources, source), append(stems, files.Stem(name))
			}
		}
	}
	return sources, stems, nil
}

// resolved returns the one absolute path of a file, which need not exist yet.
func resolved(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if direct, err := filepath.EvalSymlinks(path); err == nil {
		return direct
	}
	if folder := filepath.Dir(path); folder != path {
		return filepath.Join(resolved(folder), filepath.Base(path))
	}
	return path
}

// inDataFolder reports whether a file lies below the images/ or masks/ of a labelled set.
func inDataFolder(path string) bool {
	for folder := filepath.Dir(path); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		beside := func(name string) bool { return files.Exists(filepath.Join(folder, "..", name)) }
		name := strings.ToLower(filepath.Base(folder))
		if (name == "images" || name == "masks") && beside("images") && (beside("masks") || beside("fixations.csv")) {
			return true
		}
	}
	return false
}
