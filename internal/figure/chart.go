package figure

import (
	"bytes"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A Curve is one line of a chart.
type Curve struct {
	Points plotter.XYs
	Color  color.RGBA
}

// Chart returns an svg element of curves over the generations. It holds no text but its axes'.
func Chart(curves []Curve) ([]byte, error) {
	p, grid := plot.New(), plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = nil, color.Gray{228}
	p.Add(grid)
	for _, curve := range curves {
		line, err := plotter.NewLine(curve.Points)
		if err != nil {
			return nil, err
		}
		line.Color, line.Width = curve.Color, 1.4
		p.Add(line)
	}
	p.X.Label.Text, p.X.Min, p.Y.Min, p.BackgroundColor = "generation", 0, min(p.Y.Min, 0), nil
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font = lettering(10).Font, lettering(9).Font
		axis.Color, axis.Tick.Color = color.Gray{150}, color.Gray{150}
	}
	canvas := vgsvg.New(400, 200)
	p.Draw(draw.Crop(draw.New(canvas), 0, -6, 0, -6))
	var file bytes.Buffer
	_, err := canvas.WriteTo(&file)
	return file.Bytes()[max(bytes.Index(file.Bytes(), []byte("<svg")), 0):], err
}
