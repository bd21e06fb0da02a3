package render

import (
	"slices"

	"github.com/vugu/vugu"
)

// Island, embedded in a component, promises that typing in it changes nothing outside it. A key then rebuilds that
// component alone. Every other event, and whatever a key sets off in the background, still rebuilds the page.
type Island struct{}

func (Island) isIsland() {}

// island has a builder of its own, since a builder forgets the components that a pass does not reach.
type island struct {
	*builder
	component vugu.Builder
	// root is its element in the tree, a child of parent.
	parent, root *node
}

func (b *builder) addIsland(parent *node, component vugu.Builder) {
	state := b.mounted[component]
	if state == nil {
		state = &mounted{island: &island{builder: newBuilder(b.wire), component: component}}
		state.island.within = state.island
		b.mounted[component] = state
	}
	state.pass = b.pass
	i := state.island
	i.parent, i.root = parent, i.build(component).children[0]
	parent.children = append(parent.children, i.root)
}

// Confined reports whether an event can change only an island, so that RenderTyped will do for it.
func (s *Screen) Confined(e Event) bool {
	target := s.listening[e.Node]
	return e.Type == "input" && target != nil && target.island != nil
}

// RenderTyped is Render for when nothing but confined events has happened since the last of either.
func (s *Screen) RenderTyped(root vugu.Builder) string {
	if len(s.typedIn) != 1 {
		return s.Render(root)
	}
	i := s.typedIn[0]
	next := i.build(i.component).children[0]
	if likeness(i.root, next) == unrelated {
		return s.Render(root) // only the parent can replace an element
	}
	s.update(i.root, next)
	i.parent.children[slices.Index(i.parent.children, i.root)] = next
	i.root, s.typedIn = next, nil
	return s.patch.take()
}
