package dataset

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"percept-ga/internal/files"
	"percept-ga/raster"
)

// Problems is all that is wrong with a folder.
type Problems []error

func (p Problems) Error() string {
	if len(p) == 1 {
		return p[0].Error()
	}
	return fmt.Sprintf("%v (percept-ga check lists all %d problems)", p[0], len(p))
}

// A reader takes one kind of labels from a folder.
type reader struct {
	kind string
	// read reports whether there are any of its kind.
	read func(*folder) bool
}

// readers is in order of preference.
var readers = []reader{
	{"masks", (*folder).readMasks}, {"coco", (*folder).readCOCO}, {"labelme", (*folder).readLabelme},
	{"voc", (*folder).readVOC}, {"yolo", (*folder).readYOLO}, {"fixations", (*folder).readFixations},
}

// Open lists the labelled images in a folder, with the default options.
func Open(path string) (*Set, error) { return Options{}.Open(path) }

// Open lists the labelled images in a folder. If its error is [Problems], it also returns what is sound.
func (o Options) Open(path string) (*Set, error) {
	f, err := o.list(path)
	if err != nil {
		return nil, err
	}
	for _, r := range readers {
		if (o.Labels == "" || f.chosen != "" || strings.EqualFold(o.Labels, r.kind)) && r.read(f) {
			f.Kind = r.kind
			break
		}
	}
	switch {
	case f.Kind != "":
		f.finish()
	case len(f.problems) > 0:
		f.Samples = nil
	case len(f.images) == 0:
		return nil, f.noImages()
	default:
		return nil, fmt.Errorf("%s has no labels that are read; %s", path, f.advice())
	}
	if len(f.problems) > 0 {
		return f.Set, f.problems
	}
	return f.Set, nil
}

// OpenImages lists the images in a folder, with or without labels, and leaves out masks and the like.
func (o Options) OpenImages(path string) (*Set, error) {
	f, err := o.list(path)
	if err != nil {
		return nil, err
	}
	for i := range f.Samples {
		f.labelled[i] = true
	}
	f.Task, f.Set.Classes = None, []string{DefaultClass}
	inSplit, all := f.keepSplit(), f.Samples
	f.Samples = nil
	for i, sample := range all {
		if inSplit(i) {
			f.Samples = append(f.Samples, sample)
		}
	}
	if len(f.problems) > 0 {
		return nil, f.problems
	}
	if len(f.Samples) == 0 {
		return nil, f.noImages()
	}
	return f.Set, nil
}

func (o Options) list(path string) (*folder, error) {
	if !files.IsFolder(path) {
		return nil, fmt.Errorf("%s: no such folder; give a folder that holds images and their labels", path)
	}
	names, err := files.All(path)
	if err != nil {
		return nil, err
	}
	return o.newFolder(path, names), nil
}

func (f *folder) noImages() error {
	return fmt.Errorf("%s holds no images; give a folder with files that end in %s", f.Folder, strings.Join(raster.Extensions, " "))
}

// advice says how a folder with no labels could get some.
func (f *folder) advice() string {
	if f.Labels != "" {
		return fmt.Sprintf("--labels %s gives none", f.Labels)
	}
	for _, one := range f.others {
		switch {
		case one.is(".edf"):
			return "convert " + one.below + " with edf2asc"
		case one.is(".xlsx", ".xls", ".ods"):
			return "save " + one.below + " as CSV"
		case one.is(".gif"):
			return "save " + one.below + " as PNG"
		case one.is(".xml", ".json") && !one.is("model.json"):
			return one.below + " is in another format, so export it as COCO"
		}
	}
	if absolute, _ := filepath.Abs(f.Folder); slices.Contains(imageFolders, strings.ToLower(filepath.Base(absolute))) {
		return "give the folder above it, which holds the labels too"
	}
	return "add masks/<stem>.png for each image, COCO, labelme, VOC or YOLO files, or fixations.csv with the columns image, x and y"
}

func (o Options) newFolder(path string, names []string) *folder {
	f := &folder{Options: o, Set: &Set{Folder: path, Task: Masks}, byKey: map[string]int{}, labelled: map[int]bool{}}
	f.chosen = f.chosenPath()
	f.sort(names)
	return f
}

// OtherKinds returns the kinds of labels that a folder has beside one.
func (o Options) OtherKinds(path, used string) (kinds []string) {
	o.Labels = ""
	names, err := files.All(path)
	if err != nil {
		return nil
	}
	for _, r := range readers {
		if r.kind != used && r.read(o.newFolder(path, names)) {
			kinds = append(kinds, r.kind)
		}
	}
	return kinds
}

// finish leaves out what is not labelled, and settles the classes.
func (f *folder) finish() {
	for _, part := range f.others {
		if i, ok := f.imageOf(part.name); ok && slices.Contains(partFolders, part.role) && raster.IsImageName(part.below) {
			f.Samples[i].Part = part.path
		}
	}
	inSplit, all := f.keepSplit(), f.Samples
	var skipped, blank []string
	f.Samples = nil
	for i, sample := range all {
		switch {
		case !inSplit(i):
		case f.labelled[i]:
			f.Samples = append(f.Samples, sample)
		case f.Task == Masks && (f.Unlabelled == "background" || f.Kind == "yolo" && f.Unlabelled != "skip"):
			f.Samples, blank = append(f.Samples, sample), append(blank, sample.Name)
		default:
			skipped = append(skipped, sample.Name)
		}
	}
	if f.Task == Fixations {
		f.Set.Classes = []string{DefaultClass}
		f.Note("images with no fixations are left out", skipped)
	} else {
		f.Note("images with no labels are left out; if they show no target, give --unlabelled background", skipped)
		f.Note("images with no labels count as background; --unlabelled skip leaves them out", blank)
		f.settleClasses()
	}
	if len(f.problems) > 0 {
		return
	}
	narrowed, err := f.Set, error(nil)
	if len(f.Samples) == 0 || len(f.Set.Classes) == 0 {
		err = fmt.Errorf("%s: %w: no label with an area is of an image in the folder; put the images beside their labels, under the names that those give", f.Folder, ErrNothingLabelled)
	} else if len(f.Options.Classes) > 0 {
		narrowed, err = f.WithClasses(f.Options.Classes)
	}
	if err != nil {
		f.problems = append(f.problems, err)
		return
	}
	if f.Set = narrowed; len(f.Set.Classes) > MaxClasses {
		f.problem("%s has %d classes, past the limit of %d; choose some with --class", f.Folder, len(f.Set.Classes), MaxClasses)
	}
}
