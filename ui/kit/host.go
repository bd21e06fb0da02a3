package kit

import "context"

// Host is what a page may ask of the browser. Methods that take a context block, so call them in a Task.
type Host interface {
	// URL is the address of the page, with its fragment.
	URL() string
	// Navigate opens a route, such as "#/t/GOLD".
	Navigate(route string)
	// ReplaceRoute rewrites the address bar without reopening the page or adding to the history.
	ReplaceRoute(route string)
	// Hidden reports whether the tab is in the background.
	Hidden() bool
	// Download offers a file to save.
	Download(name, mediaType string, content []byte) error
	// Copy puts text on the clipboard.
	Copy(ctx context.Context, text string) error
	// ReadFile returns the file chosen in the <input type="file"> with that id. It refuses one over limit bytes unread.
	ReadFile(ctx context.Context, inputID string, limit int) (name string, content []byte, err error)
	// Get fetches a URL of this site, or one that deployment.json names. It refuses a reply over limit bytes.
	Get(ctx context.Context, url string, limit int) (status int, body []byte, err error)
}
