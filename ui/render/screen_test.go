package render

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/vugu/vugu"
)

// document is a stand-in for public/dom.js; the browser tests exercise the real one.
type document map[int]*element

type element struct {
	tag, content string
	attrs        map[string]string
	parent       *element
	children     []*element
}

func (d document) apply(t *testing.T, patch string) {
	t.Helper()
	var operations [][]any
	if err := json.Unmarshal([]byte(patch), &operations); patch != "" && err != nil {
		t.Fatalf("%v in %s", err, patch)
	}
	for _, op := range operations {
		id := int(op[1].(float64))
		e := d[id]
		switch op[0] {
		case "create", "createSVG":
			d[id] = &element{tag: op[2].(string), attrs: map[string]string{}}
		case "createText":
			d[id] = &element{}
		case "insert":
			e.parent = d[int(op[2].(float64))]
			at := 0
			if previous := int(op[3].(float64)); previous != 0 {
				at = slices.Index(e.parent.children, d[previous]) + 1
			}
			e.parent.children = slices.Insert(e.parent.children, at, e)
		case "remove":
			at := slices.Index(e.parent.children, e)
			e.parent.children = slices.Delete(e.parent.children, at, at+1)
		case "setText", "setHTML":
			e.content, e.children = op[2].(string), nil
		case "setAttribute":
			e.attrs[op[2].(string)] = op[3].(string)
		case "removeAttribute":
			delete(e.attrs, op[2].(string))
		}
	}
}

func (e *element) String() string {
	return fmt.Sprintf("<%s %v %q %v>", e.tag, e.attrs, e.content, e.children)
}

func tag(name string, attrs map[string]string, children ...*vugu.VGNode) *vugu.VGNode {
	n := &vugu.VGNode{Type: vugu.ElementNode, Data: name}
	for _, key := range slices.Sorted(maps.Keys(attrs)) {
		n.AddAttrInterface(key, attrs[key])
	}
	for _, child := range children {
		n.AppendChild(child)
	}
	return n
}

func text(s string) *vugu.VGNode { return &vugu.VGNode{Type: vugu.TextNode, Data: s} }

func view(n *vugu.VGNode) vugu.Builder {
	return vugu.NewBuilderFunc(func(*vugu.BuildIn) *vugu.BuildOut { return &vugu.BuildOut{Out: []*vugu.VGNode{n}} })
}

func randomTree(r *rand.Rand, depth int) *vugu.VGNode {
	pick := func(options ...string) string { return options[r.IntN(len(options))] }
	if r.IntN(4) == 0 {
		return text(pick(" ", "\n  ", "a", "é👑\"\\\n"))
	}
	n := tag(pick("p", "b", ""), map[string]string{pick("class", "id", "title"): pick("x", "y")})
	if n.Data != "" && r.IntN(4) == 0 {
		n.SetInnerHTML(pick("", "<i>"))
	}
	for range r.IntN(1 + depth*depth*depth) { // wide enough at the top to pass maxAlignment
		n.AppendChild(randomTree(r, min(depth-1, 1)))
	}
	return n
}

func TestPatchesGiveTheSameDocumentAsAFreshRender(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	screen, patched := NewScreen(nil), document{0: {}}
	for round := range 400 {
		root := view(tag("main", nil, randomTree(r, 1+round/80), randomTree(r, 2)))
		fresh := document{0: {}}
		fresh.apply(t, NewScreen(nil).Render(root))
		patched.apply(t, screen.Render(root))
		if got, want := patched[0].String(), fresh[0].String(); got != want {
			t.Fatalf("round %d:\n got %s\nwant %s", round, got, want)
		}
		if again := screen.Render(root); again != "" {
			t.Fatalf("round %d: an unchanged view gave the patch %s", round, again)
		}
	}
}

func TestAnInputSurvivesItsSiblingsComingAndGoing(t *testing.T) {
	note := func() *vugu.VGNode { return tag("p", nil, text("note")) }
	field := func() *vugu.VGNode { return tag("div", map[string]string{"class": "field"}, tag("input", nil)) }
	screen := NewScreen(nil)
	screen.Render(view(tag("form", nil, text(" "), field(), note())))
	for _, form := range []*vugu.VGNode{
		tag("form", nil, note(), text(" "), tag("div", nil), field(), note()),
		tag("form", nil, field()),
	} {
		if patch := screen.Render(view(form)); strings.Contains(patch, `"input"`) {
			t.Errorf("the input was made again: %s", patch)
		}
	}
}

func TestEventsReachTheLatestHandlerAndStopWithIt(t *testing.T) {
	var calls []string
	input := func(name string) vugu.Builder {
		n := tag("input", nil)
		n.DOMEventHandlerSpecList = []vugu.DOMEventHandlerSpec{{EventType: "input", Func: func(e vugu.DOMEvent) {
			calls = append(calls, name+"="+e.PropString("target", "value"))
			e.PreventDefault()
		}}}
		return view(n)
	}
	screen, event := NewScreen(nil), Event{Node: 1, Type: "input", Value: "5"}
	screen.Render(input("first"))
	screen.Render(input("second"))
	if !screen.Dispatch(event) {
		t.Error("PreventDefault was not reported")
	}
	screen.Render(view(tag("p", nil)))
	screen.Dispatch(event)
	if !slices.Equal(calls, []string{"second=5"}) {
		t.Errorf("calls = %v", calls)
	}
}

type lifecycle struct{ events []string }

func (l *lifecycle) Init()    { l.events = append(l.events, "init") }
func (l *lifecycle) Compute() { l.events = append(l.events, "compute") }
func (l *lifecycle) Destroy() { l.events = append(l.events, "destroy") }
func (l *lifecycle) Build(*vugu.BuildIn) *vugu.BuildOut {
	return &vugu.BuildOut{Out: []*vugu.VGNode{tag("p", nil)}}
}

func TestLifecycle(t *testing.T) {
	screen, component := NewScreen(nil), &lifecycle{}
	screen.Render(component)
	screen.Render(component)
	screen.Render(view(text("gone")))
	if want := []string{"init", "compute", "compute", "destroy"}; !slices.Equal(component.events, want) {
		t.Errorf("events = %v, want %v", component.events, want)
	}
}

func TestHTMLKeepsTextAsText(t *testing.T) {
	content := tag("b", nil)
	content.SetInnerHTML("<img>")
	got := HTML(view(tag("p", map[string]string{"title": `"><`}, text("<i>"), content, tag("br", nil))), nil)
	if want := `<p title="&#34;&gt;&lt;">&lt;i&gt;<b>&lt;img&gt;</b><br></p>`; got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}
