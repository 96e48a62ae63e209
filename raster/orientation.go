package raster

import (
	"image"
	"io"

	"github.com/kovidgoyal/imaging/prism/meta"
	"github.com/kovidgoyal/imaging/prism/meta/jpegmeta"
	"github.com/kovidgoyal/imaging/prism/meta/pngmeta"
	"github.com/kovidgoyal/imaging/prism/meta/webpmeta"
	"github.com/rwcarlsen/goexif/exif"
)

// An orientation is the EXIF tag, 1 to 8, that says how stored pixels are turned and mirrored.
type orientation int

const upright orientation = 1

func (o orientation) transposes() bool { return o >= 5 }

// size returns the upright size of an image.
func (o orientation) size(stored image.Point) image.Point {
	if o.transposes() {
		return image.Pt(stored.Y, stored.X)
	}
	return stored
}

// apply returns the stored image upright.
func (o orientation) apply(stored *Image) *Image {
	if o == upright {
		return stored
	}
	start, across, down := 0, 1, stored.Width
	if o == 2 || o == 3 || o == 7 || o == 8 {
		start, across = stored.Width-1, -across
	}
	if o == 3 || o == 4 || o == 6 || o == 7 {
		start, down = start+(stored.Height-1)*down, -down
	}
	if o.transposes() {
		across, down = down, across
	}
	size := o.size(stored.Size())
	out := New(size.X, size.Y, stored.Channels)
	for c := range out.Channels {
		plane := stored.Plane(c)
		for y := range out.Height {
			row := out.Row(c, y)
			for x := range row {
				row[x] = plane[start+y*down+x*across]
			}
		}
	}
	return out
}

// extractors has the formats that may hold EXIF. Their library's reader of all formats would also register its own PNM decoder, which misreads.
var extractors = map[string]func(io.Reader) (*meta.Data, error){"jpeg": jpegmeta.ExtractMetadata, "png": pngmeta.ExtractMetadata, "webp": webpmeta.ExtractMetadata}

// readOrientation takes an image with no readable EXIF tag as upright, as viewers do.
func readOrientation(metadata *meta.Data, err error) orientation {
	if err != nil || metadata == nil {
		return upright
	}
	tags, _ := metadata.Exif() // a fault in another tag leaves this one readable
	if tags == nil {
		return upright
	}
	tag, err := tags.Get(exif.Orientation)
	if err != nil || tag.Count == 0 {
		return upright
	}
	value, err := tag.Int(0)
	if err != nil || value < 1 || value > 8 {
		return upright
	}
	return orientation(value)
}
