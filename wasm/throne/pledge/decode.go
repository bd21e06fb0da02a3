package pledge

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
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
		content, err = fromUTF16(data, unicode.LittleEndian)
	case bytes.HasPrefix(data, []byte("\xfe\xff")), len(data) > 1 && data[0] == 0:
		content, err = fromUTF16(data, unicode.BigEndian)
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

func fromUTF16(data []byte, order unicode.Endianness) (string, error) {
	decoded, err := unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder().Bytes(data)
	if err != nil || len(data)%2 != 0 {
		return "", errNotText
	}
	return string(decoded), nil
}

// fromWindows1252 decodes what Excel saves as plain "CSV" in Western locales. What is valid UTF-8 stays,
// for a list put together from two files. runes.If would do that too, but skips a check every 4 KiB.
func fromWindows1252(data []byte) string {
	var out strings.Builder
	for at, r := range string(data) {
		if r == utf8.RuneError && !bytes.HasPrefix(data[at:], []byte("\ufffd")) {
			r = charmap.Windows1252.DecodeByte(data[at])
		}
		out.WriteRune(r)
	}
	return out.String()
}
