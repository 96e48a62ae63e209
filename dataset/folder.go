package dataset

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"percept-ga/internal/files"
	"percept-ga/raster"
)

// A folder is the files of a data set, sorted into images and what may be labels.
type folder struct {
	Options
	*Set
	images, others []file
	// byKey has the index of each image, which is also that of its sample.
	byKey map[string]int
	names nameIndex
	// labelled says which samples the labels speak of.
	labelled map[int]bool
	problems Problems
	// chosen is the file or folder that Options.Labels names, or "".
	chosen string
}

func (f *folder) problem(format string, args ...any) {
	f.problems = append(f.problems, fmt.Errorf(format, args...))
}

// sort takes as images those in a folder named for images: at the top, or else anywhere. With none such, it takes all that are not named for anything else.
func (f *folder) sort(names []string) {
	var all []file
	keys, inFolders, atTop := map[string]bool{}, false, false
	for _, name := range names {
		one := newFile(f.Folder, name)
		if all = append(all, one); raster.IsImageName(name) {
			keys[files.Fold(one.name)], inFolders = true, inFolders || slices.Contains(imageFolders, one.role)
			atTop = atTop || one.inTopFolder()
		}
	}
	for _, one := range all {
		placed := one.inTopFolder() || !atTop && slices.Contains(imageFolders, one.role) || !inFolders && one.role == ""
		if err := files.CheckKind(one.path); err != nil && placed {
			f.problems = append(f.problems, err)
		}
		base := pointSuffix.ReplaceAllString(maskAffix.ReplaceAllString(one.name, ""), "")
		if placed && raster.IsImageName(one.below) && (base == one.name || !keys[key(base)]) && !f.isChosen(one) && (inFolders || !raster.MapMark.IsOn(one.path)) {
			f.add(one)
		} else {
			f.others = append(f.others, one)
		}
	}
	f.names = newNameIndex(f.Samples)
}

func (f *folder) add(image file) int {
	if other, taken := f.byKey[files.Fold(image.name)]; taken {
		f.problem("%s and %s would share their labels; rename or remove one", f.images[other].path, image.path)
		return other
	}
	f.byKey[files.Fold(image.name)] = len(f.images)
	f.images, f.Samples = append(f.images, image), append(f.Samples, Sample{Name: image.name, Image: image.path})
	return len(f.images) - 1
}

// imageOf returns the sample that a label's name is of.
func (f *folder) imageOf(name string) (int, bool) {
	if i, ok := f.byKey[files.Fold(name)]; ok {
		return i, true
	}
	i, ok := f.byKey[key(name)]
	return i, ok
}

// named returns the sample that a label file names, or -1. The name counts from that file's folder if it can.
func (f *folder) named(name string, in file) (int, error) {
	name = strings.ReplaceAll(name, `\`, "/")
	if i, ok := f.byKey[files.Fold(newFile("", path.Join(path.Dir(in.below), name)).name)]; ok && raster.IsImageName(name) {
		return i, nil
	}
	matches := f.names.find(name)
	if len(matches) > 1 {
		return -1, fmt.Errorf("%q may be %s or %s; write its folder too", name, f.Samples[matches[0]].Image, f.Samples[matches[1]].Image)
	}
	return append(slices.Clip(matches), -1)[0], nil
}

// chosenPath returns the file or folder that Options.Labels names, below the data folder, or "".
func (f *folder) chosenPath() string {
	if f.Labels == "" || slices.ContainsFunc(readers, func(r reader) bool { return r.kind == strings.ToLower(f.Labels) }) {
		return ""
	}
	if below, err := filepath.Rel(f.Folder, f.Labels); err == nil && filepath.IsLocal(below) && files.Exists(f.Labels) {
		return filepath.ToSlash(below)
	}
	return path.Clean(filepath.ToSlash(f.Labels))
}

func (f *folder) isChosen(one file) bool {
	return f.chosen != "" && strings.HasPrefix(one.below+"/", f.chosen+"/")
}

// candidates returns the files with some endings that may be labels.
func (f *folder) candidates(endings ...string) []file {
	return slices.DeleteFunc(slices.Clone(f.others), func(one file) bool {
		// A table that is asked for by name may have any ending.
		named := one.below == f.chosen && slices.Contains(endings, ".tsv") && !one.is(".json", ".xml", ".asc", ".gz")
		return !named && (!one.is(endings...) || f.chosen != "" && !f.isChosen(one))
	})
}

// keepSplit leaves out the samples of the other parts of a set that has several, lest a model be scored on what it learned from.
func (f *folder) keepSplit() (kept func(sample int) bool) {
	var present []string
	for i, image := range f.images {
		if split := image.split(); split != "" && f.labelled[i] && !slices.Contains(present, split) {
			present = append(present, split)
		}
	}
	wanted := map[string][]string{auto: {"train", "val"}, "scoring": {"val", "test"}}[cmp.Or(f.Split, auto)]
	if f.Split == "all" || wanted != nil && len(present) < 2 {
		return func(int) bool { return true }
	}
	chosen := f.Split
	if wanted != nil {
		chosen = wanted[slices.IndexFunc(wanted, func(split string) bool { return slices.Contains(present, split) })]
		f.Notes = append(f.Notes, fmt.Sprintf("of the parts %s, only %s is used; --split decides", strings.Join(present, ", "), chosen))
	} else if !slices.Contains(present, chosen) {
		f.problem("%s has no labelled images in a folder named %s; give another --split", f.Folder, chosen)
	}
	return func(i int) bool { return f.images[i].split() == chosen }
}
