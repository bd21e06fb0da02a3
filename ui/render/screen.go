package render

import (
	"bytes"
	"slices"

	"github.com/vugu/vugu"
)

// Screen remembers what the document shows. It is not safe for concurrent use.
type Screen struct {
	builder   *builder
	shown     *node
	listening map[int]*node
	lastID    int
	patch     patch
	typedIn   []*island // since the last render
}

// NewScreen returns an empty screen. wire is called on components so that it can hand them their dependencies.
func NewScreen(wire func(vugu.Builder)) *Screen {
	return &Screen{builder: newBuilder(wire), shown: &node{tag: "div"}, listening: map[int]*node{}}
}

// Render builds root and returns the changes since the last call, as the JSON that public/dom.js applies.
// It returns "" when nothing changed. The element that holds the output has id 0.
func (s *Screen) Render(root vugu.Builder) string {
	next := s.builder.build(root)
	clear(s.listening)
	s.update(s.shown, next)
	s.shown, s.typedIn = next, nil
	return s.patch.take()
}

func (s *Screen) create(n *node) {
	s.lastID++
	blank := node{id: s.lastID}
	switch {
	case n.tag == "":
		s.patch.op("createText", blank.id).end()
	case n.svg:
		s.patch.op("createSVG", blank.id).text(n.tag).end()
	default:
		s.patch.op("create", blank.id).text(n.tag).end()
	}
	s.update(&blank, n)
}

func (s *Screen) update(old, next *node) {
	next.id = old.id
	if next.tag == "" {
		if old.content != next.content {
			s.patch.op("setText", next.id).text(next.content).end()
		}
		return
	}
	s.updateAttributes(old, next)
	if old.content != next.content {
		s.updateChildren(next.id, old.children, nil)
		s.patch.op("setHTML", next.id).text(next.content).end()
		s.updateChildren(next.id, nil, next.children)
	} else {
		s.updateChildren(next.id, old.children, next.children)
	}
	// After the children: a <select> takes its value only once it has options.
	for _, p := range next.props {
		unchanged := func(was vugu.VGProperty) bool { return was.Key == p.Key && bytes.Equal(was.JSONVal, p.JSONVal) }
		if !slices.ContainsFunc(old.props, unchanged) {
			s.patch.op("setProperty", next.id).text(p.Key).json(p.JSONVal).end()
		}
	}
	for _, h := range next.handlers {
		s.listening[next.id] = next
		if old.handler(h.EventType) == nil {
			s.patch.op("listen", next.id).text(h.EventType).end()
		}
	}
}

func (s *Screen) updateAttributes(old, next *node) {
	if slices.Equal(old.attrs, next.attrs) {
		return
	}
	for _, a := range old.attrs {
		if _, kept := next.attr(a.Key); !kept {
			s.patch.op("removeAttribute", next.id).text(a.Key).end()
		}
	}
	for _, a := range next.attrs {
		if was, had := old.attr(a.Key); !had || was != a.Val {
			s.patch.op("setAttribute", next.id).text(a.Key).text(a.Val).end()
		}
	}
}

func (s *Screen) updateChildren(parent int, old, next []*node) {
	previous := 0
	align(old, next, func(was, is *node) {
		switch {
		case is == nil:
			s.patch.op("remove", was.id).end()
			return
		case was == nil:
			s.create(is)
			s.patch.op("insert", is.id).number(parent).number(previous).end()
		default:
			s.update(was, is)
		}
		previous = is.id
	})
}
