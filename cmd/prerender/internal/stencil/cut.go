package stencil

import (
	"maps"
	"slices"
	"strings"
)

// A Page says what its rendering depends on.
type Page struct {
	// Requires leaves the rare and the odd to the program: unless it holds, the script shows nothing.
	Requires Formula
	Terms    Terms
	// Later names the classes of the parts that wait whole.
	Later []string
}

// A Rendering is the real page for one sample.
type Rendering struct {
	Sample *Sample
	Main   *Node
}

// A Stencil is what public/stencil.js works out: each field is the code of a formula.
type Stencil struct {
	Requires any `json:"requires"`
	Time     any `json:"time"`
	Main     any `json:"main"`
}

// waitingClass marks what stands in for something that only the program can show.
const waitingClass = "waiting"

// A view is a scene with the value of each term.
type view struct {
	scene
	figures []string
	cases   []bool
}

// A sighting is a node in one view.
type sighting struct {
	*view
	node *Node
}

// cutter holds the terms that are in scope.
type cutter struct {
	Terms
	later []string
}

// Cut returns the stencil that gives each of the renderings. Their samples must meet what the page requires.
func Cut(page Page, renderings []Rendering) Stencil {
	c := cutter{Terms: page.Terms.With(headTerms()), later: page.Later}
	var mains []sighting
	for _, r := range renderings {
		mains = append(mains, sighting{c.view(scene{Sample: r.Sample}), r.Main})
	}
	main, _ := c.element(mains)
	return Stencil{
		Requires: All(Formula{Code: soundReply(renderings[0].Sample)}, page.Requires).Code, Time: blockTime.Value().Code, Main: main,
	}
}

func (c cutter) view(at scene) *view {
	v := &view{scene: at}
	for _, figure := range c.Figures {
		text, _ := figure.value(at).(string)
		v.figures = append(v.figures, text)
	}
	for _, condition := range c.Cases {
		v.cases = append(v.cases, condition.value(at) == true)
	}
	return v
}

func element(tag string, attributes map[string]any, children ...any) any {
	return append([]any{"element", tag, attributes}, children...)
}

// element returns the code for one element, and whether nothing in it waits.
func (c cutter) element(seen []sighting) (code any, whole bool) {
	first := seen[0].node
	class := first.Attributes["class"]
	if slices.ContainsFunc(strings.Fields(class), func(name string) bool { return slices.Contains(c.later, name) }) {
		return element(first.Tag, map[string]any{"class": class + " skeleton tall " + waitingClass}), false
	}
	attributes, wholeAttributes := c.attributes(seen)
	children, wholeChildren := c.children(seen)
	whole = wholeAttributes && wholeChildren
	if first.Tag == "svg" && !whole { // half a picture would mislead
		attributes["class"], children = strings.TrimSpace(class+" "+waitingClass), nil
	}
	return element(first.Tag, attributes, children...), whole
}

func (c cutter) attributes(seen []sighting) (attributes map[string]any, whole bool) {
	attributes, whole = map[string]any{}, true
	for _, s := range seen {
		for name := range s.node.Attributes {
			attributes[name] = nil
		}
	}
	for _, name := range slices.Sorted(maps.Keys(attributes)) {
		code, found := c.explain(seen, func(n *Node) string {
			if value, set := n.Attributes[name]; set {
				return value
			}
			return absent
		})
		if attributes[name] = code; !found {
			delete(attributes, name)
			whole = false
		}
	}
	return attributes, whole
}

func (c cutter) children(parents []sighting) (children []any, whole bool) {
	if !slices.ContainsFunc(parents, func(s sighting) bool { _, ok := s.node.onlyText(); return !ok }) {
		code, whole := c.text(parents, func(n *Node) string { content, _ := n.onlyText(); return content })
		if code == "" {
			return nil, true
		}
		return []any{code}, whole
	}
	for _, list := range c.Lists {
		if rows, inRow, found := c.rows(list, parents); found {
			body, whole := inRow.children(rows)
			return []any{append([]any{"each", list.Field.Len().Code}, body...)}, whole
		}
	}

	whole = true
	for _, p := range places(parents) {
		code, wholeChild := c.child(p.seen)
		present := map[*view]bool{}
		for _, s := range p.seen {
			present[s.view] = true
		}
		if len(present) < len(parents) {
			condition, found := c.condition(parents, present)
			if !found {
				whole = false
				continue
			}
			code = []any{"if", condition, code, nil}
		}
		children, whole = append(children, code), whole && wholeChild
	}
	return children, whole
}

func (c cutter) child(seen []sighting) (code any, whole bool) {
	if seen[0].node.Tag == "" {
		return c.text(seen, func(n *Node) string { return n.Text })
	}
	return c.element(seen)
}

// rows finds whether each parent has one child for each item of a list, and returns them as parents of one child each.
func (c cutter) rows(list List, parents []sighting) (rows []sighting, inRow cutter, found bool) {
	lengths := map[int]bool{}
	for _, parent := range parents {
		if list.Field.in(parent.scene).Len() != len(parent.node.Children) {
			return nil, c, false
		}
		lengths[len(parent.node.Children)] = true
	}
	if len(lengths) == 1 {
		return nil, c, false
	}
	inRow = cutter{list.Row, c.later}
	for _, parent := range parents {
		for row, child := range parent.node.Children {
			rows = append(rows, sighting{inRow.view(scene{parent.Sample, row}), &Node{Children: []*Node{child}}})
		}
	}
	return rows, inRow, true
}

// text returns the code for a text or, failing that, for a blank that wraps as a fairly short one would.
func (c cutter) text(seen []sighting, textOf func(*Node) string) (code any, whole bool) {
	if code, found := c.explain(seen, textOf); found {
		return code, true
	}
	var texts []string
	for _, s := range seen {
		texts = append(texts, textOf(s.node))
	}
	slices.SortStableFunc(texts, func(a, b string) int { return len(a) - len(b) })
	blank := element("span", map[string]any{"class": waitingClass, "data-like": texts[len(texts)/4]})
	for _, usual := range c.Usual {
		some := slices.DeleteFunc(slices.Clone(seen), func(s sighting) bool { return usual.value(s.scene) != true })
		if code, found := c.explain(some, textOf); found {
			return []any{"if", usual.Code, code, blank}, false
		}
	}
	return blank, false
}
