package pagetest

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/vugu/html"
	"github.com/vugu/html/atom"
)

// A document stands in for the browser's: it applies patches as public/dom.js does. It has no styles and no layout.
type document struct {
	root  *html.Node
	nodes map[int]*html.Node
	ids   map[*html.Node]int
	// values holds what was typed into a control or written to it.
	values map[*html.Node]string
}

func newDocument() *document {
	root := &html.Node{Type: html.ElementNode, Data: "div"}
	return &document{root: root, nodes: map[int]*html.Node{0: root}, ids: map[*html.Node]int{}, values: map[*html.Node]string{}}
}

func (d *document) apply(patch string) error {
	var operations [][4]any
	if err := json.Unmarshal([]byte(patch), &operations); err != nil {
		return err
	}
	for _, operation := range operations {
		if err := d.perform(operation[0].(string), int(operation[1].(float64)), operation[2], operation[3]); err != nil {
			return err
		}
	}
	return nil
}

func (d *document) perform(name string, id int, a, b any) error {
	n := d.nodes[id]
	switch name {
	case "create", "createSVG":
		d.remember(id, &html.Node{Type: html.ElementNode, Data: a.(string)})
	case "createText":
		d.remember(id, &html.Node{Type: html.TextNode})
	case "insert":
		parent := d.nodes[int(a.(float64))]
		before := parent.FirstChild
		if previous := int(b.(float64)); previous != 0 {
			before = d.nodes[previous].NextSibling
		}
		parent.InsertBefore(n, before)
	case "remove":
		n.Parent.RemoveChild(n)
	case "setText":
		n.Data = a.(string)
	case "setHTML":
		return setHTML(n, a.(string))
	case "setAttribute":
		setAttribute(n, a.(string), b.(string))
	case "removeAttribute":
		removeAttribute(n, a.(string))
	case "setProperty":
		d.values[n] = fmt.Sprint(b)
	case "listen": // every event is offered to the screen, which knows who listens
	default:
		return fmt.Errorf("the stand-in for the document does not know the operation %q", name)
	}
	return nil
}

func (d *document) remember(id int, n *html.Node) { d.nodes[id], d.ids[n] = n, id }

func setHTML(n *html.Node, markup string) error {
	for n.FirstChild != nil {
		n.RemoveChild(n.FirstChild)
	}
	children, err := html.ParseFragment(strings.NewReader(markup), &html.Node{Type: html.ElementNode, Data: n.Data, DataAtom: atom.Lookup([]byte(n.Data))})
	for _, child := range children {
		n.AppendChild(child)
	}
	return err
}

func attribute(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

func has(n *html.Node, key string) bool {
	return slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key })
}

func setAttribute(n *html.Node, key, value string) {
	removeAttribute(n, key)
	n.Attr = append(n.Attr, html.Attribute{Key: key, Val: value})
}

func removeAttribute(n *html.Node, key string) {
	n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key })
}

// visible lists n and what is below it, apart from what is hidden or folded away.
func visible(n *html.Node) []*html.Node {
	if n == nil || has(n, "hidden") {
		return nil
	}
	all := []*html.Node{n}
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if !is(n, "details") || has(n, "open") || is(child, "summary") {
			all = append(all, visible(child)...)
		}
	}
	return all
}

func is(n *html.Node, tags ...string) bool {
	return n.Type == html.ElementNode && slices.Contains(tags, n.Data)
}

func find(within *html.Node, matches func(*html.Node) bool) *html.Node {
	for _, n := range visible(within) {
		if matches(n) {
			return n
		}
	}
	return nil
}

func closest(n *html.Node, tag string) *html.Node {
	for n != nil && !is(n, tag) {
		n = n.Parent
	}
	return n
}

// words is the visible text, with single spaces.
func words(within *html.Node) string {
	var text strings.Builder
	for _, n := range visible(within) {
		if n.Type == html.TextNode {
			text.WriteString(n.Data)
		} else if !is(n, "a", "bdi", "span", "strong") || strings.Contains(attribute(n, "class"), "badge") {
			text.WriteByte(' ')
		}
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

// reachable is what a visitor can act on: an open dialog shuts out the rest.
func (d *document) reachable() *html.Node {
	if dialog := find(d.root, func(n *html.Node) bool { return is(n, "dialog") }); dialog != nil {
		return dialog
	}
	return d.root
}

// button finds the control whose words are, or else start with, label.
func (d *document) button(label string) *html.Node {
	for _, matches := range []func(words, label string) bool{strings.EqualFold, strings.HasPrefix} {
		if n := find(d.reachable(), func(n *html.Node) bool {
			return is(n, "button", "a", "summary") && (matches(words(n), label) || attribute(n, "id") == label || attribute(n, "aria-label") == label)
		}); n != nil {
			return n
		}
	}
	return nil
}

// field finds the control whose label starts with those words.
func (d *document) field(label string) *html.Node {
	name := find(d.reachable(), func(n *html.Node) bool { return is(n, "label") && strings.HasPrefix(words(n), label) })
	if name == nil {
		return nil
	}
	return find(d.root, func(n *html.Node) bool {
		return is(n, "input", "textarea") && (n.Parent == name || has(name, "for") && attribute(n, "id") == attribute(name, "for"))
	})
}

func (d *document) value(field *html.Node) string {
	value, set := d.values[field]
	if !set && field.FirstChild != nil {
		return field.FirstChild.Data // what a text area starts with
	}
	return value
}
