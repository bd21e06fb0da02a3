//go:build js

package browser

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/hack-pad/safejs"
)

// Page is the browser tab: its address, its document and the visitor's files.
type Page struct{}

// property follows a path from the window. What cannot be read is undefined.
func property(path ...string) safejs.Value {
	value := safejs.Global()
	for _, name := range path {
		var err error
		if value, err = value.Get(name); err != nil {
			return safejs.Undefined()
		}
	}
	return value
}

func textAt(path ...string) string {
	value := property(path...)
	if value.Type() != safejs.TypeString {
		return ""
	}
	s, _ := value.String()
	return s
}

// Setting returns what the loader left in window.throneBoot under that name, or "".
func (Page) Setting(name string) string { return textAt("throneBoot", name) }

// URL is the address of the page, with its fragment. Nobody else can open a file on this device, so the one-file
// calculator gives the site that it was saved from, or the fragment alone.
func (p Page) URL() string {
	if url := textAt("location", "href"); strings.HasPrefix(url, "http") || p.Setting("standalone") == "" {
		return url
	}
	return p.Setting("site") + p.Route()
}

// Route is its fragment, such as "#/t/GOLD".
func (Page) Route() string { return textAt("location", "hash") }

// Navigate opens a route.
func (Page) Navigate(route string) { _ = property("location").Set("hash", route) }

// ReplaceRoute rewrites the address bar. Safari throws when this is done too often, which loses nothing but the link.
func (Page) ReplaceRoute(route string) {
	_, _ = property("history").Call("replaceState", nil, "", route)
}

// Hidden reports whether the tab is in the background.
func (Page) Hidden() bool { return textAt("document", "visibilityState") == "hidden" }

// SetTitle names the tab.
func (Page) SetTitle(title string) { _ = property("document").Set("title", title) }

// On calls handler, in a goroutine of its own, for each event of that type that reaches the window.
func (Page) On(eventType string, handler func()) {
	_, _ = safejs.Global().Call("addEventListener", eventType, callback(func([]safejs.Value) { go handler() }).Value())
}

// Listen routes the events of rendered nodes to dispatch, which reports whether it prevented the default.
func (Page) Listen(dispatch func(node int, eventType, key, value string, checked bool) bool) error {
	handler, err := safejs.FuncOf(func(_ safejs.Value, args []safejs.Value) any {
		// public/dom.js passes exactly these types.
		node, _ := args[0].Int()
		eventType, _ := args[1].String()
		key, _ := args[2].String()
		value, _ := args[3].String()
		checked, _ := args[4].Bool()
		return dispatch(node, eventType, key, value, checked)
	})
	if err == nil {
		_, err = property("throneDOM").Call("listen", handler.Value())
	}
	return err
}

// Apply changes the document by a patch from ui/render.
func (Page) Apply(patch string) error {
	_, err := property("throneDOM").Call("apply", patch)
	return err
}

func elementByID(id string) safejs.Value {
	element, _ := property("document").Call("getElementById", id) // a missing element fails where it is used
	return element
}

// Focus moves the keyboard to an element, and scrolls it into view.
func (Page) Focus(id string) { _, _ = elementByID(id).Call("focus") }

// ScrollToTop shows the start of the page.
func (Page) ScrollToTop() { _, _ = safejs.Global().Call("scrollTo", 0, 0) }

// Copy puts text on the clipboard, which exists only in a secure context.
func (Page) Copy(ctx context.Context, text string) error {
	_, err := await(ctx)(property("navigator", "clipboard").Call("writeText", text))
	return err
}

// Get fetches a URL, and refuses a reply over limit bytes.
func (Page) Get(ctx context.Context, url string, limit int) (status int, body []byte, err error) {
	status, body, err = fetch(ctx, url, limit, map[string]any{})
	if len(body) > limit {
		return status, nil, fmt.Errorf("the reply is larger than the limit of %d bytes", limit)
	}
	return status, body, err
}

// Download offers a file to save.
func (Page) Download(name, mediaType string, content []byte) error {
	bytes, err := property("Uint8Array").New(len(content))
	if err == nil {
		_, err = safejs.CopyBytesToJS(bytes, content)
	}
	if err == nil {
		_, err = property("throneDOM").Call("download", name, mediaType, bytes)
	}
	return err
}

// ReadFile returns the file chosen in a file input, and clears the input so that it can be chosen again.
func (Page) ReadFile(ctx context.Context, inputID string, limit int) (name string, content []byte, err error) {
	file, err := await(ctx)(property("throneDOM").Call("takeFile", inputID, limit))
	if err != nil {
		return "", nil, errors.New("the file could not be read: choose it again")
	}
	// takeFile resolves to exactly these types.
	nameValue, _ := file.Get("name")
	name, _ = nameValue.String()
	bytes, _ := file.Get("bytes")
	if bytes.IsNull() {
		return name, nil, fmt.Errorf("the file is larger than the limit of %d MiB", limit>>20)
	}
	size, _ := bytes.Length()
	content = make([]byte, size)
	_, err = safejs.CopyBytesToGo(content, bytes)
	return name, content, err
}
