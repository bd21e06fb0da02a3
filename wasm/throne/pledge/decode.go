package pledge

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

var errNotText = errors.New("this is not UTF-8 or UTF-16 text: save the list as CSV")

// lineEnds includes the doubled CR that some programs write on Windows.
var lineEnds = []string{"\r\r\n", "\r\n", "\r"}

// decode turns a saved file into UTF-8 text with LF line ends.
func decode(data []byte) (content string, notes []string, err error) {
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")), bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return "", nil, errors.New("this is a workbook, not text: save it as CSV, or copy its cells and paste them")
	case bytes.HasPrefix(data, []byte("\xff\xfe")), len(data) > 1 && data[0] != 0 && data[1] == 0:
		content, err = fromUTF16(data, 0)
	case bytes.HasPrefix(data, []byte("\xfe\xff")), len(data) > 1 && data[0] == 0:
		content, err = fromUTF16(data, 1)
	case utf8.Valid(data):
		content = string(data)
	default:
		content = fromWindows1252(data)
		notes = []string{"The list is not UTF-8 and was read as Windows-1252: check any accented names."}
	}
	if err != nil {
		return "", nil, err
	}
	for _, end := range lineEnds {
		content = strings.ReplaceAll(content, end, "\n")
	}
	return strings.TrimSuffix(strings.TrimPrefix(content, "\ufeff"), "\x1a"), notes, nil
}

// fromUTF16 decodes pairs of bytes whose less significant one is at index low.
func fromUTF16(data []byte, low int) (string, error) {
	if len(data)%2 != 0 {
		return "", errNotText
	}
	out := make([]byte, 0, len(data)/2)
	unit := func(at int) rune { return rune(data[at+low]) | rune(data[at+1-low])<<8 }
	for at := 0; at < len(data); at += 2 {
		r := unit(at)
		if utf16.IsSurrogate(r) && at+2 < len(data) {
			if r = utf16.DecodeRune(r, unit(at+2)); r != utf8.RuneError {
				at += 2
			}
		}
		out = utf8.AppendRune(out, r)
	}
	return string(out), nil
}

// fromWindows1252 decodes what Excel saves as plain "CSV" in Western locales.
// Sequences that are valid UTF-8 are kept, for a list put together from two files.
func fromWindows1252(data []byte) string {
	from0x80 := []rune("€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ")
	out := make([]byte, 0, len(data))
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if size == 1 {
			if r = rune(data[0]); r >= 0x80 && r < 0xa0 {
				r = from0x80[r-0x80]
			}
		}
		out, data = utf8.AppendRune(out, r), data[size:]
	}
	return string(out)
}
