package pledge

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

var errNotText = errors.New("this is not UTF-8 or UTF-16 text: save the list as CSV")

// lineEnds includes the doubled CR that some programs write on Windows.
var lineEnds = []string{"\r\r\n", "\r\n", "\r"}

// decode turns a saved file into UTF-8 text with LF line ends.
func decode(data []byte) (content string, notes []string, err error) {
	decoder, unitSize := transform.Transformer(transform.Nop), 1
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")), bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return "", nil, errors.New("this is a workbook, not text: save it as CSV, or copy its cells and paste them")
	case bytes.HasPrefix(data, []byte("\xff\xfe")), len(data) > 1 && data[0] != 0 && data[1] == 0:
		decoder, unitSize = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder(), 2
	case bytes.HasPrefix(data, []byte("\xfe\xff")), len(data) > 1 && data[0] == 0:
		decoder, unitSize = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder(), 2
	case !utf8.Valid(data):
		// Excel's plain "CSV" in Western locales. What is valid UTF-8 stays, for a list put together from two files.
		invalid := runes.Predicate(func(r rune) bool { return r == utf8.RuneError })
		decoder = runes.If(invalid, charmap.Windows1252.NewDecoder(), nil)
		notes = []string{"The list is not UTF-8 and was read as Windows-1252: check any accented names."}
	}
	decoded, _, err := transform.Bytes(decoder, data)
	if err != nil || len(data)%unitSize != 0 {
		return "", nil, errNotText
	}
	content = string(decoded)
	for _, end := range lineEnds {
		content = strings.ReplaceAll(content, end, "\n")
	}
	return strings.TrimSuffix(strings.TrimPrefix(content, "\ufeff"), "\x1a"), notes, nil
}
