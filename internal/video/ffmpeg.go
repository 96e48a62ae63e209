package video

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"strconv"
	"strings"

	"percept-ga/raster"
)

// frameInfo is what the showinfo filter logs of a frame. Raw frames carry no size, and phones do not space them evenly in time.
var frameInfo = regexp.MustCompile(`^\[Parsed_showinfo.*\[info\] n: *\d+ .*pts_time:(\S+) .* s:(\d+)x(\d+) `)

type header struct {
	time          float64
	width, height int
}

// readWithFFmpeg has ffmpeg turn the video upright, make its pixels square, and pass on every frame once. It may open only files.
func readWithFFmpeg(path string, note func(string), use func(*raster.Image, float64) error) error {
	command := exec.Command("ffmpeg", "-nostdin", "-hide_banner", "-nostats", "-loglevel", "repeat+level+info", "-protocol_whitelist", "file", "-i", "file:"+path,
		"-map", "0:V:0", "-vsync", "passthrough", "-vf", "scale=iw*sar:ih,setsar=1,showinfo=checksum=0", "-f", "rawvideo", "-pix_fmt", "gbrp", "-")
	command.Env = append(command.Environ(), "AV_LOG_FORCE_NOCOLOR=1")
	frames, err := command.StdoutPipe()
	log, logErr := command.StderrPipe()
	if err = errors.Join(err, logErr); err == nil {
		err = command.Start()
	}
	if errors.Is(err, exec.ErrNotFound) {
		return errors.New("reading a video needs ffmpeg, which is not on the PATH; install it, or give Y4M")
	}
	if err != nil {
		return err
	}
	// ffmpeg logs no more than a few frames ahead of those that it writes.
	headers, complaint := make(chan header, 1024), ""
	go func() {
		defer close(headers)
		complaint = readLog(log, headers)
	}()
	if err = readFrames(frames, headers, use); err != nil {
		_ = command.Process.Kill() // it may have ended already
	}
	for range headers {
		continue
	}
	if exit := command.Wait(); (err == nil || errors.Is(err, errCutShort)) && exit != nil {
		return fmt.Errorf("ffmpeg cannot read all of it (%s); check that it plays, or encode it again", cmp.Or(complaint, fmt.Sprint(exit)))
	}
	if err == nil && complaint != "" {
		note("ffmpeg passed over some damage, so frames may be missing or marred: " + complaint)
	}
	return err
}

// readLog sends each frame's header, and returns the first error that ffmpeg logs.
func readLog(log io.Reader, headers chan<- header) (complaint string) {
	for lines := bufio.NewReader(log); ; {
		line, err := lines.ReadString('\n')
		if match := frameInfo.FindStringSubmatch(line); match != nil {
			var h header
			h.time, _ = strconv.ParseFloat(match[1], 64) // a bare stream may have none
			h.width, _ = strconv.Atoi(match[2])
			h.height, _ = strconv.Atoi(match[3])
			headers <- h
		}
		for _, level := range []string{"[error] ", "[fatal] "} {
			if _, text, found := strings.Cut(line, level); found && complaint == "" {
				complaint = strings.TrimSpace(text)
			}
		}
		if err != nil {
			return complaint
		}
	}
}

var errCutShort = errors.New("ffmpeg stopped within a frame")

func readFrames(frames io.Reader, headers <-chan header, use func(*raster.Image, float64) error) error {
	var first header
	for h := range headers {
		// If the size changes, ffmpeg scales the frames to that of the first.
		if first.width == 0 {
			first = h
		}
		if err := checkSize(first.width, first.height); err != nil {
			return err
		}
		picture := raster.New(first.width, first.height, 3)
		for _, channel := range []int{1, 2, 0} {
			if _, err := io.ReadFull(frames, picture.Plane(channel)); err != nil {
				return errCutShort
			}
		}
		if err := use(picture, h.time-first.time); err != nil {
			return err
		}
	}
	return nil
}
