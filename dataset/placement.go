package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"strings"
)

// A placement returns where an image of some size stood: its left, top, width and height, in a recording's units.
type placement func(size image.Point) [4]float64

// standingAt places an image by its corner, or by its center. A width of 0 keeps its size.
func standingAt(x, y, width, height float64, centered bool) placement {
	return func(size image.Point) [4]float64 {
		place := [4]float64{x, y, width, height}
		if !(width > 0 && height > 0) {
			place[2], place[3] = float64(size.X), float64(size.Y)
		}
		if centered {
			place[0], place[1] = x-place[2]/2, y-place[3]/2
		}
		return place
	}
}

var errUnplaced = errors.New("x and y are the screen's, and nothing says where the image stood on it; give --placement centered, fit, fill or LEFT,TOP")

// screen returns the size that the options give, or else that of the recording.
func (o Options) screen(recorded image.Point) (image.Point, error) {
	if o.Screen == "" {
		return recorded, nil
	}
	var size image.Point
	if _, err := fmt.Sscanf(strings.NewReplacer("X", "x", "×", "x", ",", "x", " ", "").Replace(o.Screen)+"\n", "%dx%d\n", &size.X, &size.Y); err != nil || min(size.X, size.Y) < 1 {
		return size, fmt.Errorf("screen is %q; give its pixels, as in 1920x1080", o.Screen)
	}
	return size, nil
}

// placement returns nil if the options give none. A screen's size alone means that the image was centered on it.
func (o Options) placement(screen image.Point) (placement, error) {
	width, height, how := float64(screen.X), float64(screen.Y), strings.ToLower(o.Placement)
	var at [4]float64
	if n, _ := fmt.Sscanf(strings.ReplaceAll(how, " ", ""), "%g,%g,%g,%g", &at[0], &at[1], &at[2], &at[3]); (n == 2 || n == 4) && n == strings.Count(how, ",")+1 {
		return standingAt(at[0], at[1], at[2], at[3], false), nil
	}
	place, known := map[string]placement{
		"centered": standingAt(width/2, height/2, 0, 0, true),
		"fill":     standingAt(0, 0, width, height, false),
		"fit": func(size image.Point) [4]float64 {
			zoom := min(width/float64(size.X), height/float64(size.Y))
			return standingAt(width/2, height/2, zoom*float64(size.X), zoom*float64(size.Y), true)(size)
		},
	}[cmp.Or(how, "centered")]
	switch {
	case how == "" && o.Screen == "":
		return nil, nil
	case !known:
		return nil, fmt.Errorf("placement is %q; give centered, fit, fill, LEFT,TOP or LEFT,TOP,WIDTH,HEIGHT", o.Placement)
	case screen.X == 0:
		return nil, fmt.Errorf("placement %s needs the size of the screen; give --screen, as in 1920x1080", how)
	}
	return place, nil
}

// onImage takes a recorded point to an image of some size. With no placement, the image itself is the screen.
func (o Options) onImage(x, y float64, screen, size image.Point, place placement) (float64, float64) {
	if place == nil {
		screen, place = size, standingAt(0, 0, 0, 0, false)
	}
	switch width, height := float64(screen.X), float64(screen.Y); o.Origin {
	case "one":
		x, y = x-1, y-1
	case "bottom-left":
		y = height - 1 - y
	case "center":
		x, y = x+width/2-0.5, height/2-0.5-y
	case "shares":
		x, y = x*width-0.5, y*height-0.5
	}
	at := place(size)
	// Rounding undoes what adding an offset and taking it off does to a number.
	along := func(place, start, shown float64, pixels int) float64 {
		return math.Round(((place-start+0.5)*float64(pixels)/shown-0.5)*1e6) / 1e6
	}
	return along(x, at[0], at[2], size.X), along(y, at[1], at[3], size.Y)
}
