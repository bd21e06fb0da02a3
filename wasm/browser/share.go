//go:build js

package browser

import (
	"context"
	"errors"

	"github.com/hack-pad/safejs"
)

// CanShare reports whether the device has a share sheet.
func (Page) CanShare() bool { return property("navigator", "share").Type() == safejs.TypeFunction }

// Share opens the share sheet with a message, a link and a picture of the <svg> with that id. Closing it is no error.
func (Page) Share(ctx context.Context, message, url, id, name string) error {
	if _, err := await(ctx)(property("throneShare").Call("send", message, url, id, name)); err != nil {
		return errors.New("this device would not open its share sheet: copy the link instead")
	}
	return nil
}

// SavePicture offers a picture of the <svg> with that id to save.
func (Page) SavePicture(ctx context.Context, id, name string) error {
	if _, err := await(ctx)(property("throneShare").Call("save", id, name)); err != nil {
		return errors.New("this browser would not draw the picture: take a screenshot instead")
	}
	return nil
}
