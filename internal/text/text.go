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
	tooLarge := fmt.Errorf("%s: the file is past the limit of %d MB for its kind; check that it is the right file", path, limit)
	if info, err := file.Stat(); err == nil && info.Size() > int64(limit)<<20 {
		return nil, tooLarge
	}
	content, err := io.ReadAll(io.LimitReader(Decode(file), int64(limit)<<20+1))
	if len(content) > limit<<20 {
		return nil, tooLarge
	}
	return content, err
}

// Decode is Read for a stream.
func Decode(stream io.Reader) io.Reader {
	return transform.NewReader(stream, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
}
