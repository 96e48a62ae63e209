package dataset

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"percept-ga/internal/text"
)

// MaxLabelMegabytes is the size of the largest file of annotations or fixations that is read.
const MaxLabelMegabytes = 512

// eachLabelFile parses the files with some endings that have all of some marks in them, and reports whether any was of the kind.
func (f *folder) eachLabelFile(endings, marks []string, parse func(source file, content []byte) error) (found bool) {
	for _, source := range f.candidates(endings...) {
		content, err := text.Read(source.path, MaxLabelMegabytes)
		if err != nil {
			f.problems = append(f.problems, err)
			continue
		}
		if ownOutput.Match(content[:min(len(content), 100)]) && f.chosen != source.below || slices.ContainsFunc(marks, func(mark string) bool { return !bytes.Contains(content, []byte(mark)) }) {
			continue
		}
		if err = parse(source, content); errors.Is(err, errOtherKind) {
			continue
		}
		if found = true; err != nil {
			f.problem("%s: %w", source.path, err)
		}
	}
	return found
}

// ownOutput matches our models and percepts, which are labels only if they are asked for by name.
var ownOutput = regexp.MustCompile(`^(\{"version":\d+,|\{"info":\{"description":"model-labelled by percept-ga|image,frame,time,id,label,)`)

var errOtherKind = errors.New("the file is of another kind")

// parseNumber returns NaN for anything else.
func parseNumber(written string) float64 {
	value, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(written), ",", ".", 1), 64)
	if err != nil {
		return math.NaN()
	}
	return value
}

// A number is one of JSON, which scripts often quote. Anything else is NaN.
type number float64

func (n *number) UnmarshalJSON(content []byte) error {
	*n = number(parseNumber(strings.Trim(string(content), `"`)))
	return nil
}

func floats(numbers ...number) (values []float64) {
	for _, n := range numbers {
		values = append(values, float64(n))
	}
	return values
}

// declared returns the size that a label file gives its image, or zero if it gives none.
func declared[T number | float64](width, height T) image.Point {
	if width > 0 && height > 0 {
		return image.Pt(int(width), int(height))
	}
	return image.Point{}
}

// parseJSON names the line of a fault.
func parseJSON(content []byte, into any) error {
	err, offset := json.Unmarshal(content, into), int64(len(content))
	if err == nil {
		return nil
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset, err = mistyped.Offset, fmt.Errorf("%s cannot be a %s", mistyped.Field, mistyped.Value)
	}
	return fmt.Errorf("line %d: %w; export the file again", 1+bytes.Count(content[:min(offset, int64(len(content)))], []byte("\n")), err)
}

// nearby returns the first file with one of some names: in the data folder, or else just above it, where a set's parts share it.
func (f *folder) nearby(patterns ...string) string {
	var paths []string
	for _, one := range f.others {
		paths = append(paths, one.path)
	}
	above, _ := os.ReadDir(filepath.Join(f.Folder, "..")) // it need not be readable
	if absolute, _ := filepath.Abs(f.Folder); newFile("", filepath.Base(absolute)+"/x").split() != "" {
		for _, entry := range above {
			paths = append(paths, filepath.Join(f.Folder, "..", entry.Name()))
		}
	}
	for _, pattern := range patterns {
		for _, candidate := range paths {
			if match, _ := path.Match(pattern, strings.ToLower(filepath.Base(candidate))); match {
				return candidate
			}
		}
	}
	return ""
}

// classNames returns the lines of the first list of classes with one of some names.
func (f *folder) classNames(names ...string) (lines []string) {
	list := f.nearby(names...)
	if list == "" {
		return nil
	}
	content, err := text.Read(list, 1)
	if err != nil {
		f.problems = append(f.problems, err)
	}
	for _, line := range splitLines(content) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	return lines
}

func splitLines(content []byte) []string {
	return strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(content)), "\n")
}
