package profile

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"slices"
	"strings"
	"testing"

	"throne/internal/testkit"
)

func pngOf(t testing.TB, width, height int) []byte {
	var encoded bytes.Buffer
	testkit.Check(t, png.Encode(&encoded, image.NewGray(image.Rect(0, 0, width, height))))
	return encoded.Bytes()
}

func jpegOf(t testing.TB, width, height int) []byte {
	var encoded bytes.Buffer
	testkit.Check(t, jpeg.Encode(&encoded, image.NewGray(image.Rect(0, 0, width, height)), nil))
	return encoded.Bytes()
}

// webpOf is a file's header and its first chunk, as RFC 9649 lays them out.
func webpOf(kind, payload string) []byte {
	return []byte("RIFF\x00\x00\x00\x00WEBP" + kind + "\x0a\x00\x00\x00" + payload)
}

func TestAPictureIsJudgedByItsBytes(t *testing.T) {
	small := jpegOf(t, 30, 20)
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"PNG":                     {pngOf(t, 512, 3), "512 × 3 PNG"},
		"JPEG":                    {small, "30 × 20 JPEG"},
		"JPEG with padding":       {slices.Concat(small[:2], []byte{0xff, 0xff}, small[2:]), "30 × 20 JPEG"},
		"lossy WebP":              {webpOf("VP8 ", "\x00\x00\x00\x9d\x01\x2a\x00\x01\x80\x00"), "256 × 128 WEBP"},
		"lossless WebP":           {webpOf("VP8L", "\x2f\xff\xc0\x1f\x00\x00\x00\x00\x00\x00"), "256 × 128 WEBP"},
		"extended WebP":           {webpOf("VP8X", "\x10\x00\x00\x00\xff\x00\x00\x7f\x00\x00"), "256 × 128 WEBP"},
		"wide PNG":                {pngOf(t, 513, 1), "513 × 1 pixels"},
		"tall JPEG":               {jpegOf(t, 8, 513), "8 × 513 pixels"},
		"vast WebP":               {webpOf("VP8X", "\x10\x00\x00\x00\x00\x00\x01\x00\x00\x01"), "65537 × 65537 pixels"},
		"a thumbnail before 9000": {slices.Concat(small[:2], []byte("\xff\xe1\x00\x0b\xff\xc0\x00\x0b\x08\x00\x01\x00\x01"), jpegOf(t, 9000, 1)[2:]), "9000 × 1 pixels"},
		"at the limit":            {slices.Concat(small, make([]byte, maxImage-len(small))), "JPEG, 8,192 bytes"},
		"a byte over":             {slices.Concat(small, make([]byte, maxImage+1-len(small))), "8,193 bytes, and the limit"},
		"cut short":               {small[:40], "damaged"},
		"SVG":                     {[]byte(`<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>`), "not a PNG, JPEG or WebP"},
		"GIF":                     {[]byte("GIF89a\x01\x00\x01\x00"), "not a PNG, JPEG or WebP"},
		"nothing":                 {nil, "not a PNG, JPEG or WebP"},
	} {
		read, err := ReadImage(c.data)
		got := read.Summary()
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
		if url := PictureURL(c.data); (url == "") != (err != nil) || err == nil && !strings.HasPrefix(url, "data:"+read.Type+";base64,") {
			t.Errorf("%s: the URL starts %.30q", name, url)
		}
	}
}

func FuzzReadImage(f *testing.F) {
	f.Add(pngOf(f, 3, 5))
	f.Add(jpegOf(f, 5, 3))
	f.Add(webpOf("VP8X", "\x10\x00\x00\x00\xff\x00\x00\x7f\x00\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		ours, err := ReadImage(data)
		theirs, format, theirErr := image.DecodeConfig(bytes.NewReader(data))
		if err == nil && theirErr == nil && (ours.Type != "image/"+format || ours.Width != theirs.Width || ours.Height != theirs.Height) {
			t.Errorf("read as %s, but the standard library finds a %s of %d × %d", ours.Summary(), format, theirs.Width, theirs.Height)
		}
	})
}

func TestFitGivesUpQualityBeforeSize(t *testing.T) {
	// Each stands for a canvas on which a picture takes bytesPerPixel without loss, and a tenth of that at quality 100.
	for name, c := range map[string]struct {
		bytesPerPixel float64
		writesWebP    bool
		want          string
	}{
		"a flat logo":       {0.1, true, "256 × 256 PNG, 6,553"},
		"a photo":           {2, true, "256 × 128 WEBP, 7,864"},
		"a photo in Safari": {2, false, "256 × 256 JPEG, 7,864"},
		"noise":             {6, false, "160 × 160 JPEG, 6,912"},
		"the impossible":    {50, false, "cannot be made small enough"},
	} {
		fitted, err := Fit(func(side int, mediaType string, quality int) ([]byte, error) {
			size := c.bytesPerPixel * float64(side*side)
			data, loss := pngOf(t, side, side), float64(quality)/1000
			switch {
			case mediaType == "image/jpeg":
				data, size = jpegOf(t, side, side), size*loss
			case mediaType == "image/webp" && c.writesWebP:
				data, size = webpOf("VP8X", "\x10\x00\x00\x00\xff\x00\x00\x7f\x00\x00"), size*loss
			}
			return slices.Concat(data, make([]byte, int(size)-len(data))), nil
		})
		got := fitted.Summary()
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
