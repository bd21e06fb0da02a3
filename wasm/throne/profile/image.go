package profile

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"

	"throne/wasm/text"
)

// An Image is a picture that a page may show. The zero Image is none.
type Image struct {
	// Type is "image/png", "image/jpeg" or "image/webp".
	Type          string
	Width, Height int
	Data          []byte
}

// ReadImage judges a picture by its bytes. It reads only the header, so that a few bytes which claim to be a billion
// pixels never reach a decoder.
func ReadImage(data []byte) (Image, error) {
	image := Image{Data: data}
	switch {
	case hasAt(data, 0, "\x89PNG\r\n\x1a\n") && hasAt(data, 12, "IHDR") && len(data) >= 24:
		image.Type = "image/png"
		image.Width, image.Height = int(binary.BigEndian.Uint32(data[16:])), int(binary.BigEndian.Uint32(data[20:]))
	case hasAt(data, 0, "\xff\xd8\xff"):
		image.Type = "image/jpeg"
		image.Width, image.Height = jpegSize(data[2:])
	case hasAt(data, 0, "RIFF") && hasAt(data, 8, "WEBP"):
		image.Type = "image/webp"
		image.Width, image.Height = webpSize(data[12:])
	default:
		return Image{}, errors.New("the picture is not a PNG, JPEG or WebP file")
	}
	switch {
	case len(data) > maxImage:
		return Image{}, fmt.Errorf("the picture has %s, and the limit is %s: make it smaller", text.Count(len(data), "byte"), text.Count(maxImage, "byte"))
	case image.Width <= 0 || image.Height <= 0:
		return Image{}, errors.New("the picture is damaged: its size cannot be read")
	case image.Width > maxSide || image.Height > maxSide:
		return Image{}, fmt.Errorf("the picture is %d × %d pixels, and the limit is %d a side: make it smaller", image.Width, image.Height, maxSide)
	}
	return image, nil
}

// PictureURL is the source for an img that shows these bytes, or "" if they must not be shown.
func PictureURL(data []byte) string {
	image, err := ReadImage(data)
	if err != nil {
		return ""
	}
	return "data:" + image.Type + ";base64," + base64.StdEncoding.EncodeToString(data)
}

// Summary reads like "256 × 256 WEBP, 7,812 bytes".
func (i Image) Summary() string {
	format := strings.ToUpper(strings.TrimPrefix(i.Type, "image/"))
	return fmt.Sprintf("%d × %d %s, %s", i.Width, i.Height, format, text.Count(len(i.Data), "byte"))
}

func hasAt(data []byte, at int, want string) bool {
	return len(data) >= at && bytes.HasPrefix(data[at:], []byte(want))
}

// jpegSize walks the segments to the frame header. It gives up on anything that decoders might skip in different ways.
func jpegSize(segments []byte) (width, height int) {
	for len(segments) >= 9 && segments[0] == 0xff {
		marker, length := segments[1], int(binary.BigEndian.Uint16(segments[2:]))
		switch {
		case marker == 0xff: // padding
			segments = segments[1:]
		case marker >= 0xc0 && marker <= 0xc2: // baseline, extended and progressive frames
			return int(binary.BigEndian.Uint16(segments[7:])), int(binary.BigEndian.Uint16(segments[5:]))
		case length < 2 || length+2 > len(segments):
			return 0, 0
		case marker >= 0xe0 && marker <= 0xef, marker == 0xfe, marker == 0xc4, marker == 0xdb, marker == 0xdd: // metadata and tables
			segments = segments[2+length:]
		default:
			return 0, 0
		}
	}
	return 0, 0
}

// webpSize reads the first chunk, which is a lossy frame, a lossless one, or the canvas that every frame must fit.
func webpSize(chunk []byte) (width, height int) {
	const header, bits14, bits24 = 8, 1<<14 - 1, 1<<24 - 1
	word := func(at int) int { return int(binary.LittleEndian.Uint32(chunk[header+at:])) }
	switch {
	case len(chunk) < header+10:
		return 0, 0
	case hasAt(chunk, 0, "VP8 ") && hasAt(chunk, header+3, "\x9d\x01\x2a"):
		return word(6) & bits14, word(6) >> 16 & bits14
	case hasAt(chunk, 0, "VP8L") && chunk[header] == 0x2f:
		return word(1)&bits14 + 1, word(1)>>14&bits14 + 1
	case hasAt(chunk, 0, "VP8X"):
		return word(4)&bits24 + 1, word(6)>>8&bits24 + 1
	}
	return 0, 0
}
