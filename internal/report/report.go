// Package report writes one self-contained HTML page on what some runs have found.
package report

import (
	"bytes"
	"cmp"
	"context"
	_ "embed" // for the page's sources
	"fmt"
	"html/template"
	"path/filepath"
	"slices"

	"percept-ga/internal/files"
	"percept-ga/internal/outputs"
	"percept-ga/internal/rundir"
	"percept-ga/internal/whole"
	"percept-ga/train"
)

// A Source is a run's folder, and the settings that it holds.
type Source struct {
	Folder string
	Config train.Config
}

// Options says how to make a report. The zero value is the default.
type Options struct {
	// Val is labelled images to score on, in place of the first run's.
	Val string
	// Effort multiplies the images that are scored, and the work of measuring what each filter adds.
	Effort  float64
	Threads int
}

// A page is what the template shows. Any part may be missing.
type page struct {
	Title, Summary string
	Notes          []string
	Scores         *scoreTable
	Runs           *runTable
	Charts         []chart
	Frames         []frame
	Filters        *filterList
	Best, Worst    []example
	Settings       []setting
	Style          template.CSS
	Script         template.JS
}

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
	//go:embed slider.js
	sliderJS string
)

const mark = "<!doctype html>\n<html lang=\"en\" class=\"percept-ga\">"

// Write writes the report into the first run's folder, and returns its path and what it had to leave out.
func Write(ctx context.Context, sources []Source, o Options) (path string, notes []string, err error) {
	o.Effort = cmp.Or(o.Effort, 1)
	path = filepath.Join(sources[0].Folder, rundir.ReportFile)
	if files.Exists(path) && !outputs.StartsWith(mark)(path) {
		return path, nil, fmt.Errorf("%s is there, and is not an earlier report; move it away", path)
	}
	runs, err := readRuns(sources)
	if err != nil {
		return path, nil, err
	}
	p := &page{
		Title: runs[0].name, Summary: runs[0].summary(), Settings: settingsOf(runs[0].Config),
		Style: template.CSS(pageCSS), Script: template.JS(sliderJS),
	}
	if p.Charts, err = charts(runs); err == nil {
		err = p.study(ctx, runs, o)
	}
	if len(runs) > 1 {
		p.Runs = newRunTable(runs, p.Scores)
	}
	var html bytes.Buffer
	if err == nil {
		err = template.Must(template.New("").Funcs(template.FuncMap{"number": number, "counted": counted}).Parse(pageHTML)).Execute(&html, p)
	}
	if err != nil {
		return path, nil, err
	}
	return path, p.Notes, whole.Write(path, html.Bytes())
}

// study adds the parts that need a model. Without its images, it shows what it can.
func (p *page) study(ctx context.Context, runs []*run, o Options) error {
	first := runs[0]
	if first.model == nil {
		p.Notes = append(p.Notes, "the run has no model yet")
		return nil
	}
	t, err := chooseImages(first, o)
	var specimens []specimen
	var examples []example
	if err == nil {
		p.Scores, err = t.score(runs, func(note string) { p.Notes = append(p.Notes, note) })
	}
	if err = cmp.Or(context.Cause(ctx), err); err == nil {
		specimens, examples, err = t.look()
	}
	if err != nil && (o.Val != "" || ctx.Err() != nil) {
		return err
	} else if err != nil {
		p.Notes, specimens, examples = append(p.Notes, "scores and maps are left out: "+first.withoutPaths(err.Error())), nil, nil
	}
	p.Best, p.Worst = examples[:(len(examples)+1)/2], examples[(len(examples)+1)/2:]
	slices.Reverse(p.Worst)
	if first.model.LearnsFilters() {
		if p.Frames, err = frames(first, specimens, o); err != nil {
			return err
		}
	}
	p.Filters = listFilters(ctx, first, specimens, o)
	return context.Cause(ctx)
}
