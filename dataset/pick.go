package dataset

import (
	"fmt"
	"strconv"
	"strings"
)

// hues has, for each color's name, which of red, green and blue are bright in it.
var hues = map[string][3]bool{
	"red": {true}, "green": {false, true}, "blue": {false, false, true}, "white": {true, true, true}, "black": {},
	"yellow": {true, true}, "cyan": {false, true, true}, "magenta": {true, false, true},
}

// parsePick returns the test for a value, a color's name, #rrggbb or r,g,b.
func parsePick(pick string) (func(entry) bool, bool) {
	pick = strings.ToLower(strings.ReplaceAll(pick, " ", ""))
	if value, err := strconv.ParseUint(pick, 10, 16); err == nil {
		return func(e entry) bool { return e.value == int(value) }, true
	}
	if hue, ok := hues[pick]; ok {
		return func(e entry) bool {
			bright := max(max(e.color.R, e.color.G, e.color.B)/2, 63)
			return e.color.A >= 128 && hue == [3]bool{e.color.R > bright, e.color.G > bright, e.color.B > bright}
		}, true
	}
	for _, form := range []string{"#%2x%2x%2x\n", "%d,%d,%d\n"} {
		var r, g, b uint8
		if _, err := fmt.Sscanf(pick+"\n", form, &r, &g, &b); err == nil {
			return func(e entry) bool { return e.color.A >= 128 && e.color.R == r && e.color.G == g && e.color.B == b }, true
		}
	}
	return nil, false
}
