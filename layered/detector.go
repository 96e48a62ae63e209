package layered

import (
	"image"
	"sync"

	"percept-ga/internal/convnet"
	"percept-ga/internal/kernel"
	"percept-ga/internal/parallel"
	"percept-ga/raster"
)

// tileSide bounds the pixels that one thread works on at a time, halo included.
const tileSide = 768

// A Detector is a Network that is ready to run. Several goroutines may use it at once.
type Detector struct {
	network    *Network
	shape      convnet.Shape
	parameters []float32
	// passes holds idle workspaces, which cost more to make than to run.
	passes sync.Pool
}

// NewDetector returns the detector of a network that passes its Check.
func NewDetector(n *Network) *Detector {
	return &Detector{network: n, shape: n.shape(), parameters: n.parameters()}
}

// Maps returns each class's probabilities, for cells of an image at its
// working size. Zero threads means one for each processor.
func (d *Detector) Maps(m *raster.Image, centerBias bool, threads int) []raster.Grid {
	grids := d.logits(m.WithChannels(d.shape[0].Inputs), tileSide, parallel.Threads(threads))
	for class, grid := range grids {
		d.network.ReadOuts[class].apply(grid, m.Size(), centerBias)
	}
	return grids
}

// A span is a tile's extent along one axis, and the part of it that is far enough from any cut to keep.
type span struct{ start, keepFrom, keepTo int }

// cut covers a length with tiles of one size.
func cut(length, most, halo int) (size int, spans []span) {
	most = max(most, 4*halo)
	if length <= most {
		return length, []span{{0, 0, length}}
	}
	count := ceilDiv(length-2*halo, most-2*halo)
	size = wholeStrides(ceilDiv(length-2*halo, count)) + 2*halo
	for kept := 0; kept < length; kept = spans[len(spans)-1].keepTo {
		s := span{start: min(max(kept-halo, 0), length-size), keepFrom: kept, keepTo: length}
		if s.start+size < length {
			s.keepTo = s.start + size - halo
		}
		spans = append(spans, s)
	}
	return size, spans
}

// logits runs the network on tiles whose halos cover its reach, so there are no seams.
func (d *Detector) logits(m *raster.Image, most, threads int) []raster.Grid {
	cols, rows := ceilDiv(m.Width, Cell), ceilDiv(m.Height, Cell)
	grids := make([]raster.Grid, len(d.network.ReadOuts))
	for class := range grids {
		grids[class] = raster.NewGrid(cols, rows)
	}
	halo := wholeStrides(d.shape.Reach())
	width, across := cut(wholeStrides(m.Width), most, halo)
	height, down := cut(wholeStrides(m.Height), most, halo)
	parallel.Each(threads, len(across)*len(down), func(_, tile int) {
		pass, ok := d.passes.Get().(*convnet.Pass)
		if !ok || pass.Input().Size != image.Pt(width, height) {
			pass = convnet.NewPass(d.shape, image.Pt(width, height))
		}
		defer d.passes.Put(pass)
		x, y := across[tile%len(across)], down[tile/len(across)]
		d.fill(pass.Input(), m, x.start, y.start)
		output := pass.Forward(d.parameters)
		for class, grid := range grids {
			for row := y.keepFrom / Cell; row < min(y.keepTo/Cell, rows); row++ {
				readCells(grid.Values[row*cols:][x.keepFrom/Cell:min(x.keepTo/Cell, cols)], output, class, (x.keepFrom-x.start)/Cell, row-y.start/Cell)
			}
		}
	})
	return grids
}

// readCells copies part of a row of one class's cells from the read-out.
func readCells(dst []float32, output convnet.Plane, class, firstCol, row int) {
	_, _, y := outputOf(class, 0, row)
	squares := output.Row(y)
	for i := range dst {
		channel, x, _ := outputOf(class, firstCol+i, row)
		dst[i] = squares[x*output.Channels+channel]
	}
}

func (d *Detector) fill(input convnet.Plane, m *raster.Image, left, top int) {
	colors, n, values := d.network.Colors.mix(), m.Channels, make([]float32, input.Size.X)
	// A tile may reach a few pixels past the image, which reflects there.
	within, taps := min(input.Size.X, m.Width-left), make([]kernel.Tap, n)
	for y := range input.Size.Y {
		for axis, weights := range colors[:n] {
			for c := range taps {
				taps[c] = kernel.Tap{Start: int32(c * m.Width * m.Height), Weight: weights[c]}
			}
			kernel.BlendBytes(values[:within], m.Pix[raster.Reflect(top+y, m.Height)*m.Width+left:], taps)
			for x := within; x < len(values); x++ {
				values[x] = values[raster.Reflect(left+x, m.Width)-left]
			}
			to := input.Row(y)[axis:]
			for x, value := range values {
				to[x*n] = value + weights[3]
			}
		}
	}
}

func ceilDiv(n, by int) int { return (n + by - 1) / by }

func wholeStrides(n int) int { return ceilDiv(n, Stride) * Stride }
