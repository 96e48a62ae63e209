package raster

import "image"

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
