package deployment

import (
	"encoding/hex"
	"errors"
	"sort"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/internal/weburl"
	"throne/wasm/amount"
	"throne/wasm/text"
)

// longestPath is as much of a path as an error quotes, since a key can be anything.
const longestPath = 120

// A field is a value in the file together with its path. Reading an absent field gives the zero value.
// All fields of a file share one error, the first, so that a parser reads straight through.
type field struct {
	path  string
	value any
	err   *error
}

func (f field) fail(problem string) {
	if *f.err == nil {
		*f.err = errors.New(text.Safe(f.path, longestPath) + " " + problem)
	}
}

func (f field) present() bool { return f.value != nil }

func (f field) required() field {
	if !f.present() {
		f.fail("is missing")
	}
	return f
}

func (f field) object() map[string]any {
	members, ok := f.value.(map[string]any)
	if !ok && f.present() {
		f.fail("must be an object")
	}
	return members
}

func (f field) key(name string) field {
	return field{strings.TrimPrefix(f.path+"."+name, "."), f.object()[name], f.err}
}

func (f field) keys() []string {
	var names []string
	for name := range f.object() {
		names = append(names, name)
	}
	sort.Strings(names)
	return names
}

func (f field) list() []field {
	values, ok := f.value.([]any)
	if !ok && f.present() {
		f.fail("must be a list")
	}
	items := make([]field, len(values))
	for i, value := range values {
		items[i] = field{f.path + "[" + strconv.Itoa(i) + "]", value, f.err}
	}
	return items
}

func (f field) text() string {
	s, ok := f.value.(string)
	if !ok && f.present() {
		f.fail("must be a string")
	}
	return strings.TrimSpace(s)
}

// name is text that people are shown, kept to one line that hides nothing.
func (f field) name() string { return text.Safe(f.text(), MaxSize) }

func (f field) integer() uint64 {
	const firstInexact = 1 << 53
	n, ok := f.value.(float64)
	if f.present() && (!ok || n < 0 || n >= firstInexact || n != float64(uint64(n))) {
		f.fail("must be a whole number from 0 to 2^53 - 1, without quotes")
		return 0
	}
	return uint64(n)
}

// hexInto fills dst from "0x…".
func (f field) hexInto(dst []byte, what string) {
	digits, prefixed := strings.CutPrefix(f.text(), "0x")
	raw, err := hex.DecodeString(digits)
	if !prefixed || err != nil || len(raw) != len(dst) {
		f.fail("must be " + what + ": 0x and " + strconv.Itoa(2*len(dst)) + " hex digits")
	}
	copy(dst, raw)
}

func (f field) hash() (h common.Hash) {
	if f.present() {
		f.hexInto(h[:], "a hash")
	}
	return h
}

func (f field) address() (a common.Address) {
	if !f.present() {
		return a
	}
	f.hexInto(a[:], "an address") // other programs read the file too, so only the plain form will do
	switch _, err := amount.ParseAddress(f.text()); {
	case a == common.Address{}:
		f.fail("must not be the zero address")
	case err != nil:
		f.fail("has a wrong checksum; check it for a typo")
	}
	return a
}

// url accepts only what is safe to fetch, to link to and to name in a Content Security Policy.
func (f field) url() string {
	s := f.text()
	url := weburl.Split(s)
	if f.present() && (!url.IsWeb() || url.String() != s || strings.ContainsAny(s, `"'<>;`)) {
		f.fail("must be an http:// or https:// URL")
	}
	return s
}

// baseURL is a URL to which paths are appended.
func (f field) baseURL() string { return strings.TrimRight(f.url(), "/") }
