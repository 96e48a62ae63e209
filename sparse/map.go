package sparse

import (
	"image"

	"percept-ga/internal/convnet"
	"percept-ga/internal/kernel"
	"percept-ga/raster"
)

// Cell is the width, in pixels, of one value of a map.
const Cell = 2

// Responses returns the size of each function's response to the whitened image, in cells.
func (b Basis) Responses(m *raster.Image) []raster.Grid {
	white, cells := Whiten(m.WithChannels(b.Channels)), image.Pt((m.Width+Cell-1)/Cell, (m.Height+Cell-1)/Cell)
	layer := convnet.Layer{Side: Side, Spacing: 1, Lead: (Side - Cell) / 2, Stride: Cell, Inputs: b.Channels, Outputs: kernel.Padded(len(b.Functions))}
	parameters := make([]float32, convnet.Shape{layer}.Parameters())
	for f, function := range b.Functions {
		for i, weight := range function {
			parameters[(i%layer.Taps()*b.Channels+i/layer.Taps())*layer.Outputs+f] = weight
		}
	}
	pass := convnet.NewPass(convnet.Shape{layer}, cells.Mul(Cell))
	pass.Input().Fill(white)
	responses := pass.Forward(parameters).Grids(len(b.Functions))
	for _, g := range responses {
		for i, value := range g.Values {
			g.Values[i] = kernel.Abs(value)
		}
	}
	return responses
}

// Map returns how surprising each cell is, as in Bruce and Tsotsos (2006): the information
// in its responses, if each function's follow a Laplace distribution over this image.
func (b Basis) Map(m *raster.Image) raster.Grid {
	responses := b.Responses(m)
	surprise := raster.NewGrid(responses[0].Cols, responses[0].Rows)
	for _, g := range responses {
		var total float64
		for _, value := range g.Values {
			total += float64(value)
		}
		if total > 0 {
			kernel.AddScaled(surprise.Values, float32(float64(len(g.Values))/total), g.Values)
		}
	}
	return surprise
}
