package e2e

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"percept-ga/percept"
	"percept-ga/raster"
)

type rgb = [3]uint8

var red, green, gray = rgb{220, 60, 50}, rgb{60, 160, 60}, rgb{20, 20, 30}

// flag is an F, 40 by 60 pixels, in a color and at a place.
type flag struct {
	color rgb
	x, y  int
}

func drawFlags(width, height int, background rgb, flags ...flag) *raster.Image {
	picture := raster.New(width, height, 3)
	for i := range width * height {
		color := background
		for _, f := range flags {
			if x, y := i%width-f.x+20, i/width-f.y+30; x >= 0 && y >= 0 && y < 60 && (x < 14 || x < 40 && y < 14 || x < 30 && y > 25 && y < 38) {
				color = f.color
			}
		}
		for c, level := range color {
			picture.Plane(c)[i] = level
		}
	}
	return picture
}

func TestIttiKochSeesMotionInAVideo(t *testing.T) {
	dir := t.TempDir()
	clip := []byte("YUV4MPEG2 W320 H240 F25:1 Cmono\n")
	for frame := range 3 {
		var flags []flag
		for i := range 12 {
			flags = append(flags, flag{rgb{200, 200, 200}, 40 + i%4*80, 40 + i/4*80})
		}
		flags[6].x += 3 * frame
		clip = append(append(clip, "FRAME\n"...), drawFlags(320, 240, gray, flags...).Plane(0)...)
	}
	must(t, os.WriteFile(dir+"/clip.y4m", clip, 0o666))
	lines := strings.Fields(succeed(t, dir, "percept-ga perceive itti-koch clip.y4m --scan-path 1 --out -"))
	for _, line := range lines[1:3] {
		var seen percept.Percept
		if must(t, json.Unmarshal([]byte(line), &seen)); math.Hypot(seen.ScanPath[0].X-203, seen.ScanPath[0].Y-120) > 30 {
			t.Errorf("frame %d is first fixated at %+v", *seen.Frame, seen.ScanPath[0])
		}
	}
}

// flagModels returns a folder with shape.json, which knows the F, and color/, which knows red.
func flagModels(t *testing.T) string {
	dir := filepath.Join(work, "flags")
	teachFlags.Do(func() {
		must(t, drawFlags(56, 76, gray, flag{red, 28, 38}).Write(dir+"/targets/F/front.png"))
		must(t, drawFlags(200, 120, gray, flag{red, 50, 60}, flag{green, 150, 60}).Write(dir+"/data/images/a.png"))
		must(t, drawFlags(200, 120, rgb{}, flag{red, 50, 60}).Write(dir+"/data/masks/a.png"))
		succeed(t, dir, "percept-ga teach targets --out shape.json --range 2")
		succeed(t, dir, "percept-ga train data --method color --out color")
	})
	return dir
}

var teachFlags sync.Once

func percepts(t *testing.T, dir string, line ...string) (all []percept.Percept) {
	t.Helper()
	for line := range strings.Lines(succeed(t, dir, append(line, "--out -")...)) {
		if strings.HasPrefix(line, "{") {
			all = append(all, percept.Percept{})
			must(t, json.Unmarshal([]byte(line), &all[len(all)-1]))
		}
	}
	return all
}

func near(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance }

func TestFusionRejectsADecoyOfTheWrongColor(t *testing.T) {
	dir := flagModels(t)
	if alone := percepts(t, dir, "percept-ga perceive shape.json data/images")[0].Targets; len(alone) != 2 {
		t.Errorf("shape alone finds %+v, want both", alone)
	}
	for _, threads := range []string{"1", "2"} {
		got := percepts(t, dir, "percept-ga perceive shape.json data/images --with color --threads", threads)[0].Targets
		if len(got) != 1 || got[0].Label != "F" || got[0].View != "front" || !near(got[0].X, 49.5, 0.2) || !near(got[0].Y, 59.5, 0.2) {
			t.Errorf("with color it finds %+v, want the red one", got)
		}
	}
}

func TestRanges(t *testing.T) {
	dir, scene := flagModels(t), filepath.Join(t.TempDir(), "near.png")
	must(t, drawFlags(200, 120, gray, flag{red, 50, 60}).Resize(image.Pt(320, 192)).Write(scene))
	for call, want := range map[string]float64{
		"shape.json": 2 / 1.6, "shape.json --scale 1.6": 2, "shape.json --real-size F=0.76 --focal 800": 5,
		"color": 0, "color --real-size 0.69 --focal 800": 5, // a region's long axis runs nearly from corner to corner
	} {
		model, flags, _ := strings.Cut(call, " ")
		if got := percepts(t, dir, "percept-ga perceive", model, scene, flags)[0].Targets; len(got) != 1 || !near(got[0].Range, want, 0.08*want) {
			t.Errorf("%s: got %+v, want a range of %v", call, got, want)
		}
	}
}

