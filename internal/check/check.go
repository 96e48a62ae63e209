// Package check says what was read from a data folder, and draws it.
package check

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"percept-ga/dataset"
	"percept-ga/internal/parallel"
	"percept-ga/percept"
	"percept-ga/raster"
	"percept-ga/saliency"
)

// A Report is what a folder holds.
type Report struct {
	Task   dataset.Task `json:"task"`
	Labels string       `json:"labels"`
	Images int          `json:"images"`
	// Sizes has the smallest image's width and height, and the largest's.
	Sizes   [2][2]int     `json:"sizes"`
	Levels  raster.Levels `json:"levels,omitzero"`
	Classes []Class       `json:"classes,omitempty"`
	// Fixations counts those on their images, and Dropped those off them.
	Fixations int      `json:"fixations,omitempty"`
	Dropped   int      `json:"dropped,omitempty"`
	Subjects  int      `json:"subjects,omitempty"`
	Notes     []string `json:"notes"`
	Problems  []string `json:"problems"`
}

// A Class is what the masks show of one.
type Class struct {
	Name string `json:"name"`
	// Images counts those with a target, and Share is the targets' share of all labelled pixels.
	Images  int     `json:"images"`
	Targets int     `json:"targets"`
	Share   float64 `json:"share"`
	// Sizes has the least, the median and the greatest long side of a target.
	Sizes [3]float64 `json:"sizes"`
}

// A finding is one sample's part of a report.
type finding struct {
	dataset.Facts
	// sides has, by class, each target's long side.
	sides [][]float64
	err   error
}

// Folder reads all of a folder. If out is set, it writes each image's masks and overlay there.
func Folder(path string, o dataset.Options, out string, threads int) (*Report, error) {
	set, err := o.Open(path)
	problems, partly := errors.AsType[dataset.Problems](err)
	if err != nil && !partly {
		return nil, err
	}
	pictures := pictures{set: set, folder: out}
	if err := pictures.claim(); err != nil {
		return nil, err
	}
	findings := make([]finding, len(set.Samples))
	parallel.Each(parallel.Threads(threads), len(findings), func(_, i int) { findings[i] = examine(set.Samples[i], pictures) })
	sound := *set
	sound.Samples = nil
	var facts []dataset.Facts
	for i, f := range findings {
		if f.err != nil {
			problems = append(problems, f.err)
		} else {
			sound.Samples, facts = append(sound.Samples, set.Samples[i]), append(facts, f.Facts)
		}
	}
	if len(facts) > 0 {
		problems = append(problems, sound.Review(facts)...)
	}
	r := summarize(&sound, slices.DeleteFunc(findings, func(f finding) bool { return f.err != nil }))
	if others := o.OtherKinds(path, set.Kind); len(others) > 0 && len(facts) > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("the folder has %s labels too; --labels decides", strings.Join(others, " and ")))
	}
	r.Levels, r.Problems = dataset.Levels(facts), []string{}
	for _, problem := range problems {
		r.Problems = append(r.Problems, problem.Error())
	}
	return r, nil
}

func examine(sample dataset.Sample, p pictures) (f finding) {
	picture, err := raster.OwnLevels.Read(sample.Image)
	if err == nil && min(picture.Width, picture.Height) < saliency.Side {
		err = fmt.Errorf("%s: at %d×%d pixels the image is smaller than a filter; remove it", sample.Image, picture.Width, picture.Height)
	}
	if err != nil {
		return finding{err: err}
	}
	sheet := p.start(sample, picture)
	f.Facts, f.err = sample.Examine(func(class int, mask dataset.Mask) {
		var sides []float64
		for _, box := range percept.NewTruth(mask).Boxes {
			sides = append(sides, max(box[2], box[3]))
		}
		f.sides = append(f.sides, sides)
		sheet.add(class, mask)
	})
	if f.err == nil {
		f.err = sheet.finish()
	}
	return f
}

func summarize(set *dataset.Set, findings []finding) *Report {
	r := &Report{Task: set.Task, Labels: set.Kind, Images: len(findings), Notes: append([]string{}, set.Notes...)}
	if len(findings) == 0 {
		return r
	}
	byArea := func(a, b finding) int { return a.Size.X*a.Size.Y - b.Size.X*b.Size.Y }
	for i, size := range []image.Point{slices.MinFunc(findings, byArea).Size, slices.MaxFunc(findings, byArea).Size} {
		r.Sizes[i] = [2]int{size.X, size.Y}
	}
	subjects := map[string]bool{}
	for i := 0; set.Task == dataset.Fixations && i < len(findings); i++ {
		on := findings[i].Classes[0].Targets
		r.Fixations, r.Dropped = r.Fixations+on, r.Dropped+len(set.Samples[i].Fixations)-on
		for _, f := range set.Samples[i].Fixations {
			subjects[f.Subject] = true
		}
	}
	delete(subjects, "")
	r.Subjects = len(subjects)
	for i := 0; set.Task == dataset.Masks && i < len(set.Classes); i++ {
		c, targets, labelled := Class{Name: set.Classes[i]}, 0, 0
		var sides []float64
		for _, f := range findings {
			sides, c.Images = append(sides, f.sides[i]...), c.Images+min(f.Classes[i].Targets, 1)
			targets, labelled = targets+f.Classes[i].Targets, labelled+f.Classes[i].Targets+f.Classes[i].Background
		}
		if slices.Sort(sides); len(sides) > 0 {
			c.Sizes = [3]float64{sides[0], sides[len(sides)/2], sides[len(sides)-1]}
		}
		c.Targets, c.Share = len(sides), float64(targets)/float64(max(labelled, 1))
		r.Classes = append(r.Classes, c)
	}
	return r
}
