package profile

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"throne/wasm/text"
)

// maxParagraphs keeps a text of line breaks from pushing the page away.
const maxParagraphs = 12

// Paragraphs returns a stored description or statement as lines that are safe to show.
func Paragraphs(stored string) (lines []string) {
	for rest := stored; rest != ""; {
		var line string
		if line, rest, _ = strings.Cut(rest, "\n"); len(lines) == maxParagraphs-1 {
			line, rest = line+" "+rest, ""
		}
		if line = text.Safe(line, max(len(line), 1)); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// ParseText returns a description or a statement as it is stored: just what a page will show, without the invisible
// characters that pasting brings along. A text over the limit is returned too, with the error.
func ParseText(typed string) (string, error) {
	visible := strings.ReplaceAll(strings.Join(Paragraphs(typed), "\n"), string(utf8.RuneError), "")
	stored := strings.Join(Paragraphs(visible), "\n")
	if len(stored) > MaxText {
		return stored, fmt.Errorf("the text is %s over the limit of %s: shorten it", text.Count(len(stored)-MaxText, "byte"), text.Count(MaxText, "byte"))
	}
	return stored, nil
}
