package dataset

import (
	"path"
	"slices"
	"strings"

	"percept-ga/internal/files"
)

// A nameIndex finds samples by a name with or without its extension and its folders.
type nameIndex struct{ whole, tails, found map[string][]int }

func newNameIndex(samples []Sample) nameIndex {
	index := nameIndex{whole: map[string][]int{}, tails: map[string][]int{}, found: map[string][]int{}}
	for i, sample := range samples {
		name := files.Fold(sample.Name)
		index.whole[name] = []int{i}
		for _, tail := range tails(name)[1:] {
			index.tails[tail] = append(index.tails[tail], i)
		}
	}
	return index
}

func (n nameIndex) find(name string) []int {
	matches, ok := n.found[name]
	if !ok {
		matches = n.search(key(strings.ReplaceAll(name, `\`, "/")))
		n.found[name] = matches
	}
	return matches
}

func (n nameIndex) search(name string) []int {
	for _, tail := range tails(name) {
		if matches := n.whole[tail]; matches != nil {
			return matches
		}
	}
	return n.tails[name]
}

// inOtherFolder reports whether two paths to one file name disagree on the folder that holds it.
func inOtherFolder(a, b string) bool {
	if a == b {
		return false
	}
	folder := func(name string) string { return path.Dir(files.Fold(strings.ReplaceAll(name, `\`, "/"))) }
	a, b = folder(a), folder(b)
	return a != "." && b != "." && !slices.Contains(tails(a), b) && !slices.Contains(tails(b), a)
}

// tails returns a path, and what is left of it as each leading folder is dropped.
func tails(name string) []string {
	all := []string{name}
	for i, letter := range name {
		if letter == '/' {
			all = append(all, name[i+1:])
		}
	}
	return all
}
