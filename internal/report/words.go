package report

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"percept-ga/internal/outputs"
)

func (r *run) summary() string {
	state := fmt.Sprintf("finished after %s", counted(r.generations, "generation"))
	if !r.finished {
		state = fmt.Sprintf("unfinished, after %s", counted(r.generations, "generation"))
	}
	summary := fmt.Sprintf("The %s method on %s, %s.", r.Config.Method, shortPath(r.Config.Data), state)
	if r.model != nil && len(r.model.Classes) > 1 {
		summary += " Classes: " + strings.Join(r.model.Classes, ", ") + "."
	}
	return summary
}

func counted(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprint(n, " ", thing, "s")
}

// shortPath keeps the last two names.
func shortPath(path string) string {
	path = outputs.Resolved(path)
	return filepath.Join(filepath.Base(filepath.Dir(path)), filepath.Base(path))
}

// withoutPaths shortens the run's paths in a message.
func (r *run) withoutPaths(message string) string {
	c := r.Config
	c.Rebase(func(path string) string {
		message = strings.ReplaceAll(message, path, shortPath(path))
		return path
	})
	return message
}
func number(value float64) string {
	if math.IsNaN(value) {
		return "–"
	}
	return strings.Replace(fmt.Sprintf("%.3f", value), "-0.000", "0.000", 1)
}
