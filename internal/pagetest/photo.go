package pagetest

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/jpeg"
	"image/png"
)

// OpenPhoto stands in for a canvas that, like Safari's, answers with PNG when it is asked for WebP.
func (b *browser) OpenPhoto(ctx context.Context, inputID string, limit int) (func(side int, mediaType string, quality int) ([]byte, error), error) {
	_, content, err := b.ReadFile(ctx, inputID, limit)
	if err != nil {
		return nil, err
	}
	photo, _, err := image.Decode(bytes.NewReader(content))
	if err != nil {
		return nil, errors.New("this browser cannot read that file as a picture")
	}
	return func(side int, mediaType string, quality int) ([]byte, error) {
		var encoded bytes.Buffer
		var err error
		if square := middleSquare(photo, side); mediaType == "image/jpeg" {
			err = jpeg.Encode(&encoded, square, &jpeg.Options{Quality: quality})
		} else {
			err = png.Encode(&encoded, square)
		}
		return encoded.Bytes(), err
	}, nil
}

func middleSquare(photo image.Image, side int) image.Image {
	width, height := photo.Bounds().Dx(), photo.Bounds().Dy()
	whole := min(width, height)
	side = min(side, whole)
	square := image.NewNRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			square.Set(x, y, photo.At((width-whole)/2+x*whole/side, (height-whole)/2+y*whole/side))
		}
	}
	return square
}
