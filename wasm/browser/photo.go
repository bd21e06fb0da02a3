//go:build js

package browser

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
)

// OpenPhoto decodes the picture chosen in a file input, and returns the function that redraws its middle square.
// It refuses a file over limit bytes unread.
func (Page) OpenPhoto(ctx context.Context, inputID string, limit int) (func(side int, mediaType string, quality int) ([]byte, error), error) {
	encoder, err := await(ctx)(property("thronePhoto").Call("open", inputID, limit))
	switch {
	case err != nil:
		return nil, errors.New("this browser cannot read that file as a picture: choose a JPEG, PNG or WebP")
	case encoder.IsNull():
		return nil, fmt.Errorf("the file is larger than the limit of %d MiB", limit>>20)
	}
	return func(side int, mediaType string, quality int) ([]byte, error) {
		url, err := encoder.Invoke(side, mediaType, quality)
		if err != nil {
			return nil, errors.New("this browser would not redraw the picture: choose another, or allow this site to use a canvas")
		}
		_, data, _ := strings.Cut(describe(url), ",")
		return base64.StdEncoding.DecodeString(data)
	}, nil
}
