package render

import (
	"cmp"
	"reflect"
	"strconv"
	"strings"

	"github.com/vugu/vugu"
)

// The steps of a Writer's markup. Each is its first byte and an argument, and ends in StepEnd.
const (
	StepElement   = '<' // adds an element with that tag, or a vg-template without one
	StepAttribute = '@' // "name=value" on the last element
	StepHTML      = '=' // its static content
	StepText      = '_' // adds text
	StepEnter     = '(' // what follows goes inside the last element
	StepLeave     = ')'
	StepEnd       = "\x00"
)

// Writer builds a component's nodes for its generated Build method; nothing else should use it.
//
// vugugen spells out every node as Go code, which would be a fifth of the download. The build rewrites that
// code so that the fixed markup between two dynamic parts is one string. Each method first adds such a string.
// What follows its last StepEnd is the name of the attribute, property or event that the method sets.
type Writer struct {
	env          *vugu.BuildEnv
	position     uint64
	parent, last *vugu.VGNode
	spaced       bool // white space has come since the last node
}

// NewWriter starts the output of one Build.
func NewWriter(in *vugu.BuildIn) *Writer {
	return &Writer{env: in.BuildEnv, position: in.CurrentPositionHash(), parent: &vugu.VGNode{Type: vugu.ElementNode}}
}

// Markup adds fixed markup, and returns the name that follows it.
func (w *Writer) Markup(markup string) (name string) {
	for {
		end := strings.IndexByte(markup, StepEnd[0])
		if end < 0 {
			return markup
		}
		step := markup[:end]
		markup = markup[end+1:]
		switch argument := step[1:]; step[0] {
		case StepElement:
			w.add(&vugu.VGNode{Type: vugu.ElementNode, Data: argument})
		case StepAttribute:
			key, value, _ := strings.Cut(argument, "=")
			w.setAttribute(key, value)
		case StepHTML:
			html := argument
			w.last.InnerHTML = &html
		case StepText:
			if w.spaced = w.spaced || argument == " "; argument != " " {
				w.add(&vugu.VGNode{Type: vugu.TextNode, Data: argument})
			}
		case StepEnter:
			w.parent = w.last
		case StepLeave:
			w.addSpace(w.parent)
			w.parent = w.parent.Parent
		}
	}
}

func (w *Writer) add(n *vugu.VGNode) {
	w.addSpace(n)
	w.parent.AppendChild(n)
	w.last = n
}

// addSpace adds the white space that came before next, unless it borders on a block, where it would not show.
// That is most of a template's indentation, and a third of all nodes.
func (w *Writer) addSpace(next *vugu.VGNode) {
	if w.spaced && !isBlock(next) && !isBlock(cmp.Or(w.parent.LastChild, w.parent)) {
		w.parent.AppendChild(&vugu.VGNode{Type: vugu.TextNode, Data: " "})
	}
	w.spaced = false
}

func isBlock(n *vugu.VGNode) bool {
	switch n.Data {
	case "div", "p", "section", "dl", "dt", "dd", "ul", "ol", "li", "h1", "h2", "h3", "form", "details", "summary", "table", "tr", "td", "th":
		return n.Type == vugu.ElementNode
	}
	return false
}

func (w *Writer) setAttribute(key, value string) {
	if w.last.Attr == nil {
		w.last.Attr = make([]vugu.VGAttribute, 0, 3) // enough for most elements
	}
	w.last.Attr = append(w.last.Attr, vugu.VGAttribute{Key: key, Val: value})
}

// Attribute sets a :name attribute.
func (w *Writer) Attribute(markup, value string) { w.setAttribute(w.Markup(markup), value) }

// Flag sets a boolean attribute, such as :disabled.
func (w *Writer) Flag(markup string, on bool) {
	if name := w.Markup(markup); on {
		w.setAttribute(name, name)
	}
}

// Content sets vg-content.
func (w *Writer) Content(markup, text string) {
	if w.Markup(markup); text != "" {
		w.last.AppendChild(&vugu.VGNode{Type: vugu.TextNode, Data: text})
	}
}

// Value sets the .value property.
func (w *Writer) Value(markup, value string) { w.setProperty(markup, appendJSON(nil, value)) }

// Checked sets a boolean property, such as .checked.
func (w *Writer) Checked(markup string, on bool) { w.setProperty(markup, strconv.AppendBool(nil, on)) }

func (w *Writer) setProperty(markup string, json []byte) {
	name := w.Markup(markup)
	w.last.Prop = append(w.last.Prop, vugu.VGProperty{Key: name, JSONVal: json})
}

// On sets an @event handler.
func (w *Writer) On(markup string, handler func(vugu.DOMEvent)) {
	name := w.Markup(markup)
	w.last.DOMEventHandlerSpecList = append(w.last.DOMEventHandlerSpecList, vugu.DOMEventHandlerSpec{EventType: name, Func: handler})
}

// Component adds the instance that this place in the template had before, or else a new one. kind is a nil pointer of its type.
func (w *Writer) Component(markup string, place uint64, iteration any, kind vugu.Builder) vugu.Builder {
	key := vugu.MakeCompKey(w.position^place, iteration)
	component := w.env.CachedComponent(key)
	if reflect.TypeOf(component) != reflect.TypeOf(kind) {
		component = reflect.New(reflect.TypeOf(kind).Elem()).Interface().(vugu.Builder)
	}
	w.env.UseComponent(key, component)
	w.Mount(markup, component)
	return component
}

// Mount adds the component of a vg-comp, unless that is nil.
func (w *Writer) Mount(markup string, component vugu.Builder) {
	if w.Markup(markup); component != nil {
		w.env.WireComponent(component)
		w.add(&vugu.VGNode{Component: component})
	}
}

// Slot returns the content of a component's tag.
func (w *Writer) Slot(write func(*Writer)) vugu.Builder {
	return vugu.NewBuilderFunc(func(in *vugu.BuildIn) *vugu.BuildOut {
		inner := NewWriter(in)
		// Apart from the places of every component: theirs are small multiples of one number, so the factor must be large.
		inner.position += 0xD6E8FEB86659FD93 * w.position
		write(inner)
		return inner.Finish("")
	})
}

// Finish returns the output.
func (w *Writer) Finish(markup string) *vugu.BuildOut {
	w.Markup(markup)
	w.addSpace(w.parent)
	return &vugu.BuildOut{Out: []*vugu.VGNode{w.parent}}
}
