// Package outputs keeps commands from replacing anything but their own earlier results.
package outputs

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"percept-ga/internal/files"
	"percept-ga/internal/npy"
	"percept-ga/raster"
)

// A Guard refuses, before any work, outputs that would replace each other, an input, or a file that is not an earlier output.
type Guard struct {
	isInput map[string]bool
	// takenBy has what each output is for. Some file systems take names that differ in letter case for one.
	takenBy map[string]string
	// Err is the first refusal.
	Err error
}

// NewGuard returns one for a command that reads some files.
func NewGuard(inputs []string) *Guard {
	g := &Guard{isInput: map[string]bool{}, takenBy: map[string]string{}}
	for _, path := range inputs {
		g.isInput[Resolved(path)] = true
	}
	return g
}

// Claim takes a file for the output of a source. IsEarlier recognizes an earlier output of that kind.
func (g *Guard) Claim(path, source string, isEarlier func(path string) bool) {
	direct := Resolved(path)
	other, taken := g.takenBy[files.Fold(direct)]
	switch g.takenBy[files.Fold(direct)] = source; {
	case g.Err != nil:
	case taken:
		g.Err = fmt.Errorf("%s and %s would both be written to %s; rename one, or give them different folders", other, source, path)
	case inDataFolder(direct):
		g.Err = fmt.Errorf("%s would lie among labelled images or their masks; give another folder with --out", path)
	case files.Exists(path) && (g.isInput[direct] || !isEarlier(path)):
		g.Err = fmt.Errorf("%s is an input, or is not an earlier output; give another place for the results", path)
	}
}

// ClaimFrames takes a folder for the pictures of a video's frames.
func (g *Guard) ClaimFrames(folder, source string) {
	g.Claim(folder, source, files.IsFolder)
	entries, _ := os.ReadDir(folder) // it need not exist yet
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			g.Claim(filepath.Join(folder, entry.Name()), source, func(path string) bool { return frameName.MatchString(entry.Name()) && IsMap(path) })
		}
	}
}

var frameName = regexp.MustCompile(`^\d{6,}((\.overlay)?\.png|\.npy)$`)

// IsMap recognizes a picture or an array that an earlier call wrote.
func IsMap(path string) bool {
	if filepath.Ext(path) == ".npy" {
		return StartsWith(npy.Mark)(path)
	}
	return raster.MapMark.IsOn(path)
}

// FramePath returns the file of a frame.
func FramePath(folder string, frame int, ending string) string {
	return filepath.Join(folder, fmt.Sprintf("%06d%s", frame, ending))
}

// DropLaterFrames removes what an earlier, longer video of the same name has left.
func DropLaterFrames(folder string, frames int, ending string) {
	for os.Remove(FramePath(folder, frames, ending)) == nil {
		frames++
	}
}

// StartsWith recognizes a file by its first bytes. An empty one holds nothing to lose.
func StartsWith(mark string) func(path string) bool {
	return func(path string) bool {
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			return false
		}
		file, err := os.Open(path)
		if err != nil {
			return false
		}
		defer file.Close()
		start, err := io.ReadAll(io.LimitReader(file, int64(len(mark))))
		return err == nil && (len(start) == 0 || bytes.Equal(start, []byte(mark)))
	}
}

// Resolved returns the one absolute path of a file, which need not exist yet.
func Resolved(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if direct, err := filepath.EvalSymlinks(path); err == nil {
		return direct
	}
	if folder := filepath.Dir(path); folder != path {
		return filepath.Join(Resolved(folder), filepath.Base(path))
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
