// Package files finds the files in a folder.
package files

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"percept-ga/raster"
)

// MaxDepth is how deep folders may nest. It also ends a loop of links.
const MaxDepth = 32

// MaxFiles is the most files and folders below one.
const MaxFiles = 1_000_000

// unreadable lists kinds of image that are refused, since passing over them would lose part of the input.
var unreadable = []string{".heic", ".heif", ".avif", ".jp2", ".jxl", ".gif"}

// All returns the files in and below a folder, as sorted relative paths with
// forward slashes. It follows links, and passes over hidden names.
func All(folder string) ([]string, error) {
	var found []string
	var walk func(below string, depth int) error
	entered := 0
	walk = func(below string, depth int) error {
		if depth > MaxDepth {
			return fmt.Errorf("%s: folders nest more than %d deep; remove any link that points to a folder above it", folder, MaxDepth)
		}
		entries, err := os.ReadDir(filepath.Join(folder, below))
		if entered += len(entries); entered > MaxFiles {
			return fmt.Errorf("%s has more than %d files; give a folder with fewer", folder, MaxFiles)
		}
		for i := 0; err == nil && i < len(entries); i++ {
			switch name := path.Join(below, entries[i].Name()); {
			case strings.HasPrefix(entries[i].Name(), ".") || entries[i].Name() == "__MACOSX":
			case entries[i].IsDir() || entries[i].Type() == fs.ModeSymlink && IsFolder(filepath.Join(folder, name)):
				err = walk(name, depth+1)
			default:
				found = append(found, name)
			}
		}
		return err
	}
	err := walk("", 0)
	slices.Sort(found)
	return found, err
}

// CheckKind returns an error for a kind of image that is not read.
func CheckKind(name string) error {
	if slices.Contains(unreadable, strings.ToLower(path.Ext(name))) {
		return fmt.Errorf("%s: this kind of image is not read; convert it to PNG or JPEG, or move it away", name)
	}
	return nil
}

// SomeImages is All for the images alone, of which there must be one or more.
func SomeImages(folder string) ([]string, error) {
	names, err := All(folder)
	if err != nil {
		return nil, err
	}
	return ImagesAmong(folder, names)
}

// ImagesAmong is SomeImages for a folder that has been listed.
func ImagesAmong(folder string, names []string) (images []string, err error) {
	for _, name := range names {
		if err := CheckKind(filepath.Join(folder, name)); err != nil {
			return nil, err
		}
		if raster.IsImageName(name) {
			images = append(images, name)
		}
	}
	if len(images) == 0 {
		return nil, fmt.Errorf("%s holds no images; add files that end in %s", folder, strings.Join(raster.Extensions, " "))
	}
	return images, nil
}

// Fold makes a name match however its letters and accents were typed, as some file systems do.
func Fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// Stem returns a name without its extension.
func Stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// IsFolder reports whether a folder exists at the path.
func IsFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// Exists reports whether anything exists at the path.
func Exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}
