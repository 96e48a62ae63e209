package cli

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/alecthomas/kong"

	"percept-ga/internal/settings"
	"percept-ga/internal/text"
	"percept-ga/model"
	"percept-ga/train"
)

const (
	defaultConfigFile  = "percept-ga.toml"
	defaultMethod      = model.MethodLayered
	maxConfigMegabytes = 1
)

// A config is what a TOML file or the flags of train may set.
type config struct {
	train.Config `embed:""`
	Draw         string `toml:"draw" choices:"none,fruit,gaze" placeholder:"KIND" help:"With no DATA, draw scenes of this kind into the run folder, and train on them."`
	Report       bool   `toml:"report" negatable:"" help:"Write report.html when the run ends. It is on by default."`
}

func defaults(method model.Method) config { return config{train.Defaults(method), "none", true} }

// A layer is the settings that one source gives.
type layer struct {
	config
	given map[string]bool
	// origin starts a message about the layer.
	origin string
}

// describeSettings adds each setting's choices and default to the help.
func describeSettings(k *kong.Kong) error {
	standard := defaults(defaultMethod)
	for _, command := range k.Model.Children {
		for _, field := range settings.Fields(&standard) {
			for _, flag := range command.Flags {
				// Other commands share the groups of flags that say how to read data.
				if flag.Name != field.Key || command.Name != "train" && flag.Group == nil {
					continue
				}
				if flag.Help = field.Help(); flag.PlaceHolder == "" && !flag.IsBool() {
					flag.PlaceHolder = strings.Trim(field.Text(), `"`)
				}
			}
		}
	}
	return nil
}

func flagLayer(flags config, call *kong.Context) layer {
	l := layer{config: flags, given: map[string]bool{"data": flags.Data != ""}}
	for _, step := range call.Path {
		if step.Flag != nil {
			l.given[step.Flag.Name] = true
		}
	}
	return l
}

// fileLayer reads a TOML file. Its paths start from its own folder.
func fileLayer(path string) (layer, error) {
	content, err := text.Read(path, maxConfigMegabytes)
	if err != nil {
		return layer{}, err
	}
	l, err := parseLayer(content)
	if l.origin = path + ": "; err != nil {
		return l, fmt.Errorf("%s%w", l.origin, err)
	}
	l.Rebase(func(name string) string {
		if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(name+"/", "~/") {
			return home + name[1:]
		}
		if filepath.IsAbs(name) {
			return name
		}
		return filepath.Join(filepath.Dir(path), name)
	})
	return l, nil
}

// parseLayer takes keys in any letter case, and with underscores for hyphens.
func parseLayer(content []byte) (layer, error) {
	l := layer{given: map[string]bool{}}
	var values map[string]toml.Primitive
	file, err := toml.Decode(string(content), &values)
	if err != nil {
		return l, fmt.Errorf(`%w; write each setting as name = 3 or name = "text"`, err)
	}
	fields := settings.Fields(&l.config)
	for _, written := range slices.Sorted(maps.Keys(values)) {
		key := strings.ReplaceAll(strings.ToLower(written), "_", "-")
		i := slices.IndexFunc(fields, func(f settings.Field) bool { return f.Key == key })
		if i < 0 {
			return l, fmt.Errorf("%q is not a setting; percept-ga train --help lists them", written)
		}
		if l.given[key] {
			return l, fmt.Errorf("%s is set twice; remove one", key)
		}
		value := fields[i].Value
		if value.Kind() == reflect.Slice && file.Type(written) == "String" {
			value.Set(reflect.MakeSlice(value.Type(), 1, 1))
			value = value.Index(0)
		}
		if err := file.PrimitiveDecode(values[written], value.Addr().Interface()); err != nil {
			return l, fmt.Errorf("%w; give %s a value in the form that percept-ga train --help shows", err, key)
		}
		l.given[key] = true
	}
	return l, nil
}

// merge lays each layer's settings over the defaults of the method that they choose.
func merge(layers ...layer) (config, error) {
	method := defaultMethod
	for _, l := range layers {
		if l.given["method"] {
			method = model.Method(strings.ToLower(string(l.Method)))
		}
	}
	merged := defaults(method)
	given := make([]layer, len(settings.Fields(&merged)))
	for _, l := range layers {
		for i, field := range settings.Fields(&l.config) {
			if l.given[field.Key] {
				given[i] = l
			}
		}
	}
	for i, field := range settings.Fields(&merged) {
		l := given[i]
		if !l.given[field.Key] {
			continue
		}
		field.Set(settings.Fields(&l.config)[i])
		if err := field.Check(); err != nil {
			return merged, fmt.Errorf("%s%w", l.origin, err)
		}
		if !field.UsedBy(string(method)) {
			return merged, fmt.Errorf("%sthe %s method does not use %s; remove it, or choose another method", l.origin, method, field.Key)
		}
	}
	return merged, merged.Check()
}
