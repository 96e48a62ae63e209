package layered

import (
	"image"

	"percept-ga/raster"
)

// A Calibration turns a read-out into log odds that hold for whole images.
// Training sees more targets than there are, and no cell's place in its image.
type Calibration struct {
	// Blur is the sigma, in cells, by which the read-out is smoothed first.
	Blur   float64 `json:"blur"`
	Slope  float32 `json:"slope"`
	Offset float32 `json:"offset"`
	// Center weighs x², y² and y, which run from -1 to 1 across the image. It is 0 for masks.
	Center [3]float32 `json:"center"`
}

// apply turns the read-out of an image of the given working size into probabilities.
func (c Calibration) apply(g raster.Grid, working image.Point, centerBias bool) {
	g.Blur(c.Blur)
	var center [3]float32
	if centerBias {
		center = c.Center
	}
	across := make([]float32, g.Cols)
	for col := range across {
		x := float32((2*col+1)*Cell)/float32(working.X) - 1
		across[col] = center[0] * x * x
	}
	for row := range g.Rows {
		y := float32((2*row+1)*Cell)/float32(working.Y) - 1
		offset, values := c.Offset+center[1]*y*y+center[2]*y, g.Values[row*g.Cols:][:g.Cols]
		for col, logit := range values {
			values[col] = sigmoid(c.Slope*logit + offset + across[col])
		}
	}
}
