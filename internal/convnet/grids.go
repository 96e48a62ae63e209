package convnet

import "percept-ga/raster"

// Fill sets each channel from a grid, which reflects where it is smaller than the plane.
func (p Plane) Fill(channels []raster.Grid) {
	for y := range p.Size.Y {
		for c, g := range channels {
			from, to := g.Row(raster.Reflect(y, g.Rows)), p.Row(y)[c:]
			for x := range p.Size.X {
				to[x*p.Channels] = from[raster.Reflect(x, g.Cols)]
			}
		}
	}
}

// Grids returns a copy of the first few channels.
func (p Plane) Grids(channels int) []raster.Grid {
	grids := make([]raster.Grid, channels)
	for c := range grids {
		grids[c] = raster.NewGrid(p.Size.X, p.Size.Y)
	}
	for y := range p.Size.Y {
		for c, g := range grids {
			from, to := p.Row(y)[c:], g.Row(y)
			for x := range to {
				to[x] = from[x*p.Channels]
			}
		}
	}
	return grids
}
