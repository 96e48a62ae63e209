package train

import (
	"encoding/json"
	"hash/crc32"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"percept-ga/dataset"
	"percept-ga/internal/rundir"
)

// LearnedFrom returns the names of those of a set's images that the run in a folder learned from, wherever they were then.
func LearnedFrom(run string, set *dataset.Set) ([]string, error) {
	c := checkpoint{State: &json.RawMessage{}}
	state, err := rundir.Peek(run)
	if err == nil {
		err = json.Unmarshal(state, &c)
	}
	if err != nil {
		return nil, err
	}
	return among(slices.Collect(maps.Values(c.Samples)), set)
}

// among returns the names of a set's images that are those of some digests.
func among(digests []string, set *dataset.Set) (names []string, err error) {
	images, lengths := map[string]bool{}, map[string]bool{}
	for _, digest := range digests {
		image, _, _ := strings.Cut(digest, labelsMark)
		_, length, _ := strings.Cut(image, "-")
		images[image], lengths[length] = true, true
	}
	for _, sample := range set.Samples {
		// Few other files have just the same length, so few need reading.
		if info, err := os.Stat(sample.Image); err == nil && !lengths[strconv.FormatInt(info.Size(), 10)] {
			continue
		}
		sum := crc32.NewIEEE()
		length, err := copyFile(sum, sample.Image)
		if err != nil {
			return nil, err
		}
		if images[spell(sum, length)] {
			names = append(names, sample.Name)
		}
	}
	return names, nil
}
