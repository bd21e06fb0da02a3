package render

import (
	"html"
	"slices"
	"strings"

	"github.com/vugu/vugu"
)

var voidElements = []string{"br", "col", "hr", "img", "input", "wbr"}

// HTML renders a component once, for prerendering and for tests. wire may be nil; see NewScreen.
func HTML(root vugu.Builder, wire func(vugu.Builder)) string {
	var out strings.Builder
	writeChildren(&out, newBuilder(wire).build(root))
	return out.String()
}

// HTML returns what the screen shows.
func (s *Screen) HTML() string {
	var out strings.Builder
	writeChildren(&out, s.shown)
	return out.String()
}

func writeChildren(out *strings.Builder, parent *node) {
	for _, n := range parent.children {
		if n.tag == "" {
			out.WriteString(html.EscapeString(n.content))
			continue
		}
		out.WriteString("<" + n.tag)
		for _, a := range n.attrs {
			out.WriteString(" " + a.Key + `="` + html.EscapeString(a.Val) + `"`)
		}
		out.WriteString(">")
		if slices.Contains(voidElements, n.tag) {
			continue
		}
		out.WriteString(n.content)
		writeChildren(out, n)
		out.WriteString("</" + n.tag + ">")
	}
}
