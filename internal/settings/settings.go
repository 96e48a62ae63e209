// Package settings reads the tags of a struct of settings, so that each
// setting is declared once for the flags, the TOML file, its checks and its docs.
//
//	toml     the key, which is also the flag
//	help     what it does
//	range    "low,high" for a number
//	choices  the values of a string
//	methods  the only methods that use it
//	resume   "free" if a resumed run may change it
package settings

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"
)

// A Field is one setting of a struct.
type Field struct {
	Key   string
	Value reflect.Value
	tag   reflect.StructTag
}

// Fields lists the settings of the struct that config points to.
func Fields(config any) (fields []Field) {
	value := reflect.ValueOf(config).Elem()
	for _, field := range reflect.VisibleFields(value.Type()) {
		if key := field.Tag.Get("toml"); key != "" {
			fields = append(fields, Field{Key: key, Value: value.FieldByIndex(field.Index), tag: field.Tag})
		}
	}
	return fields
}

func (f Field) list(name string) []string {
	return strings.FieldsFunc(f.tag.Get(name), func(r rune) bool { return r == ',' })
}

// Help says what the setting does, and lists any choices.
func (f Field) Help() string {
	if choices := f.list("choices"); len(choices) > 0 {
		return f.tag.Get("help") + " One of: " + strings.Join(choices, ", ") + "."
	}
	return f.tag.Get("help")
}

// UsedBy reports whether a method uses the setting.
func (f Field) UsedBy(method string) bool {
	methods := f.list("methods")
	return len(methods) == 0 || slices.Contains(methods, method)
}

// Free reports whether a resumed run may change the setting.
func (f Field) Free() bool { return f.tag.Get("resume") == "free" }

// Text returns the value as TOML.
func (f Field) Text() string {
	if f.Value.Kind() == reflect.Slice && f.Value.Len() == 0 {
		return "[]"
	}
	line, _ := toml.Marshal(map[string]any{"v": f.Value.Interface()}) // strings, numbers and their lists always encode
	return strings.TrimSpace(strings.TrimPrefix(string(line), "v = "))
}

// Check returns an error if the value is outside its range or its choices.
func (f Field) Check() error {
	if choices := f.list("choices"); len(choices) > 0 && !slices.Contains(choices, f.Value.String()) {
		return fmt.Errorf("%s is %s; choose one of %s", f.Key, f.Text(), strings.Join(choices, ", "))
	}
	if bounds := f.list("range"); len(bounds) == 2 {
		low, _ := strconv.ParseFloat(bounds[0], 64)
		high, _ := strconv.ParseFloat(bounds[1], 64)
		if value := f.Value.Convert(reflect.TypeFor[float64]()).Float(); !(value >= low && value <= high) {
			return fmt.Errorf("%s is %s; give a number from %s to %s", f.Key, f.Text(), bounds[0], bounds[1])
		}
	}
	return nil
}

// TOML returns the settings that a method uses, each below its help.
func TOML(config any, method string) []byte {
	var file []byte
	for _, f := range Fields(config) {
		if f.UsedBy(method) {
			file = fmt.Appendf(file, "\n# %s\n%s = %s\n", f.Help(), f.Key, f.Text())
		}
	}
	return file
}

// Set copies the value of the same setting of another struct. A choice may be in any letter case.
func (f Field) Set(from Field) {
	if f.Value.Set(from.Value); len(f.list("choices")) > 0 {
		f.Value.SetString(strings.ToLower(f.Value.String()))
	}
}
