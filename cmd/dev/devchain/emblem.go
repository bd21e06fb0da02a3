package devchain

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
)

// An emblem is a demo profile's picture: a pale rosette on a coloured field.
type emblem struct {
	petals int
	field  color.RGBA
}

var (
	gold    = color.RGBA{0xb8, 0x86, 0x1b, 0xff}
	crimson = color.RGBA{0x9c, 0x1f, 0x3a, 0xff}
	teal    = color.RGBA{0x14, 0x6c, 0x72, 0xff}
	slate   = color.RGBA{0x43, 0x4c, 0x66, 0xff}
	ivory   = color.RGBA{0xfb, 0xf5, 0xe4, 0xff}
)

func (e emblem) png() ([]byte, error) {
	const side, middle = 192, 95.5
	picture := image.NewPaletted(image.Rect(0, 0, side, side), color.Palette{e.field, ivory})
	for i := range picture.Pix {
		x, y := float64(i%side)-middle, float64(i/side)-middle
		radius, edge := math.Hypot(x, y), 56+18*math.Cos(float64(e.petals)*math.Atan2(x, -y))
		if radius > 18 && radius < edge {
			picture.Pix[i] = 1
		}
	}
	var encoded bytes.Buffer
	err := png.Encode(&encoded, picture)
	return encoded.Bytes(), err
}
