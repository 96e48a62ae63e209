package shape

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"percept-ga/raster"
)

// A View is one taught picture of a shape, cut down to its mask.
type View struct {
	Label string `json:"label"`
	Name  string `json:"name"`
	// Width and Height are those of Gray and Alpha. Alpha is empty for a picture that is taken whole.
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Gray   []byte `json:"gray"`
	Alpha  []byte `json:"alpha,omitempty"`
	// Zoom is how much the taught picture was shrunk, and Center is where its center then lay.
	Zoom   float64    `json:"zoom"`
	Center [2]float64 `json:"center"`
}

const (
	// MinSide is the least long side, in pixels, of a taught shape, and of one that is found.
	MinSide = 24
	// maxSide is the long side to which a larger shape is shrunk.
	maxSide = 320
)

// NewView returns the view in a picture. Alpha, of the picture's size, is its mask, and may be nil.
func NewView(label, name string, picture, alpha *raster.Image) (*View, error) {
	gray, bounds := picture.WithChannels(1), image.Rectangle{Max: picture.Size()}
	if alpha != nil && slices.Min(alpha.Pix) >= 128 {
		alpha = nil
	}
	if alpha != nil {
		bounds = opaqueBounds(alpha)
	}
	if bounds.Empty() {
		return nil, errors.New("no pixel of the picture is even half opaque; make the shape opaque")
	}
	long := max(bounds.Dx(), bounds.Dy())
	if long < MinSide || min(bounds.Dx(), bounds.Dy()) < 4 {
		return nil, fmt.Errorf("the shape is %d×%d pixels; give a picture in which it is opaque, and at least %d long and 4 wide", bounds.Dx(), bounds.Dy(), MinSide)
	}
	// A whole factor, and a size that it divides, keep both axes on one scale.
	shrink := (long + maxSide - 1) / maxSide
	if alpha != nil {
		bounds = bounds.Inset(-2 * shrink).Intersect(image.Rectangle{Max: picture.Size()})
	}
	size := bounds.Size().Div(shrink)
	bounds.Max = bounds.Min.Add(size.Mul(shrink))
	if min(size.X, size.Y) < 4 {
		return nil, errors.New("the shape is too thin for its length; teach a part of it")
	}
	v := &View{Label: label, Name: name, Width: size.X, Height: size.Y, Gray: gray.Crop(bounds).Resize(size).Pix, Zoom: 1 / float64(shrink)}
	v.Center = [2]float64{(float64(picture.Width)/2-float64(bounds.Min.X))*v.Zoom - 0.5, (float64(picture.Height)/2-float64(bounds.Min.Y))*v.Zoom - 0.5}
	if alpha != nil {
		v.Alpha = alpha.Crop(bounds).Resize(size).Pix
	}
	if newTemplate(v).filter == nil {
		return nil, errors.New("the picture is blank; give one that shows the shape, or make its background transparent")
	}
	return v, nil
}

func opaqueBounds(alpha *raster.Image) (bounds image.Rectangle) {
	opaque := func(value uint8) bool { return value >= 128 }
	for y := range alpha.Height {
		row := alpha.Row(0, y)
		if left := slices.IndexFunc(row, opaque); left >= 0 {
			right := len(row)
			for !opaque(row[right-1]) {
				right--
			}
			bounds = bounds.Union(image.Rect(left, y, right, y+1))
		}
	}
	return bounds
}

func (v *View) sound() bool {
	return v != nil && min(v.Width, v.Height) >= 4 && max(v.Width, v.Height) <= 2*maxSide && len(v.Gray) == v.Width*v.Height &&
		(len(v.Alpha) == 0 || len(v.Alpha) == len(v.Gray) && slices.Max(v.Alpha) >= 128) && v.Zoom > 1e-4 && v.Zoom <= 1 &&
		math.Hypot(v.Center[0], v.Center[1]) < 1e6
}

// Mask returns how opaque each pixel is, from 0 to 1.
func (v *View) Mask() raster.Grid {
	mask := raster.NewGrid(v.Width, v.Height)
	for i := range mask.Values {
		if mask.Values[i] = 1; len(v.Alpha) > 0 {
			mask.Values[i] = float32(v.Alpha[i]) / 255
		}
	}
	return mask
}
