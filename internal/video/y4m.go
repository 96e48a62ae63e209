package video

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"strconv"
	"strings"

	"percept-ga/raster"
)

const y4mRemedy = "pipe it from: ffmpeg -i VIDEO -pix_fmt yuv420p -f yuv4mpegpipe -"

// A y4mHeader says how a stream's frames are laid out.
type y4mHeader struct {
	width, height int
	// seconds is the time between frames, and aspect a pixel's width over its height.
	seconds, aspect float64
	// shiftX and shiftY take a pixel to its chroma sample.
	shiftX, shiftY  int
	gray, fullRange bool
}

func parseY4MHeader(line string) (y4mHeader, error) {
	fields := strings.Fields(line)
	h, colors := y4mHeader{seconds: 1.0 / 25, aspect: 1}, "420"
	if len(fields) == 0 || fields[0] != "YUV4MPEG2" {
		return h, errors.New("it is not a Y4M stream; " + y4mRemedy)
	}
	for _, field := range fields[1:] {
		switch value := field[1:]; field[0] {
		case 'W':
			h.width, _ = strconv.Atoi(value) // checkSize refuses 0
		case 'H':
			h.height, _ = strconv.Atoi(value)
		case 'C':
			colors = value
		case 'F':
			h.seconds = 1 / ratio(value, 25)
		case 'A':
			h.aspect = min(max(ratio(value, 1), 0.25), 4)
		}
	}
	switch colors {
	case "420", "420jpeg", "420mpeg2", "420paldv":
		h.shiftX, h.shiftY = 1, 1
	case "422":
		h.shiftX = 1
	case "mono":
		h.gray = true
	case "444":
	default:
		return h, fmt.Errorf("its colors are %.20q, which is not read; %s", colors, y4mRemedy)
	}
	h.fullRange = strings.Contains(line, "XCOLORRANGE=FULL") || h.gray && !strings.Contains(line, "XCOLORRANGE=LIMITED")
	return h, checkSize(h.width, h.height)
}

// ratio reads a:b, where 0:0 says that it is not known.
func ratio(value string, unknown float64) float64 {
	var a, b uint32
	if _, err := fmt.Sscanf(value, "%d:%d", &a, &b); err != nil || a == 0 || b == 0 {
		return unknown
	}
	return float64(a) / float64(b)
}

func (h y4mHeader) chroma() (cols, rows int) {
	if h.gray {
		return 0, 0
	}
	return (h.width + h.shiftX) >> h.shiftX, (h.height + h.shiftY) >> h.shiftY
}

func readY4M(stream io.Reader, use func(*raster.Image, float64) error) error {
	reader := bufio.NewReader(stream)
	line, _ := reader.ReadSlice('\n') // what is cut short is no header
	h, err := parseY4MHeader(string(line))
	if err != nil {
		return err
	}
	cols, rows := h.chroma()
	planes := make([]byte, h.width*h.height+2*cols*rows)
	for frame := 0; ; frame++ {
		if line, err = reader.ReadSlice('\n'); len(line) == 0 && errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil && !bytes.HasPrefix(line, []byte("FRAME")) {
			return fmt.Errorf("frame %d does not start where the header says; %s", frame, y4mRemedy)
		}
		if err == nil {
			_, err = io.ReadFull(reader, planes)
		}
		if err != nil {
			return fmt.Errorf("it breaks off in frame %d (%w); the frames before are done", frame, err)
		}
		if err := use(h.picture(planes).Resize(image.Pt(max(int(float64(h.width)*h.aspect+0.5), 1), h.height)), float64(frame)*h.seconds); err != nil {
			return err
		}
	}
}

// picture converts by BT.601. Y4M does not say which matrix it has, and ffmpeg takes that one too.
func (h y4mHeader) picture(planes []byte) *raster.Image {
	area, frame := h.width*h.height, image.Rect(0, 0, h.width, h.height)
	if h.gray {
		// Each row has the same chroma, which is none.
		none := bytes.Repeat([]byte{128}, h.width)
		return raster.FromYCbCr(&image.YCbCr{Y: planes, Cb: none, Cr: none, YStride: h.width, Rect: frame}, !h.fullRange).WithChannels(1)
	}
	cols, rows := h.chroma()
	ratio := []image.YCbCrSubsampleRatio{image.YCbCrSubsampleRatio444, image.YCbCrSubsampleRatio422, image.YCbCrSubsampleRatio420}[h.shiftX+h.shiftY]
	return raster.FromYCbCr(&image.YCbCr{Y: planes, Cb: planes[area:], Cr: planes[area+cols*rows:], YStride: h.width, CStride: cols, SubsampleRatio: ratio, Rect: frame}, !h.fullRange)
}
