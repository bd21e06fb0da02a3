package render

import (
	"strings"
	"testing"

	"github.com/vugu/vugu"
)

// written is a component whose template is a function.
type written struct{ write func(*Writer) }

func (v *written) Build(in *vugu.BuildIn) *vugu.BuildOut {
	w := NewWriter(in)
	w.Markup("<div\x00(\x00")
	if v.write != nil {
		v.write(w)
	}
	return w.Finish(")\x00")
}

func child(w *Writer, place uint64, key any) *written {
	return w.Component("", place, key, (*written)(nil)).(*written)
}

func TestAComponentInASlotSharesItsPlaceWithNoOther(t *testing.T) {
	instances := map[*written]bool{}
	var nest func(depth int) func(*Writer)
	nest = func(depth int) func(*Writer) {
		return func(w *Writer) {
			c := child(w, 1, nil)
			if instances[c] = true; depth > 1 {
				c.write = nest(depth - 1)
			}
		}
	}
	const depth = 100
	root := &written{func(w *Writer) {
		slot := w.Slot(nest(1))
		child(w, 1, nil).write = func(w *Writer) { w.Mount("", slot) }
		child(w, 2, nil).write = nest(depth)
	}}
	screen := NewScreen(nil)
	for range 3 {
		screen.Render(root)
	}
	if len(instances) != depth+1 {
		t.Errorf("%d places had %d components", depth+1, len(instances))
	}
}

func TestAnElementStaysWithItsComponent(t *testing.T) {
	keys := []string{"old"}
	root := &written{func(w *Writer) {
		for _, key := range keys {
			child(w, 1, key).write = func(w *Writer) { w.Markup("_" + key + "\x00") }
		}
	}}
	screen := NewScreen(nil)
	screen.Render(root)
	keys = []string{"new", "old"}
	if patch := screen.Render(root); strings.Contains(patch, `"old"`) {
		t.Errorf("the old row was written again: %s", patch)
	}
}
