// Package video reads frames: of Y4M by itself, and of anything else through the system's ffmpeg.
package video

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"percept-ga/raster"
)

// Stdin is the name of the Y4M stream on standard input.
const Stdin = "-"

// MaxPixels is the size of the largest frame, which is twice 8K.
const MaxPixels = 70_000_000

var extensions = strings.Fields(".y4m .mp4 .m4v .mov .mkv .webm .avi .mpg .mpeg .ts .mts .m2ts .wmv .flv .ogv .3gp .mxf .h264 .h265 .hevc .gif .dv .vob .mjpeg")

// IsName reports whether an input is a video, by its ending.
func IsName(name string) bool {
	return name == Stdin || slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}

// A Frame is an upright picture, its number from 0, and its time in seconds.
type Frame struct {
	*raster.Image
	Number int
	Time   float64
}

// Read passes each frame of a video to use, and returns their number.
func Read(path string, note func(remark string), use func(Frame) error) (frames int, err error) {
	counted := func(picture *raster.Image, time float64) error {
		frames++
		return use(Frame{picture, frames - 1, time})
	}
	switch {
	case path == Stdin:
		path, err = "standard input", readY4M(os.Stdin, counted)
	case strings.EqualFold(filepath.Ext(path), ".y4m"):
		var file *os.File
		if file, err = os.Open(path); err == nil {
			defer file.Close()
			err = readY4M(file, counted)
		}
	default:
		err = readWithFFmpeg(path, func(remark string) { note(path + ": " + remark) }, counted)
	}
	if err == nil && frames == 0 {
		err = errNoFrames
	}
	if err != nil {
		return frames, fmt.Errorf("%s: %w", path, err)
	}
	return frames, nil
}

var errNoFrames = errors.New("it has no frames; check that it plays")

func checkSize(width, height int) error {
	if width < 1 || height < 1 || width > MaxPixels/height {
		return fmt.Errorf("its frames are %d×%d pixels; scale them to at most %d million", width, height, MaxPixels/1_000_000)
	}
	return nil
}
