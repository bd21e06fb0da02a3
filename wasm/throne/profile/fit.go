package profile

import "errors"

// An Encoder draws the middle square of a photo, at most side pixels wide, at a quality from 1 to 100.
// Sides never grow from one call to the next. One that cannot write the media type returns another, as a canvas does.
type Encoder = func(side int, mediaType string, quality int) ([]byte, error)

// Fit returns the best rendering of a photo that the contract takes. Being drawn anew, it has none of the photo's
// metadata, such as where it was taken.
func Fit(encode Encoder) (Image, error) {
	// The largest mark is 88 CSS pixels wide, so 256 is sharp on any phone.
	sides, qualities := []int{256, 208, 160, 128, 96, 64}, []int{90, 75, 60, 45}

	// A flat logo fits without loss.
	data, err := encode(sides[0], "image/png", 100)
	if err != nil {
		return Image{}, err
	}
	if len(data) <= maxImage {
		return ReadImage(data)
	}
	mediaType := "image/webp"
	if probe, err := encode(sides[0], mediaType, qualities[0]); err != nil || !hasAt(probe, 8, "WEBP") {
		mediaType = "image/jpeg" // Safari writes no WebP
	}
	for _, side := range sides {
		for _, quality := range qualities {
			if data, err = encode(side, mediaType, quality); err != nil {
				return Image{}, err
			}
			if len(data) <= maxImage {
				return ReadImage(data)
			}
		}
	}
	return Image{}, errors.New("this picture cannot be made small enough: choose a simpler one")
}
