// Package linkquery reads the query of a link that fills in a form, where a guess could cost money.
package linkquery

import (
	"errors"
	"slices"
	"strings"

	"throne/wasm/text"
)

// Version is that of the links that this site reads, under the key "v".
const Version = "1"

const maxLength = 2000

// ErrNoVersion is for a link whose version is blank, or missing where its kind always has one.
var ErrNoVersion = errors.New("this link has no version, so it may have been cut short")

// Read returns the values of "v" and of the keys in a decoded query. It ignores other keys, which chat apps add.
func Read(query string, keys ...string) (map[string]string, error) {
	if len(query) > maxLength {
		return nil, errors.New("this link is too long")
	}
	values := map[string]string{}
	for pair := range strings.SplitSeq(query, "&") {
		key, value, _ := strings.Cut(pair, "=")
		if _, twice := values[key]; twice {
			return nil, errors.New("this link gives “" + key + "” twice")
		}
		if key == "v" || slices.Contains(keys, key) {
			values[key] = value
		}
	}
	// Chat apps take the punctuation that follows a link for part of it.
	written, given := values["v"]
	switch version := strings.TrimRight(written, ".,)"); {
	case given && version == "":
		return nil, ErrNoVersion
	case given && version != Version:
		return nil, errors.New("this link has version " + text.Safe(version, 8) + ", which needs a newer copy of the site")
	}
	return values, nil
}
