// Package whole writes files that are never seen half written.
package whole

import (
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// Write makes a file's folder, and replaces the file whole or not at all.
func Write(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return renameio.WriteFile(path, content, 0o666, renameio.WithTempDir(filepath.Dir(path)))
}
