package figure

import (
	"percept-ga/model"
	"percept-ga/raster"
)

// Overview shows a layered model at work on one image: its map, its percept, and its first layer.
func Overview(m *model.Model, picture *raster.Image) (*raster.Image, error) {
	grids, err := m.Grids(picture, model.Options{})
	if err != nil {
		return nil, err
	}
	seen, err := (&model.Perceiver{Model: m}).Perceive(picture)
	if err != nil {
		return nil, err
	}
	cartoon, err := seen.Overlay(picture, m.Classes)
	if err != nil {
		return nil, err
	}
	filters, sets := Block{Heading: "the filters of its first layer", Columns: 16}, m.Filters()
	for _, f := range sets[0].Filters {
		filters.Panels = append(filters.Panels, Panel{Picture: Weights(f)})
	}
	return Sheet{Inches: 7, Blocks: []Block{{Columns: 3, Panels: []Panel{
		{picture.RGBA(), "an unseen scene"}, {Overlay(picture, grids[0], picture.Size()).RGBA(), "the model’s map"}, {cartoon.RGBA(), "the percept"},
	}}, filters}}.Picture(144), nil
}
