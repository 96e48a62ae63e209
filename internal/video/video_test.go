package video

import (
	"fmt"
	"strings"
	"testing"

	"percept-ga/raster"
)

func TestY4M(t *testing.T) {
	const red = "\x51\x51\x51\x5a\x5a\xf0\xf0"
	for stream, want := range map[string]string{
		"YUV4MPEG2 W3 H1 F2:1 Ip C420jpeg\nFRAME\n" + red + "FRAME Ip\n" + red:   "0 [254 254 254 0 0 0 0 0 0]0.5 [254",
		"YUV4MPEG2 W2 H1 C444 XCOLORRANGE=FULL\nFRAME\n\x00\xff\x80\x80\x80\x80": "0 [0 255 0 255 0 255]<nil>",
		"YUV4MPEG2 W2 H1 Cmono\nFRAME\n\x05\xfa":                                 "0 [5 250]<nil>",
		"YUV4MPEG2 W2 H1 Cmono XCOLORRANGE=LIMITED\nFRAME\n\x10\xeb":             "0 [0 255]<nil>",
		"YUV4MPEG2 W2 H1 Cmono\nFRAME\nabFRAME\na":                               "0 [97 98]it breaks off in frame 1",
		"YUV4MPEG2 W2 H1 Cmono\nFRAME\nabcFRAME\n":                               "frame 1 does not start",
		"YUV4MPEG2 W1 H1 A2:1 Cmono\nFRAME\n\x05":                                "0 [5 5]<nil>",
		"YUV4MPEG2 W2 H2 C420p10\n":                                              "-pix_fmt yuv420p",
		"YUV4MPEG2 W100000 H100000\n":                                            "at most 70 million",
		"":                                                                       "not a Y4M stream",
	} {
		got := ""
		err := readY4M(strings.NewReader(stream), func(picture *raster.Image, time float64) error {
			got += fmt.Sprintf("%v %d", time, picture.Pix)
			return nil
		})
		if got += fmt.Sprint(err); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", stream, got, want)
		}
	}
}

func FuzzY4M(f *testing.F) {
	f.Add("YUV4MPEG2 W3 H1 F2:1 C422\nFRAME\nabcdefg")
	f.Fuzz(func(t *testing.T, stream string) {
		_ = readY4M(strings.NewReader(stream), func(picture *raster.Image, _ float64) error {
			if picture.Width*picture.Height > 4*len(stream) {
				t.Errorf("%q gives a frame of %v", stream, picture.Size())
			}
			return nil
		})
	})
}