func TestAPhoneVideoIsUprightAndKeepsItsTimes(t *testing.T) {
	need(t, "ffmpeg")
	dir, scratch := flagModels(t), t.TempDir()
	for frame := range 6 {
		must(t, drawFlags(200, 120, gray, flag{red, 50 + 15*frame, 60}).Write(fmt.Sprintf("%s/%d.png", scratch, frame)))
	}
	// The frames are stored on their side, at 0, 1, 4, 9... tenths of a second.
	succeed(t, scratch, "ffmpeg -framerate 10 -i %d.png -vf transpose=clock,setpts=N*N -vsync passthrough -c:v mjpeg -q:v 2 side.mov")
	succeed(t, scratch, "ffmpeg -i side.mov -c copy -metadata:s:v rotate=90 phone.MOV")
	all := percepts(t, dir, "percept-ga perceive shape.json", scratch+"/phone.MOV", "--with color --coco", scratch+"/coco.json")
	for frame, p := range all {
		if len(all) != 6 || *p.Frame != frame || !near(*p.Time, float64(frame*frame)/10, 1e-6) || len(p.Targets) != 1 ||
			p.Targets[0].ID != 1 || !near(p.Targets[0].X, 49.5+15*float64(frame), 0.5) || !near(p.Targets[0].Angle, 0, 0.5) {
			t.Errorf("frame %d of %d, at %v: %+v", frame, len(all), *p.Time, p)
		}
	}
	var coco struct {
		Images      []struct{ ID int }
		Annotations []struct{ BBox [4]float64 }
	}
	content, err := os.ReadFile(scratch + "/coco.json")
	must(t, errors.Join(err, json.Unmarshal(content, &coco)))
	if len(coco.Images) != 6 || len(coco.Annotations) != 6 || !near(coco.Annotations[0].BBox[0], 22, 0.5) {
		t.Errorf("the COCO file has %+v", coco)
	}
	succeed(t, dir, "percept-ga predict color", scratch+"/phone.MOV --out", scratch)
	if size, err := raster.ReadSize(scratch + "/phone/000005.png"); err != nil || size != image.Pt(200, 120) {
		t.Errorf("the last map is %v, %v", size, err)
	}
	must(t, os.WriteFile(scratch+"/broken.mp4", []byte("no video"), 0o666))
	if output, status := run(t, dir, "percept-ga perceive color --out -", scratch+"/broken.mp4"); status != 1 || !strings.Contains(output, "broken.mp4: ffmpeg cannot read") {
		t.Errorf("a broken video gives status %d: %s", status, output)
	}
}

func TestALongStreamRunsInFlatMemory(t *testing.T) {
	dir := flagModels(t)
	peak := func(frames int) int64 {
		command := exec.CommandContext(t.Context(), "percept-ga", "perceive", "color", "-", "--out", "-", "--scale", "1", "--csv", t.TempDir()+"/a.csv", "--coco", t.TempDir()+"/a.json")
		// A target comes and goes, so tracks and ids pile up if anything does.
		var cycle []byte
		for frame := range 20 {
			planes := bytes.Repeat([]byte{128}, 3*64*48)
			clear(planes[:64*48])
			for at := 0; frame < 2 && at < 20*20; at++ {
				pixel := at/20*64 + at%20
				planes[pixel], planes[64*48+pixel], planes[2*64*48+pixel] = 108, 100, 200
			}
			cycle = append(append(cycle, "FRAME\n"...), planes...)
		}
		stream := []io.Reader{strings.NewReader("YUV4MPEG2 W64 H48 F25:1 C444\n")}
		for range frames / 20 {
			stream = append(stream, bytes.NewReader(cycle))
		}
		command.Dir, command.Stdin = dir, io.MultiReader(stream...)
		output, err := command.Output()
		must(t, err)
		if bytes.Count(output, []byte("\n")) != frames || !bytes.Contains(output, fmt.Appendf(nil, `"id":%d,`, frames/20)) {
			t.Fatalf("%d frames end in %s", frames, output[max(len(output)-300, 0):])
		}
		return command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	}
	if short, long := peak(1000), peak(10_000); float64(long) > 1.25*float64(short) {
		t.Errorf("the peak memory grows from %d to %d", short, long)
	}
}

func TestAnInterruptedStreamLeavesWholeFilesThatAFailedCallKeeps(t *testing.T) {
	dir, coco := flagModels(t), t.TempDir()+"/coco.json"
	command := exec.CommandContext(t.Context(), "percept-ga", "perceive", dir+"/color", "-", "--out", "-", "--coco", coco)
	camera, err := command.StdinPipe()
	lines, linesErr := command.StdoutPipe()
	must(t, errors.Join(err, linesErr, command.Start()))
	_, err = io.WriteString(camera, "YUV4MPEG2 W8 H8 Cmono\nFRAME\n"+strings.Repeat("a", 64))
	must(t, errors.Join(err, json.NewDecoder(lines).Decode(&percept.Percept{}), command.Process.Signal(os.Interrupt)))
	if command.Wait() == nil {
		t.Error("an interrupted call has status 0")
	}
	run(t, dir, "percept-ga perceive color - --out - --coco", coco)
	if content, _ := os.ReadFile(coco); !json.Valid(content) || !bytes.Contains(content, []byte(`"frame":0`)) {
		t.Errorf("the COCO file is %s", content)
	}
	if output, status := run(t, dir, "percept-ga perceive shape.json data/images --out - --scale 30"); status != 1 || !strings.Contains(output, "give --scale 0.5") {
		t.Errorf("a shape that cannot fit gives status %d: %s", status, output)
	}
}
