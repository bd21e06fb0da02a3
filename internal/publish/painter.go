package publish

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Where the site's own picture has its title.
var (
	titleArea  = image.Rect(110, 230, 1130, 400)
	titleInk   = color.RGBA{0xf8, 0xf5, 0xef, 0xff}
	titleStart = fixed.P(titleArea.Min.X, 362)
)

const titleSize = 130

// A painter writes another title on the site's picture.
type painter struct {
	picture image.Image
	font    *opentype.Font
}

func newPainter(path string) (p painter, err error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return p, err
	}
	if p.picture, err = png.Decode(bytes.NewReader(content)); err != nil {
		return p, fmt.Errorf("%s: %w", path, err)
	}
	p.font, err = opentype.Parse(gomedium.TTF)
	return p, err
}

// paint returns a PNG file.
func (p painter) paint(title string) ([]byte, error) {
	face, err := p.face(titleSize)
	if err != nil {
		return nil, err
	}
	if width := font.MeasureString(face, title).Ceil(); width > titleArea.Dx() {
		if face, err = p.face(titleSize * titleArea.Dx() / width); err != nil {
			return nil, err
		}
	}
	canvas := image.NewRGBA(p.picture.Bounds())
	draw.Draw(canvas, canvas.Rect, p.picture, image.Point{}, draw.Src)
	draw.Draw(canvas, titleArea, image.NewUniform(p.picture.At(0, 0)), image.Point{}, draw.Src)
	(&font.Drawer{Dst: canvas, Src: image.NewUniform(titleInk), Face: face, Dot: titleStart}).DrawString(title)

	var file bytes.Buffer
	err = png.Encode(&file, canvas)
	return file.Bytes(), err
}

func (p painter) face(pixels int) (font.Face, error) {
	return opentype.NewFace(p.font, &opentype.FaceOptions{Size: float64(pixels), DPI: 72})
}
