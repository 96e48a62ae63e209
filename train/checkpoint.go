package train

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"percept-ga/internal/settings"
)

// A checkpoint says which run a method's state belongs to.
type checkpoint struct {
	Settings map[string]string `json:"settings"`
	Classes  []string          `json:"classes"`
	// Samples has each sample's digest, by its name.
	Samples map[string]string `json:"samples"`
	State   any               `json:"state"`
}

func (j *journal) checkpoint() checkpoint {
	c := checkpoint{Settings: map[string]string{}, Classes: j.data.set.Classes, Samples: map[string]string{}, State: j.method}
	for _, field := range settings.Fields(&j.config) {
		if field.UsedBy(string(j.config.Method)) && !field.Free() {
			c.Settings[field.Key] = field.Text()
		}
	}
	for i, sample := range j.data.set.Samples {
		c.Samples[strings.ToValidUTF8(sample.Name, "?")] += j.data.digests[i]
	}
	return c
}

// differences names what has changed since the checkpoint. A setting that it
// lacks is newer than it, and is not compared.
func (c checkpoint) differences(now checkpoint) error {
	var found []string
	for _, key := range slices.Sorted(maps.Keys(c.Settings)) {
		if value, ok := now.Settings[key]; ok && value != c.Settings[key] {
			found = append(found, fmt.Sprintf("%s was %s and is now %s", key, c.Settings[key], value))
		}
	}
	if !slices.Equal(c.Classes, now.Classes) {
		found = append(found, fmt.Sprintf("the classes were %q and are now %q", c.Classes, now.Classes))
	}
	names := slices.Concat(slices.Sorted(maps.Keys(c.Samples)), slices.Sorted(maps.Keys(now.Samples)))
	if i := slices.IndexFunc(names, func(name string) bool { return c.Samples[name] != now.Samples[name] }); i >= 0 {
		change := "or its labels have changed"
		if c.Samples[names[i]] == "" {
			change = "is new"
		} else if now.Samples[names[i]] == "" {
			change = "is gone"
		}
		found = append(found, fmt.Sprintf("the image %s %s", names[i], change))
	}
	if len(found) == 0 {
		return nil
	}
	return errors.New(strings.Join(found, ", "))
}
