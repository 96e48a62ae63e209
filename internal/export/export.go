// Package export writes a model's filters as figures and as NumPy arrays.
package export

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"percept-ga/internal/figure"
	"percept-ga/internal/npy"
	"percept-ga/internal/parallel"
	"percept-ga/model"
	"percept-ga/raster"
)

// An item is one array, and the figure of it. Their files share a stem.
type item struct {
	stem    string
	array   []byte
	filters []model.Filter
	picture func(model.Filter) image.Image
}

var endings = [4]string{".npy", ".png", ".svg", ".pdf"}

// Filters writes each set of filters to <set>.npy, .png, .svg and .pdf in a folder, and their genes to
// <set>-genes likewise. It replaces nothing but an earlier export's unchanged files, and returns the number of arrays.
func Filters(m *model.Model, folder string) (int, error) {
	var items []item
	files := map[string][]byte{}
	for _, set := range m.Filters() {
		var weights []float32
		var genes []int8
		for _, f := range set.Filters {
			weights, genes = append(weights, f.Weights.Values...), append(genes, slices.Concat(f.Genes...)...)
		}
		b := set.Filters[0].Weights
		items = append(items, item{set.Name, npy.Encode(weights, len(set.Filters), b.Channels, b.Side, b.Side), set.Filters, figure.Weights})
		if len(genes) > 0 {
			items = append(items, item{set.Name + "-genes", npy.Encode(genes, len(genes)/len(b.Values), b.Channels, b.Side*b.Side), set.Filters, figure.Genes})
		}
		for _, ending := range endings {
			files[set.Name+"-genes"+ending] = nil // another model's genes must not stay beside these weights
		}
	}
	if len(items) == 0 {
		return 0, fmt.Errorf("a %s model has no filters; give a layered, classic, sparse, texture or built-in one", m.Method)
	}
	contents := make([][4][]byte, len(items))
	err := parallel.Try(parallel.Threads(0), len(items), func(_, i int) (err error) {
		contents[i], err = items[i].encode()
		return err
	})
	for i, it := range items {
		for kind, ending := range endings {
			if files[it.stem+ending] != nil {
				return 0, fmt.Errorf("two classes would both be written to %s; rename one", it.stem+ending)
			}
			files[it.stem+ending] = contents[i][kind]
		}
	}
	if err != nil {
		return 0, err
	}
	return len(items), replace(folder, files)
}

// encode returns a file for each of the endings.
func (it item) encode() ([4][]byte, error) {
	// Seven inches span a journal's page.
	const mostInches, dpi = 7, 300
	shape := it.picture(it.filters[0]).Bounds().Size()
	columns, inches := 8, 0.875
	if shape.X > 2*shape.Y {
		columns, inches = 4, 1.75
	}
	block := figure.FilterBlock(it.filters, max(columns, len(it.filters)/32), it.picture)
	sheet := figure.Sheet{Inches: min(inches*float64(block.Columns), mostInches), Blocks: []figure.Block{block}}
	svg, err := sheet.SVG()
	pdf, pdfErr := sheet.PDF()
	return [4][]byte{it.array, sheet.Picture(dpi).PNG(raster.MapMark), svg, pdf}, cmp.Or(err, pdfErr)
}
