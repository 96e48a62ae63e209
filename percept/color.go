package percept

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"percept-ga/internal/parallel"
	"percept-ga/margin"
	"percept-ga/raster"
)

const (
	// ColorExamples is how many pixels of each label LearnColor should get.
	ColorExamples = 10_000

	colorBits = 5
	colorBins = 1 << colorBits
)

// Color is Artificial Color: Margin Setting on pixel spectra, compiled to tables.
type Color struct {
	// Gray says that images are made gray first.
	Gray bool `json:"gray"`
	// Bins has, for red, green and blue, the bin of each of the 256 levels. Bins are narrow where training pixels were many.
	Bins [3][]byte `json:"bins"`
	// Tables has each class's grades from 0 to 255, by red, green and blue bin.
	Tables [][]byte `json:"tables"`
}

func (c *Color) check(classes int) error {
	for _, bins := range c.Bins {
		if len(bins) != 256 || slices.Max(bins) >= colorBins {
			return errors.New("its color bins are not whole")
		}
	}
	if len(c.Tables) != classes || slices.ContainsFunc(c.Tables, func(t []byte) bool { return len(t) != colorBins*colorBins*colorBins }) {
		return errors.New("it lacks a color table for each class")
	}
	return nil
}

// planes returns red, green and blue, which for a gray image are one.
func planes(picture *raster.Image) (red, green, blue []uint8) {
	return picture.Plane(0), picture.Plane(picture.Channels / 2), picture.Plane(picture.Channels - 1)
}

// SeeColor gives each class's examples their pixels' spectra.
func SeeColor(picture *raster.Image, examples [][]Example) {
	red, green, blue := planes(picture)
	for _, examples := range examples {
		for i, e := range examples {
			at := e.Pixel.Y*picture.Width + e.Pixel.X
			examples[i].Features = []float32{float32(red[at]), float32(green[at]), float32(blue[at])}
		}
	}
}

// LearnColor returns a table for each class's examples.
func LearnColor(ctx context.Context, examples [][]Example, seed int64, threads int) (*Color, error) {
	all := slices.Concat(examples...)
	c := &Color{Gray: !slices.ContainsFunc(all, func(e Example) bool { return slices.Min(e.Features) < slices.Max(e.Features) })}
	var middles [3][colorBins]float64
	for channel := range c.Bins {
		c.Bins[channel], middles[channel] = binLevels(all, channel)
	}
	spectra := mat.NewDense(colorBins*colorBins*colorBins, 3, nil)
	for i := range spectra.RawMatrix().Rows {
		spectra.SetRow(i, []float64{middles[0][i>>(2*colorBits)], middles[1][i>>colorBits%colorBins], middles[2][i%colorBins]})
	}
	for _, examples := range examples {
		// Targets and background share many colors. Many covers of a few pixels each grade that overlap.
		discriminator, err := discriminate(ctx, examples, margin.Options{Covers: 32, Subsample: 400, Seed: seed, Threads: threads})
		if err != nil {
			return nil, err
		}
		share := tally(discriminator, examples, threads).isotonic()
		var table []byte
		for _, grade := range grades(discriminator, spectra, threads) {
			// The examples are half target, and images are not. A blur should average the odds as they are.
			const odds = 1.0 / 8
			p := share.Predict(float64(grade))
			p = p * odds / (p*odds + 1 - p)
			table = append(table, byte(math.Round(255*p)))
		}
		c.Tables = append(c.Tables, table)
	}
	return c, nil
}

// binLevels cuts a channel's levels into bins, half by width and half by the examples in them. It also returns each bin's middle.
func binLevels(examples []Example, channel int) (bins []byte, middles [colorBins]float64) {
	var counts [256]float64
	for _, e := range examples {
		counts[int(e.Features[channel])]++
	}
	var weights [colorBins]float64
	below := 0.0
	for level, count := range counts {
		weight := (count/float64(len(examples)) + 1.0/256) / 2
		bin := int((below + weight/2) * colorBins)
		bins, below = append(bins, byte(bin)), below+weight
		weights[bin] += weight
		middles[bin] += (float64(level) - middles[bin]) * weight / weights[bin]
	}
	return bins, middles
}

func (c *Color) grading(picture *raster.Image, working image.Point, threads int) grading {
	if c.Gray {
		picture = picture.WithChannels(1)
	}
	return func(class int, blur float64) raster.Grid {
		// The image is never resized. Cells as coarse as half the blur lose nothing, and make it cheap.
		blur *= float64(picture.Width) / float64(working.X)
		cell := int(min(max(blur/2, 1), 1000))
		grid := c.lookUp(picture, class, cell, threads)
		grid.Blur(min(blur/float64(cell), 4))
		return grid.Spanning(picture.Size(), picture.Size(), cell)
	}
}

// lookUp returns the mean grade in square cells of the given width.
func (c *Color) lookUp(picture *raster.Image, class, cell, threads int) raster.Grid {
	l := &lookup{table: (*[colorBins * colorBins * colorBins]byte)(c.Tables[class])}
	for channel, bins := range c.Bins {
		for level, bin := range bins {
			l.offsets[channel][level] = uint32(bin) << ((2 - channel) * colorBits)
		}
	}
	width, threads := picture.Width, parallel.Threads(threads)
	grid, columns := raster.NewGrid((width+cell-1)/cell, (picture.Height+cell-1)/cell), make([]uint32, threads*width)
	red, green, blue := planes(picture)
	parallel.Each(threads, grid.Rows, func(thread, row int) {
		sums, rows := columns[thread*width:][:width], min(cell, picture.Height-row*cell)
		clear(sums)
		for y := range rows {
			at := (row*cell + y) * width
			l.add(sums, red[at:], green[at:], blue[at:])
		}
		means := grid.Row(row)
		for x := range means {
			inCell, total := sums[x*cell:min((x+1)*cell, width)], uint32(0)
			for _, sum := range inCell {
				total += sum
			}
			means[x] = float32(total) / float32(255*rows*len(inCell))
		}
	})
	return grid
}

// A lookup is a table, and where each level of each channel leads in it.
type lookup struct {
	offsets [3][256]uint32
	table   *[colorBins * colorBins * colorBins]byte
}

// add is kept out of line, where it has the registers to itself.
//
//go:noinline
func (l *lookup) add(sums []uint32, red, green, blue []uint8) {
	red, green, blue, table := red[:len(sums)], green[:len(sums)], blue[:len(sums)], l.table
	for x := range sums {
		sums[x] += uint32(table[(l.offsets[0][red[x]]|l.offsets[1][green[x]]|l.offsets[2][blue[x]])%uint32(len(table))])
	}
}
