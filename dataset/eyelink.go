package dataset

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"

	"percept-ga/internal/text"
)

// A trial is one of an EyeLink recording.
type trial struct {
	id        string
	line      int
	screen    image.Point
	loads     []load
	variables [][2]string
	fixations []timedFixation
}

// A load is an image put on the screen. With no place, nothing says where. With no name, it is a blank.
type load struct {
	time  float64
	name  string
	place placement
}

type timedFixation struct {
	eye              string
	start, end, x, y float64
}

var (
	// message has a time, perhaps an offset to take from it, a keyword and the rest.
	message = regexp.MustCompile(`^MSG\s+(\S+)\s+(?:(-?\d+)\s+)?(?:!V\s+)?(\S+)\s*(.*?)\s*$`)
	// imageLoad has a way, a file that may have spaces, and up to four numbers.
	imageLoad = regexp.MustCompile(`^(FILL|CENTER|TOP_LEFT)\s+(.+?)((?:\s+-?[\d.]+){0,4})$`)
)

// An ascReader is the state of reading a recording.
type ascReader struct {
	trials []*trial
	screen image.Point
	// early holds loads that come before their trial's start, as all do once one has come before the first.
	early []load
	// over says that the trial has ended, and numbered that trials start with TRIALID, and not with START.
	ahead, recording, over, numbered bool
}

func readASC(source file) ([]*trial, error) {
	// Samples are passed over as they stream by, so a recording may be far larger than a table.
	const maxBytes = 8 << 30
	file, err := os.Open(source.path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var stream io.Reader = file
	if source.is(".gz") {
		if stream, err = gzip.NewReader(file); err != nil {
			return nil, fmt.Errorf("%w; compress it again with gzip", err)
		}
	}
	limited := &io.LimitedReader{R: stream, N: maxBytes}
	trials, err := parseASC(text.Decode(limited))
	if limited.N == 0 {
		return nil, errors.New("it is past the limit of 8 GB; convert only its events, with edf2asc -e")
	}
	return trials, err
}

func parseASC(stream io.Reader) ([]*trial, error) {
	r, lines := &ascReader{}, bufio.NewScanner(stream)
	lines.Buffer(nil, 1<<20)
	number := 1
	for ; lines.Scan(); number++ {
		if line := lines.Bytes(); len(line) > 0 && line[0] > '9' {
			if err := r.take(string(line), number); err != nil {
				return nil, fmt.Errorf("line %d: %w", number, err)
			}
		}
	}
	if err := lines.Err(); err != nil {
		return nil, fmt.Errorf("line %d: %w; convert the recording again", number, err)
	}
	if !slices.ContainsFunc(r.trials, func(t *trial) bool { return len(t.fixations) > 0 }) {
		return nil, errors.New("it has no EFIX lines; convert the recording with its events, or move it away")
	}
	return r.trials, nil
}

func (r *ascReader) begin(id string, line int) {
	r.trials = append(r.trials, &trial{id: cmp.Or(id, fmt.Sprint(len(r.trials)+1)), line: line, screen: r.screen, loads: r.early})
	r.early, r.over = nil, false
}

func (r *ascReader) take(line string, number int) error {
	fields := strings.Fields(line + " . .")
	switch fields[0] {
	case "MSG":
		if match := message.FindStringSubmatch(line); match != nil {
			return r.takeMessage(parseNumber(match[1])-parseNumber(cmp.Or(match[2], "0")), match[3], match[4], number)
		}
	case "START":
		if r.recording = true; !r.numbered {
			r.begin("", number)
		}
	case "END":
		r.recording, r.over = false, r.over || r.ahead
	case "EVENTS":
		if fields[1] == "HREF" {
			return errors.New("its events are in head coordinates; convert it with gaze coordinates")
		}
	case "EFIX":
		if len(fields) < 7+2 || math.IsNaN(parseNumber(fields[3])) {
			return errors.New("the fixation is cut short; convert the recording again")
		}
		if len(r.trials) == 0 {
			r.begin("", number)
		}
		t := r.trials[len(r.trials)-1]
		t.screen, t.fixations = r.screen, append(t.fixations, timedFixation{fields[1], parseNumber(fields[2]), parseNumber(fields[3]), parseNumber(fields[5]), parseNumber(fields[6])})
	}
	return nil
}

func (r *ascReader) takeMessage(time float64, keyword, rest string, number int) error {
	switch keyword {
	case "DISPLAY_COORDS", "GAZE_COORDS":
		if v := numbersIn(strings.TrimPrefix(rest, "=")); len(v) == 4 && v[2]-v[0] > 0 && v[3]-v[1] > 0 {
			// Many scripts give the size here, where the last pixel belongs. Screens' sides are even.
			r.screen = image.Pt(int(v[2]-v[0]+1)&^1, int(v[3]-v[1]+1)&^1)
		}
	case "TRIALID":
		r.numbered = true
		r.begin(rest, number)
	case "TRIAL_RESULT":
		r.over = true
	case "TRIAL_VAR":
		if name, value, _ := strings.Cut(strings.Replace(rest, "\t", " ", 1), " "); len(r.trials) > 0 {
			t := r.trials[len(r.trials)-1]
			t.variables = append(t.variables, [2]string{name, strings.Trim(value, `" `)})
		}
	case "CLEAR":
		if last := len(r.trials) - 1; last >= 0 && len(r.trials[last].loads) > 0 && r.recording {
			r.trials[last].loads = append(r.trials[last].loads, load{time: time})
		}
	case "IMGLOAD":
		l, err := r.parseLoad(time, rest)
		if r.ahead = r.ahead || len(r.trials) == 0; len(r.trials) == 0 || r.over && r.ahead && !r.recording {
			r.early = append(r.early, l)
		} else {
			r.trials[len(r.trials)-1].loads = append(r.trials[len(r.trials)-1].loads, l)
		}
		return err
	}
	return nil
}

func numbersIn(line string) (numbers []float64) {
	for _, field := range strings.Fields(line) {
		numbers = append(numbers, parseNumber(field))
	}
	return numbers
}

func (r *ascReader) parseLoad(time float64, rest string) (load, error) {
	match := imageLoad.FindStringSubmatch(rest)
	if match == nil {
		return load{}, errors.New("IMGLOAD is not followed by FILL, CENTER or TOP_LEFT and a file; correct it")
	}
	l, given := load{time: time, name: strings.Trim(match[2], `"`)}, numbersIn(match[3])
	v := slices.Concat(given, make([]float64, 4))
	switch width, height := float64(r.screen.X), float64(r.screen.Y); {
	case match[1] == "TOP_LEFT", match[1] == "CENTER" && len(given) >= 2:
		l.place = standingAt(v[0], v[1], v[2], v[3], match[1] == "CENTER")
	case match[1] == "CENTER" && width > 0:
		l.place = standingAt(width/2, height/2, 0, 0, true)
	case width > 0:
		l.place = standingAt(0, 0, width, height, false)
	}
	return l, nil
}
