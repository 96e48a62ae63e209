// Package text reads users' text files.
package text

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read returns a file of at most limit megabytes as UTF-8. A byte order mark
// selects UTF-16, and is dropped.
func Read(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	decoded := transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	content, err := io.ReadAll(io.LimitReader(decoded, int64(limit)<<20+1))
	if len(content) > limit<<20 {
		return nil, fmt.Errorf("%s: the file is past the limit of %d MB for its kind; check that it is the right file", path, limit)
	}
	return content, err
}
