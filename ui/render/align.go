package render

// maxAlignment bounds the table that align fills. Longer lists are paired by position.
const maxAlignment = 4096

// How alike two nodes are. A pair keeps its DOM node, and with it focus, selection and open state.
const (
	unrelated = 0
	reusable  = 1
	same      = 3
)

func likeness(a, b *node) int {
	if a.tag != b.tag || a.owner != b.owner {
		return unrelated
	}
	if a.tag == "" {
		return same
	}
	if !sameAttribute(a, b, "id") || !sameAttribute(a, b, "data-key") {
		return unrelated
	}
	if !sameAttribute(a, b, "class") {
		return reusable
	}
	return same
}

func sameAttribute(a, b *node, key string) bool {
	x, _ := a.attr(key)
	y, _ := b.attr(key)
	return x == y
}

// align visits old and next in document order, in pairs. A removed node has a nil partner, and so has an added one.
func align(old, next []*node, visit func(was, is *node)) {
	for len(old) > 0 && len(next) > 0 && likeness(old[0], next[0]) == same {
		visit(old[0], next[0])
		old, next = old[1:], next[1:]
	}
	best := bestScores(old, next)
	width := len(next) + 1
	i, j := 0, 0
	for i < len(old) && j < len(next) {
		at, score := i*width+j, likeness(old[i], next[j])
		switch {
		case score != unrelated && (best == nil || best[at] == weight(old[i], score)+best[at+width+1]):
			visit(old[i], next[j])
			i, j = i+1, j+1
		case best == nil:
			visit(old[i], nil)
			visit(nil, next[j])
			i, j = i+1, j+1
		case best[at] == best[at+width]:
			visit(old[i], nil)
			i++
		default:
			visit(nil, next[j])
			j++
		}
	}
	for _, was := range old[i:] {
		visit(was, nil)
	}
	for _, is := range next[j:] {
		visit(nil, is)
	}
}

// weight makes keeping an element worth more than keeping the text around it.
func weight(n *node, score int) int {
	if n.tag == "" {
		return 1
	}
	return 4 * score
}

// bestScores returns, for each pair of suffixes, the weight of their best alignment, or nil past maxAlignment.
func bestScores(old, next []*node) []int {
	if size := len(old) * len(next); size == 0 || size > maxAlignment {
		return nil
	}
	width := len(next) + 1
	best := make([]int, (len(old)+1)*width)
	for i := len(old) - 1; i >= 0; i-- {
		for j := len(next) - 1; j >= 0; j-- {
			at := i*width + j
			best[at] = max(best[at+width], best[at+1])
			if score := likeness(old[i], next[j]); score != unrelated {
				best[at] = max(best[at], weight(old[i], score)+best[at+width+1])
			}
		}
	}
	return best
}
