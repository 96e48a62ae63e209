package dataset

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"percept-ga/internal/files"
	"percept-ga/internal/table"
	"percept-ga/raster"
)

// The bare names of folders, by what they hold. Of masks, the earlier is preferred.
var (
	imageFolders = strings.Fields("images image imgs img jpegimages photos stimuli allstimuli inputimages")
	maskFolders  = strings.Fields("masks mask segmentationclass segmentationclasspng segmentation segmentations seg groundtruth gt labels label annotations annotation ann")
	pointFolders = strings.Fields("fixations fixation fixationlocs fixationpoints fixationmaps allfixationmaps fixpts")
	// partFolders say which part of each image was labelled, and derivedFolders hold what a tool made from the labels.
	partFolders    = strings.Fields("labelled labeled")
	derivedFolders = regexp.MustCompile(`^(segmentationobject.*|.*visualization|overlays)$`)

	maskAffix   = regexp.MustCompile(`(?i)[_.\- ](masks?|labels?|gt|seg|segmentation)$|\b(mask|gt)[_\-]`)
	pointSuffix = regexp.MustCompile(`(?i)[_.\- ](fixpts|fixations?|fix)$`)
	roleFolder  = regexp.MustCompile(`^(train|val|test)?(.*?)(train|val|test)?$`)
	roles       = slices.Concat(imageFolders, maskFolders, pointFolders, partFolders)
	splitFolder = regexp.MustCompile(`^(?:obj)?(train|val|test)(?:ing|id|idation)?(?:data|set|\d{4})?$`)
)

// A file is one below a data folder.
type file struct {
	// path leads to it, and below is its path within the folder.
	path, below string
	// role is the bare name of the first folder above it that says what it holds, or "".
	role string
	// name is below without that folder and the extension. An image and its labels share it.
	name string
}

func newFile(folder, below string) file {
	f, parts := file{path: filepath.Join(folder, below), below: below}, strings.Split(below, "/")
	for i, part := range parts[:len(parts)-1] {
		// A folder such as train_images says both what it holds, and of which part.
		match := roleFolder.FindStringSubmatch(table.Bare(part))
		if slices.Contains(roles, match[2]) || derivedFolders.MatchString(match[2]) {
			f.role, parts[i] = match[2], match[1]+match[3]
			break
		}
	}
	f.name = files.Stem(path.Join(parts...))
	return f
}

// inTopFolder reports whether the file is in a folder of images that lies directly in the data folder.
func (f file) inTopFolder() bool {
	top, _, nested := strings.Cut(f.below, "/")
	return nested && slices.Contains(imageFolders, table.Bare(top))
}

func (f file) is(endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(strings.ToLower(f.below), ending) })
}

// split returns "train", "val" or "test" for a file in such a folder.
func (f file) split() string {
	for part := range strings.SplitSeq(path.Dir(f.name), "/") {
		if match := splitFolder.FindStringSubmatch(table.Bare(part)); match != nil {
			return match[1]
		}
	}
	return ""
}

// key is what a label's name must come to, for it to be of an image. It may repeat the image's extension.
func key(name string) string {
	if raster.IsImageName(name) {
		name = files.Stem(name)
	}
	return files.Fold(name)
}
