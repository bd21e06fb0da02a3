// Package terminal keeps what a file, a node or the chain says from acting on a terminal.
package terminal

import (
	"fmt"
	"io"
	"sync"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Writer passes text on, with each character that could move the cursor, start an escape sequence,
// reorder the line or hide in it written as \uXXXX. That shows in plain text, and in JSON it means the
// same character, so one Writer serves both. It is safe for concurrent use.
type Writer struct {
	out io.Writer

	mu   sync.Mutex
	held []byte // the start of a character, or a carriage return that may be part of a line end
}

// NewWriter wraps a program's standard output or error. Call Flush before the program ends.
func NewWriter(out io.Writer) *Writer { return &Writer{out: out} }

func (w *Writer) Write(p []byte) (int, error) {
	if err := w.write(p, false); err != nil {
		return 0, err
	}
	return len(p), nil
}

// Flush writes the few bytes, if any, that waited for what would follow them.
func (w *Writer) Flush() error { return w.write(nil, true) }

func (w *Writer) write(p []byte, last bool) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	text := append(w.held, p...)
	safe := make([]byte, 0, len(text))
	for len(text) > 0 && (last || utf8.FullRune(text) && string(text) != "\r") {
		r, size := utf8.DecodeRune(text)
		lineEnd := r == '\r' && len(text) > 1 && text[1] == '\n'
		if lineEnd || !acts(r) {
			safe = utf8.AppendRune(safe, r) // an invalid byte becomes U+FFFD, since some terminals take it for a control
		} else {
			for _, unit := range utf16.AppendRune(nil, r) {
				safe = fmt.Appendf(safe, `\u%04x`, unit)
			}
		}
		text = text[size:]
	}
	w.held = append([]byte(nil), text...)
	if len(safe) == 0 {
		return nil
	}
	_, err := w.out.Write(safe)
	return err
}

func acts(r rune) bool {
	switch r {
	case '\n', '\t':
		return false
	case '\ufeff', '\u200c', '\u200d': // the mark that starts a CSV file, and the joiners of emoji and Persian
		return false
	}
	if r >= '\U000e0061' && r <= '\U000e007f' { // the tags that spell a flag, such as Scotland's
		return false
	}
	return unicode.IsControl(r) || r > unicode.MaxASCII && unicode.In(r, unicode.Cf, unicode.Zl, unicode.Zp)
}
