package raster

import (
	"bufio"
	"errors"
	"image"
	"image/color"
	"io"
)

func init() {
	for _, magic := range []string{"P1", "P2", "P3", "P4", "P5", "P6"} {
		image.RegisterFormat("pnm", magic, decodePNM, decodePNMConfig)
	}
}

// A pnm is a Netpbm file whose header has been read.
type pnm struct {
	*bufio.Reader
	// kind is the digit of its magic number.
	kind                          int
	width, height, most, channels int
	err                           error
}

func readPNMHeader(r io.Reader) *pnm {
	p := &pnm{Reader: bufio.NewReader(r), most: 1, channels: 1}
	p.next()
	p.kind = p.number(1)
	p.width, p.height = p.number(9), p.number(9)
	if p.kind%3 != 1 {
		p.most = p.number(9)
	}
	if p.kind%3 == 0 {
		p.channels = 3
	}
	if p.next(); p.err == nil && (p.most < 1 || p.most > White) {
		p.err = errors.New("its greatest value is not from 1 to 65535")
	}
	return p
}

func (p *pnm) next() (b byte) {
	if p.err == nil {
		b, p.err = p.ReadByte()
	}
	return b
}

// number reads one of at most so many digits, after any white space and comments.
func (p *pnm) number(digits int) int {
	b := p.next()
	for comment := false; p.err == nil && (comment || b <= ' ' || b == '#'); b = p.next() {
		comment = b == '#' || comment && b != '\n' && b != '\r'
	}
	if p.err == nil && b-'0' > 9 {
		p.err = errors.New("it has something else where a number should be")
	}
	value := int(b - '0')
	for ; digits > 1; digits-- {
		if ahead, _ := p.Peek(1); len(ahead) == 0 || ahead[0]-'0' > 9 {
			break
		}
		value = 10*value + int(p.next()-'0')
	}
	return value
}

func decodePNMConfig(r io.Reader) (image.Config, error) {
	p := readPNMHeader(r)
	config := image.Config{Width: p.width, Height: p.height, ColorModel: color.NRGBAModel}
	if p.most > 255 {
		config.ColorModel = color.NRGBA64Model
	}
	return config, p.err
}

// decodePNM keeps values of more than 8 bits as they are, as other formats do, and stretches the rest to 255.
func decodePNM(r io.Reader) (image.Image, error) {
	p := readPNMHeader(r)
	var pix []byte
	var bits byte
	for i := 0; p.err == nil && i < p.width*p.height*p.channels; i++ {
		var value int
		switch x := i % p.width; {
		case p.kind == 1:
			value = 1 - p.number(1)
		case p.kind <= 3:
			value = p.number(9)
		case p.kind == 4:
			if x%8 == 0 {
				bits = ^p.next()
			}
			value = int(bits >> (7 - x%8) & 1)
		case p.most > 255:
			value = int(p.next())<<8 | int(p.next())
		default:
			value = int(p.next())
		}
		if value = min(max(value, 0), p.most); p.most > 255 {
			pix = append(pix, byte(value>>8), byte(value))
		} else {
			pix = append(pix, byte(value*255/p.most))
		}
		if i%p.channels == 2 {
			pix = append(pix, "\xff\xff"[:1+min(p.most>>8, 1)]...)
		}
	}
	stride, bounds := len(pix)/max(p.height, 1), image.Rect(0, 0, p.width, p.height)
	switch {
	case p.channels == 3 && p.most > 255:
		return &image.NRGBA64{Pix: pix, Stride: stride, Rect: bounds}, p.err
	case p.channels == 3:
		return &image.NRGBA{Pix: pix, Stride: stride, Rect: bounds}, p.err
	case p.most > 255:
		return &image.Gray16{Pix: pix, Stride: stride, Rect: bounds}, p.err
	}
	return &image.Gray{Pix: pix, Stride: stride, Rect: bounds}, p.err
}
