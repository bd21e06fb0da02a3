package render

import (
	"reflect"
	"strings"

	"github.com/vugu/vugu"
)

// node is an element or, when tag is empty, a run of text. Components and templates are already expanded.
type node struct {
	id       int
	tag      string
	svg      bool
	content  string       // the text of a text node, or an element's escaped inner HTML
	owner    vugu.Builder // set on the root element of a component
	attrs    []vugu.VGAttribute
	props    []vugu.VGProperty
	handlers []vugu.DOMEventHandlerSpec
	children []*node
	island   *island // the innermost that holds the element, if any
}

func (n *node) attr(key string) (string, bool) {
	for _, a := range n.attrs {
		if a.Key == key {
			return a.Val, true
		}
	}
	return "", false
}

// mounted is what the builder remembers about a component between passes.
type mounted struct {
	position uint64
	pass     int
	island   *island // whose builder runs the component
}

// builder expands a component tree and runs the Init, Compute and Destroy methods of its components.
type builder struct {
	env     *vugu.BuildEnv
	mounted map[vugu.Builder]*mounted
	pass    int
	created uint64
	wire    func(vugu.Builder)
	within  *island // nil for the builder of the whole page
}

var slotType = reflect.TypeOf(vugu.NewBuilderFunc(nil))

func newBuilder(wire func(vugu.Builder)) *builder {
	env, _ := vugu.NewBuildEnv() // never fails
	env.SetWireFunc(wire)
	return &builder{env: env, mounted: map[vugu.Builder]*mounted{}, wire: wire}
}

// build returns a container whose children are the output of root.
//
// The walk runs inside one vugu builder so that vugu's component cache turns over, but it gives each
// component a position of its own. vugu numbers them by order, which would discard the state of every
// later component whenever an earlier one appears.
func (b *builder) build(root vugu.Builder) *node {
	b.pass++
	container := &node{tag: "div"}
	b.env.RunBuild(vugu.NewBuilderFunc(func(*vugu.BuildIn) *vugu.BuildOut {
		b.env.WireComponent(root)
		b.addComponent(container, root, 0)
		return &vugu.BuildOut{}
	}))
	b.destroyUnreached()
	return container
}

func (b *builder) destroyUnreached() {
	for component, state := range b.mounted {
		if state.pass == b.pass {
			continue
		}
		delete(b.mounted, component)
		if state.island != nil {
			state.island.pass++
			state.island.destroyUnreached()
		} else if c, ok := component.(interface{ Destroy() }); ok {
			c.Destroy()
		}
	}
}

func (b *builder) addComponent(parent *node, component vugu.Builder, position uint64) {
	if _, apart := component.(interface{ isIsland() }); apart && (b.within == nil || b.within.component != component) {
		b.addIsland(parent, component)
		return
	}
	kind := reflect.TypeOf(component)
	if kind != slotType {
		position = b.mount(component)
	}
	first := len(parent.children)
	out := component.Build(&vugu.BuildIn{BuildEnv: b.env, PositionHashList: []uint64{position}})
	for _, n := range out.Out {
		b.add(parent, n, position)
	}
	if kind != slotType && len(parent.children) > first {
		parent.children[first].owner = component
	}
}

func (b *builder) mount(component vugu.Builder) (position uint64) {
	state := b.mounted[component]
	if state == nil {
		b.created++
		state = &mounted{position: b.created * 0x9E3779B97F4A7C15} // spread over all 64 bits, as vugu XORs it into keys
		b.mounted[component] = state
		if c, ok := component.(interface{ Init() }); ok {
			c.Init()
		}
	}
	state.pass = b.pass
	if c, ok := component.(interface{ Compute() }); ok {
		c.Compute()
	}
	return state.position
}

func (b *builder) add(parent *node, source *vugu.VGNode, position uint64) {
	switch {
	case source.Component != nil:
		b.addComponent(parent, source.Component.(vugu.Builder), position)
	case source.Type == vugu.TextNode:
		addText(parent, source.Data)
	case source.IsTemplate():
		b.addChildren(parent, source, position)
	case source.Type == vugu.ElementNode:
		element := &node{
			tag:      source.Data,
			svg:      parent.svg || source.Data == "svg",
			attrs:    source.Attr,
			props:    source.Prop,
			handlers: source.DOMEventHandlerSpecList,
			island:   b.within,
		}
		parent.children = append(parent.children, element)
		if source.InnerHTML != nil {
			element.content = *source.InnerHTML
		} else {
			b.addChildren(element, source, position)
		}
	}
}

func (b *builder) addChildren(parent *node, source *vugu.VGNode, position uint64) {
	for child := source.FirstChild; child != nil; child = child.NextSibling {
		b.add(parent, child, position)
	}
}

// addText reduces a template's indentation to single spaces, so that a hidden sibling leaves no node behind.
func addText(parent *node, text string) {
	if strings.TrimLeft(text, " \t\n") == "" {
		if last := len(parent.children) - 1; last >= 0 && parent.children[last].tag == "" {
			if before := parent.children[last]; !strings.HasSuffix(before.content, " ") {
				before.content += " "
			}
			return
		}
		text = " "
	}
	parent.children = append(parent.children, &node{content: text})
}
