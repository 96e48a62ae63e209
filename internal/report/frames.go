package report

import (
	"fmt"
	"html/template"
	"path/filepath"
	"slices"

	"percept-ga/internal/figure"
	"percept-ga/internal/parallel"
	"percept-ga/internal/rundir"
	"percept-ga/model"
	"percept-ga/raster"
)

// A frame is one place of the slider.
type frame struct {
	Caption string
	// Overlay is the model's map of one image.
	Overlay template.URL
	// Tiles has the first filters with their maps, and Others has more without.
	Tiles  []tile
	Others []template.URL
}

type tile struct{ Weights, Map template.URL }

// frames shows the run's snapshots, and last its model, on the first specimen if there is one.
func frames(r *run, specimens []specimen, o Options) ([]frame, error) {
	all := make([]frame, len(r.snapshots)+1)
	return all, parallel.Try(parallel.Threads(o.Threads), len(all), func(_, i int) (err error) {
		m, class, caption := r.model, -1, "the finished model"
		if !r.finished {
			caption = "the latest draft"
		}
		if r.model.Classic != nil && len(m.Classes) > 1 {
			class = len(m.Classes) - 1
		}
		if i < len(r.snapshots) {
			s := r.snapshots[i]
			if m, err = s.Model(r.model); err != nil {
				return fmt.Errorf("%s: generation %d is damaged (%w); restore the file, or move it away", filepath.Join(r.Folder, rundir.BestFile), s.Generation, err)
			}
			if class, caption = slices.Index(m.Classes, s.Class), fmt.Sprint("generation ", s.Generation); s.Score != nil {
				caption += ", training score " + number(*s.Score)
			}
		}
		if len(m.Classes) > 1 && class >= 0 {
			caption = m.Classes[class] + ", " + caption
		}
		all[i], err = newFrame(m, class, specimens)
		all[i].Caption = caption
		return err
	})
}

// newFrame shows one class, or all of them for -1.
func newFrame(m *model.Model, class int, specimens []specimen) (f frame, err error) {
	const mapped, mostShown, mapSide, overlaySide = 16, 64, 112, 400
	sets, set := m.Filters(), max(class, 0)
	var responses []raster.Grid
	if len(specimens) > 0 {
		s := specimens[0]
		grids, err := m.Grids(s.picture, s.options)
		if err != nil {
			return f, err
		}
		if class >= 0 {
			grids = grids[class : class+1]
		}
		f.Overlay = photo(figure.Overlay(s.picture.Resize(raster.Fit(s.picture.Size(), overlaySide)), figure.ForViewing(m, grids), s.picture.Size()))
		responses = m.Responses(s.picture, set, mapped)
	}
	shown := sets[set].Filters
	if m.Method == model.MethodLayered && len(sets) > 1 {
		shown = slices.Concat(shown, sets[1].Filters)
	}
	for i, filter := range shown[:min(len(shown), mostShown)] {
		if weights := drawing(figure.Weights(filter)); i < len(responses) {
			response := figure.Response(responses[i])
			f.Tiles = append(f.Tiles, tile{weights, photo(response.Resize(raster.Fit(response.Size(), min(mapSide, max(response.Width, response.Height)))))})
		} else {
			f.Others = append(f.Others, weights)
		}
	}
	return f, nil
}
