package report

import (
	"path/filepath"
	"strings"

	"percept-ga/internal/outputs"
)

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
