// Package mutate checks the Foundry tests by breaking the contracts in small ways and seeing whether they notice.
//
// A section's mutants are listed in contracts/test/SECTION/mutants.txt:
//
//	# A comment.
//	skip test/throne/Slow.t.sol       a test file to leave out; Gas*.t.sol and Deploy*.t.sol always are
//	file src/throne/CrownHook.sol     the source of the mutants below
//	- if (cut == 0)                   text that occurs once in it; may take several lines, and spacing is free
//	+ if (cut == 1)                   what replaces it; may be empty
//	= why no test can tell            only for a mutant that does not change behaviour
package mutate

import (
	"fmt"
	"regexp"
	"strings"
)

type list struct {
	skipped []string
	mutants []mutant
}

type mutant struct {
	line       int // in the list
	file       string
	old, new   string
	replaced   bool // its "+" line has been read
	equivalent string
}

func parseList(text string) (list, error) {
	var l list
	var file string
	for i, line := range strings.Split(text, "\n") {
		keyword, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		rest = strings.TrimSpace(rest)
		var last *mutant
		if len(l.mutants) > 0 {
			last = &l.mutants[len(l.mutants)-1]
		}

		switch {
		case keyword == "" || keyword[0] == '#':
		case keyword == "skip":
			l.skipped = append(l.skipped, rest)
		case keyword == "file":
			file = rest
		case keyword == "-" && last != nil && !last.replaced:
			last.old += " " + rest
		case keyword == "-" && file != "" && rest != "":
			l.mutants = append(l.mutants, mutant{line: i + 1, file: file, old: rest})
		case keyword == "+" && last != nil:
			last.new, last.replaced = strings.TrimSpace(last.new+" "+rest), true
		case keyword == "=" && last != nil && last.replaced && rest != "":
			last.equivalent = strings.TrimSpace(last.equivalent + " " + rest)
		default:
			return list{}, fmt.Errorf(`line %d: expected "file PATH", then "- old", "+ new" and perhaps "= reason"`, i+1)
		}
	}
	if n := len(l.mutants); n > 0 && !l.mutants[n-1].replaced {
		return list{}, fmt.Errorf(`line %d: no "+" line follows`, l.mutants[n-1].line)
	}
	return l, nil
}

// apply returns the mutated source and the number of the changed line.
func (m mutant) apply(source string) (string, int, error) {
	words := strings.Fields(m.old)
	if strings.Join(words, " ") == strings.Join(strings.Fields(m.new), " ") {
		return "", 0, fmt.Errorf("line %d: the mutant changes nothing", m.line)
	}
	for i, word := range words {
		words[i] = regexp.QuoteMeta(word)
	}
	matches := regexp.MustCompile(strings.Join(words, `\s+`)).FindAllStringIndex(source, -1)
	if len(matches) != 1 {
		return "", 0, fmt.Errorf("line %d: %q occurs %d times in %s, not once", m.line, m.old, len(matches), m.file)
	}
	before, after := source[:matches[0][0]], source[matches[0][1]:]
	return before + m.new + after, strings.Count(before, "\n") + 1, nil
}
