// Package scenes draws labelled pictures, so that the demo, the examples and the tests need no data.
package scenes

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"

	"percept-ga/internal/parallel"
	"percept-ga/internal/whole"
	"percept-ga/raster"
)

// A Kind is a family of scenes.
type Kind string

const (
	// Fruit is oranges and apples among leaves, with masks.
	Fruit Kind = "fruit"
	// Gaze is land from above, with the fixations of simulated viewers.
	Gaze Kind = "gaze"
)

// The size of a scene.
const (
	Width  = 320
	Height = 240
)

// Draw writes count scenes into a folder in the plain form, starting with
// scene number first. A scene's number fixes its pixels.
func Draw(folder string, kind Kind, first, count int) error {
	rows := make([][]byte, count)
	err := parallel.Try(parallel.Threads(0), count, func(_, i int) error {
		name := fmt.Sprintf("%s-%03d.png", kind, first+i)
		rng := rand.New(rand.NewPCG(uint64(first+i)*0x9e3779b97f4a7c15, 2004))
		var picture *raster.Image
		if kind == Gaze {
			picture, rows[i] = drawLand(name, rng)
		} else {
			var mask *raster.Image
			picture, mask = drawOrchard(rng)
			if err := mask.Write(filepath.Join(folder, "masks", name)); err != nil {
				return err
			}
		}
		return picture.Write(filepath.Join(folder, "images", name))
	})
	if err != nil || kind != Gaze {
		return err
	}
	table := []byte("image,subject,x,y\n")
	for _, lines := range rows {
		table = append(table, lines...)
	}
	return whole.Write(filepath.Join(folder, "fixations.csv"), table)
}

// Split draws as many training scenes as the slides had, and 20 others, into
// train/ and val/ of a folder. A folder that is already there is left as it is.
func Split(folder string, kind Kind) (train, val string, err error) {
	train, val = filepath.Join(folder, "train"), filepath.Join(folder, "val")
	if _, err := os.Stat(folder); err == nil {
		return train, val, nil
	}
	if err := os.MkdirAll(filepath.Dir(folder), 0o777); err != nil {
		return "", "", err
	}
	// The folder appears whole, so a job that is killed leaves no half set.
	draft := fmt.Sprintf("%s.draft-%d", folder, os.Getpid())
	defer os.RemoveAll(draft)
	if err = Draw(filepath.Join(draft, "train"), kind, 0, map[Kind]int{Fruit: 14, Gaze: 10}[kind]); err == nil {
		err = Draw(filepath.Join(draft, "val"), kind, 100, 20)
	}
	if err == nil {
		err = os.Rename(draft, folder)
	}
	return train, val, err
}
