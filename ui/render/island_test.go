package render

import (
	"slices"
	"testing"

	"github.com/vugu/vugu"
)

// echo shows what is typed in it, beside a child that is there while it is not blank.
type echo struct {
	Island
	typed string
	child *lifecycle
}

func (e *echo) Build(in *vugu.BuildIn) *vugu.BuildOut {
	w := NewWriter(in)
	w.Attribute("<form\x00data-key", map[bool]string{true: "long"}[len(e.typed) > 3])
	w.On("(\x00<input\x00input", func(event vugu.DOMEvent) { e.typed = event.PropString("target", "value") })
	w.Content("<p\x00", e.typed)
	if e.typed != "" {
		e.child = w.Component("", 1, nil, (*lifecycle)(nil)).(*lifecycle)
	}
	return w.Finish(")\x00")
}

func TestAKeyRebuildsItsIslandAloneAndLeavesTheSameDocument(t *testing.T) {
	form, neighbour := &echo{}, &lifecycle{}
	page := view(tag("main", nil, &vugu.VGNode{Component: neighbour}, &vugu.VGNode{Component: form}))
	screen, patched := NewScreen(nil), document{0: {}}
	patched.apply(t, screen.Render(page))
	press := func(value string) {
		t.Helper()
		event := Event{Node: screen.shown.children[0].children[1].children[0].id, Type: "input", Value: value}
		if screen.Dispatch(event); !screen.Confined(event) {
			t.Fatal("the key is not confined")
		}
		patched.apply(t, screen.RenderTyped(page))
		fresh := document{0: {}}
		fresh.apply(t, NewScreen(nil).Render(view(tag("main", nil, tag("p", nil), &vugu.VGNode{Component: &echo{typed: value}}))))
		if got, want := patched[0].String(), fresh[0].String(); got != want {
			t.Fatalf("after %q:\n got %s\nwant %s", value, got, want)
		}
	}

	press("1")
	press("12")
	if want := []string{"init", "compute"}; !slices.Equal(neighbour.events, want) {
		t.Errorf("outside the island: %v, want %v", neighbour.events, want)
	}
	if patch := screen.Render(page); patch != "" {
		t.Errorf("the whole page had more to change: %s", patch)
	}
	press("1234") // gives the island another root
	screen.Render(view(text("gone")))
	if want := []string{"init", "compute", "compute", "compute", "compute", "compute", "destroy"}; !slices.Equal(form.child.events, want) {
		t.Errorf("inside the island: %v, want %v", form.child.events, want)
	}
}
