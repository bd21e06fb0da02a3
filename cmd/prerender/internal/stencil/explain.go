package stencil

import (
	"math"
	"slices"
	"strings"
)

// absent stands for an attribute that is not set.
const absent = "\x00"

// A story that needs more than this is likelier to be chance than truth.
const (
	maxWordings = 12
	maxBranches = 16
	minSupport  = 3 // views for each wording and each branch
)

// A wording is fixed texts with figures between them, by their index.
type wording struct {
	texts   []string
	figures []int
}

func (w wording) gives(text string, v *view) bool {
	rest, ok := strings.CutPrefix(text, w.texts[0])
	for i := 0; ok && i < len(w.figures); i++ {
		if rest, ok = strings.CutPrefix(rest, v.figures[w.figures[i]]); ok {
			rest, ok = strings.CutPrefix(rest, w.texts[i+1])
		}
	}
	return ok && rest == ""
}

// ambiguous reports whether another figure would have done as well in each view that the wording fits, though the two
// are not always alike. A few round amounts, for one, cannot tell the short format from the exact.
func (w wording) ambiguous(seen []sighting, textOf func(*Node) string) bool {
	fitted := slices.DeleteFunc(slices.Clone(seen), func(s sighting) bool { return !w.gives(textOf(s.node), s.view) })
	for _, figure := range w.figures {
		for other := range seen[0].figures {
			differ := func(s sighting) bool { return s.figures[other] != s.figures[figure] }
			if !slices.ContainsFunc(fitted, differ) && slices.ContainsFunc(seen, differ) {
				return true
			}
		}
	}
	return false
}

func (c cutter) code(w wording) any {
	if w.texts[0] == absent {
		return nil
	}
	var parts []Formula
	for i, text := range w.texts {
		if text != "" || len(w.figures) == 0 {
			parts = append(parts, Text(text))
		}
		if i < len(w.figures) {
			parts = append(parts, c.Figures[w.figures[i]])
		}
	}
	return join(parts...).Code
}

// guess reads a text as holding every figure of at least that length which stands in it as a word of its own.
func guess(text string, v *view, shortest int) wording {
	inWord := func(at int) bool {
		isPart := func(b byte) bool { return '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z' }
		return at > 0 && at < len(text) && isPart(text[at-1]) && isPart(text[at])
	}
	var w wording
	start := 0
	for at := 0; at < len(text); at++ {
		best, length := -1, shortest-1
		for i := 0; i < len(v.figures) && !inWord(at); i++ {
			if figure := v.figures[i]; len(figure) > length && strings.HasPrefix(text[at:], figure) && !inWord(at+len(figure)) {
				best, length = i, len(figure)
			}
		}
		if best >= 0 {
			w.texts, w.figures = append(w.texts, text[start:at]), append(w.figures, best)
			start, at = at+length, at+length-1
		}
	}
	w.texts = append(w.texts, text[start:])
	return w
}

// explain returns the code that gives a text in every view: a few wordings, and the cases that choose among them.
func (c cutter) explain(seen []sighting, textOf func(*Node) string) (code any, found bool) {
	if len(seen) == 0 {
		return nil, false
	}
	var wordings []wording
	unexplained := func(w wording, among []sighting) []sighting {
		return slices.DeleteFunc(slices.Clone(among), func(s sighting) bool { return w.gives(textOf(s.node), s.view) })
	}
	for rest := seen; len(rest) > 0; {
		best := wording{texts: []string{textOf(rest[0].node)}}
		left := unexplained(best, rest)
		const tries = 16 // any one view may hold a coincidence, such as two fields that are both zero
		for _, s := range rest[:min(tries, len(rest))] {
			for _, shortest := range []int{math.MaxInt, 4, 1} {
				if len(left) == 0 {
					break
				}
				w := guess(textOf(s.node), s.view, shortest)
				if others := unexplained(w, rest); len(others) < len(left) {
					best, left = w, others
				}
			}
		}
		if len(rest)-len(left) < minSupport || len(wordings) == maxWordings || best.ambiguous(seen, textOf) {
			return nil, false
		}
		wordings, rest = append(wordings, best), left
	}

	outcomes := make([]any, len(wordings))
	for i, w := range wordings {
		outcomes[i] = c.code(w)
	}
	return c.decide(seen, outcomes, func(s sighting, outcome int) bool { return wordings[outcome].gives(textOf(s.node), s.view) })
}

// condition returns the code that is true in just those views.
func (c cutter) condition(seen []sighting, holds map[*view]bool) (code any, found bool) {
	return c.decide(seen, []any{true, false}, func(s sighting, outcome int) bool { return holds[s.view] == (outcome == 0) })
}

// decide grows a decision tree that leads each view to an outcome that fits it.
func (c cutter) decide(seen []sighting, outcomes []any, fits func(s sighting, outcome int) bool) (code any, found bool) {
	fitting := map[*view][]int{}
	for _, s := range seen {
		for outcome := range outcomes {
			if fits(s, outcome) {
				fitting[s.view] = append(fitting[s.view], outcome)
			}
		}
	}
	// disorder is the entropy of the views' outcomes, times their number.
	disorder := func(views []*view) (bits float64) {
		counts := make([]float64, len(outcomes))
		for _, v := range views {
			counts[fitting[v][0]]++
		}
		for _, count := range counts {
			if count > 0 {
				bits -= float64(count * math.Log2(count/float64(len(views))))
			}
		}
		return math.Round(bits * 1000) // so that every processor breaks a tie alike
	}

	branches := 0
	var grow func(views []*view) (any, bool)
	grow = func(views []*view) (any, bool) {
		for _, outcome := range fitting[views[0]] {
			if !slices.ContainsFunc(views, func(v *view) bool { return !slices.Contains(fitting[v], outcome) }) {
				return outcomes[outcome], true
			}
		}
		best, least := -1, disorder(views)
		for i := range c.Cases {
			if with, without := split(views, i); min(len(with), len(without)) >= minSupport {
				if left := disorder(with) + disorder(without); left < least {
					best, least = i, left
				}
			}
		}
		if branches++; best < 0 || branches > maxBranches {
			return nil, false
		}
		with, without := split(views, best)
		yes, foundYes := grow(with)
		no, foundNo := grow(without)
		if yes == true && no == false {
			return c.Cases[best].Code, true
		}
		return []any{"if", c.Cases[best].Code, yes, no}, foundYes && foundNo
	}

	views := make([]*view, len(seen))
	for i, s := range seen {
		views[i] = s.view
	}
	return grow(views)
}

func split(views []*view, condition int) (with, without []*view) {
	for _, v := range views {
		if v.cases[condition] {
			with = append(with, v)
		} else {
			without = append(without, v)
		}
	}
	return with, without
}
