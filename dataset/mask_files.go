package dataset

import (
	"cmp"
	"image"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"percept-ga/internal/files"
	"percept-ga/internal/parallel"
	"percept-ga/raster"
)

// maskFiles returns the pictures that are masks, named as their images would be. Of several folders of them, it takes one.
func (f *folder) maskFiles() (masks []file) {
	rank := func(one file) int {
		switch i := slices.Index(maskFolders, one.role); {
		case f.isChosen(one) && !slices.Contains(pointFolders, one.role):
			return 0
		case i < 0 && maskAffix.MatchString(one.name):
			return len(maskFolders)
		default:
			return i
		}
	}
	masks = slices.DeleteFunc(f.candidates(raster.Extensions...), func(one file) bool { return rank(one) < 0 })
	if len(masks) == 0 {
		return nil
	}
	best := rank(slices.MinFunc(masks, func(a, b file) int { return cmp.Compare(rank(a), rank(b)) }))
	masks = slices.DeleteFunc(masks, func(one file) bool { return rank(one) != best })
	for i, one := range masks {
		if _, ok := f.imageOf(one.name); !ok && f.isChosen(one) {
			one.name = files.Stem(strings.TrimPrefix(one.below, f.chosen+"/"))
		}
		if _, ok := f.imageOf(one.name); !ok {
			one.name = maskAffix.ReplaceAllString(one.name, "")
		}
		masks[i] = one
	}
	return masks
}

// classOf returns the sample of a mask whose name has a class's folder in it.
func (f *folder) classOf(mask file) (sample int, class string) {
	parts := strings.Split(mask.name, "/")
	for i := range len(parts) - 1 {
		if sample, ok := f.imageOf(path.Join(slices.Delete(slices.Clone(parts), i, i+1)...)); ok {
			return sample, parts[i]
		}
	}
	return -1, ""
}

func (f *folder) readMasks() bool {
	masks := f.maskFiles()
	single := slices.ContainsFunc(masks, func(mask file) bool { _, ok := f.imageOf(mask.name); return ok })
	byClass, orphans := map[string]map[int]string{}, []string{}
	for _, mask := range masks {
		sample, class := f.classOf(mask)
		if i, ok := f.imageOf(mask.name); ok {
			sample, class = i, DefaultClass
		} else if single || sample < 0 {
			orphans = append(orphans, mask.path)
			continue
		}
		if byClass[class] == nil {
			byClass[class] = map[int]string{}
		}
		if other := byClass[class][sample]; other != "" {
			f.problem("%s and %s are both masks of %s; remove one, or join them", other, mask.path, f.Samples[sample].Image)
		}
		byClass[class][sample], f.labelled[sample] = mask.path, true
	}
	if len(byClass) == 0 && (len(masks) == 0 || masks[0].role != "masks" || len(f.images) == 0) {
		return false
	}
	if len(byClass) == 0 {
		byClass[DefaultClass] = nil
	}
	f.Set.Classes = slices.Sorted(maps.Keys(byClass))
	f.giveLayers(byClass, masks[0].role)
	f.Note("masks with no image are left out", orphans)
	if single {
		f.nameValues()
	}
	return true
}

// giveLayers refuses a gap in masks/, where every image is meant to have one. Other tools export masks for only some.
func (f *folder) giveLayers(byClass map[string]map[int]string, role string) {
	for i := range f.Samples {
		sample := &f.Samples[i]
		for _, class := range f.Set.Classes {
			sample.Masks = append(sample.Masks, Layer{File: byClass[class][i], Invert: f.Invert})
			switch wanted := role == "masks" && f.images[i].split() != "test" || f.labelled[i]; {
			case byClass[class][i] != "" || f.Unlabelled == "background":
			case f.Unlabelled == "skip":
				delete(f.labelled, i)
			case wanted:
				delete(f.labelled, i)
				f.problem("%s has no mask; add %s.png (all black if there is no target), or give --unlabelled skip or background",
					sample.Image, filepath.Join(f.Folder, "masks", strings.TrimPrefix(class+"/", DefaultClass+"/"), sample.Name))
			}
		}
	}
}

// nameValues makes a class of each value in the masks, if a file gives their names.
func (f *folder) nameValues() {
	f.Values = map[string]string{}
	names := f.classNames("class_names.txt", "label_names.txt", "classes.txt", "labelmap.txt", "_classes.csv")
	for number, line := range names {
		// CVAT's lines are name:color::, and Roboflow's are value, name.
		name, value, _ := strings.Cut(line, ":")
		if before, after, found := strings.Cut(line, ","); found && value == "" {
			value, name = before, after
		}
		// A bare list that does not start with the background is of boxes' classes, or counts from 1.
		if value, _, _ = strings.Cut(value, ":"); value == "" && isBackground(names[0]) {
			value = strconv.Itoa(number)
		}
		if _, ok := parsePick(value); ok && !isBackground(name) && !f.Invert {
			f.Values[className(name)], f.Others = value, append(f.Others, className(name))
		}
	}
	if len(f.Others) == 0 {
		return
	}
	shown := make([][]string, len(f.Samples))
	parallel.Each(parallel.Threads(0), len(shown), func(_, i int) {
		// A mask that cannot be read is refused later, with the reason.
		_, _ = raster.ReadWith(f.Samples[i].Masks[0].File, func(decoded image.Image) *raster.Image {
			coded := encode(decoded)
			shown[i] = slices.DeleteFunc(slices.Clone(f.Others), func(name string) bool { return !coded.shows(f.Values[name]) })
			return raster.New(1, 1, 1)
		})
	})
	present := slices.Compact(slices.Sorted(slices.Values(slices.Concat(shown...))))
	if named, err := f.WithClasses(present); err == nil && len(present) > 0 {
		f.Set = named
	}
}
