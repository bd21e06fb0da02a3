// Package mutants reads lists of small faults in the contracts, which the tests or the proofs must notice:
//
//	# A comment.
//	skip test/throne/Slow.t.sol       a test file to leave out; Gas*.t.sol and Deploy*.t.sol always are
//	file src/throne/CrownHook.sol     the source of the mutants below
//	- if (cut == 0)                   text that occurs once in it; may take several lines, and spacing is free
//	+ if (cut == 1)                   what replaces it; may be empty
//	= why no test can tell            only for a mutant that does not change behaviour
//	breaks check_theCutIsItsRate      only in the proofs' list: a proof that must fail on it
package mutants

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// A List is one mutants.txt.
type List struct {
	Skipped []string
	Mutants []Mutant
}

// A Mutant is one change to one source.
type Mutant struct {
	Line       int // in the list
	File       string
	Old, New   string
	Equivalent string
	Breaks     []string

	Original, Mutated string // the whole source
	SourceLine        int

	replaced bool // its "+" line has been read
}

// Load reads the list at path, which is relative to the repository's root. It fails if any mutant no longer fits its source.
func Load(root, path string) (List, error) {
	text, err := os.ReadFile(filepath.Join(root, path))
	if err != nil {
		return List{}, err
	}
	l, err := parseList(string(text))
	for i := range l.Mutants {
		m := &l.Mutants[i]
		source, misfit := os.ReadFile(filepath.Join(root, "contracts", m.File))
		if misfit == nil {
			m.Original = string(source)
			m.Mutated, m.SourceLine, misfit = m.apply(m.Original)
		}
		err = errors.Join(err, misfit)
	}
	if err != nil {
		return List{}, fmt.Errorf("%s: %w", path, err)
	}
	return l, nil
}

func parseList(text string) (List, error) {
	var l List
	var file string
	for i, line := range strings.Split(text, "\n") {
		keyword, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		rest = strings.TrimSpace(rest)
		var last *Mutant
		if len(l.Mutants) > 0 {
			last = &l.Mutants[len(l.Mutants)-1]
		}

		switch {
		case keyword == "" || keyword[0] == '#':
		case keyword == "skip":
			l.Skipped = append(l.Skipped, rest)
		case keyword == "file":
			file = rest
		case keyword == "-" && last != nil && !last.replaced:
			last.Old += " " + rest
		case keyword == "-" && file != "" && rest != "":
			l.Mutants = append(l.Mutants, Mutant{Line: i + 1, File: file, Old: rest})
		case keyword == "+" && last != nil:
			last.New, last.replaced = strings.TrimSpace(last.New+" "+rest), true
		case keyword == "=" && last != nil && last.replaced && rest != "":
			last.Equivalent = strings.TrimSpace(last.Equivalent + " " + rest)
		case keyword == "breaks" && last != nil && last.replaced && rest != "":
			last.Breaks = append(last.Breaks, rest)
		default:
			return List{}, fmt.Errorf(`line %d: expected "file PATH", then "- old", "+ new" and perhaps "= reason" or "breaks PROOF"`, i+1)
		}
	}
	if n := len(l.Mutants); n > 0 && !l.Mutants[n-1].replaced {
		return List{}, fmt.Errorf(`line %d: no "+" line follows`, l.Mutants[n-1].Line)
	}
	return l, nil
}

// apply returns the mutated source and the number of the changed line.
func (m Mutant) apply(source string) (string, int, error) {
	words := strings.Fields(m.Old)
	if strings.Join(words, " ") == strings.Join(strings.Fields(m.New), " ") {
		return "", 0, fmt.Errorf("line %d: the mutant changes nothing", m.Line)
	}
	for i, word := range words {
		words[i] = regexp.QuoteMeta(word)
	}
	matches := regexp.MustCompile(strings.Join(words, `\s+`)).FindAllStringIndex(source, -1)
	if len(matches) != 1 {
		return "", 0, fmt.Errorf("line %d: %q occurs %d times in %s, not once", m.Line, m.Old, len(matches), m.File)
	}
	before, after := source[:matches[0][0]], source[matches[0][1]:]
	return before + m.New + after, strings.Count(before, "\n") + 1, nil
}
