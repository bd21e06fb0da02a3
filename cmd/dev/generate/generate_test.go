package main

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"throne/cmd/dev/toolchain"
	"throne/internal/testkit"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func builtVugugen(t *testing.T) string {
	return testkit.Must(findVugugen(t.Context(), testkit.Must(toolchain.Root())(t)))(t)
}

// generateIn returns the code for a copy of the templates in a folder.
func generateIn(t *testing.T, vugugen, from string) (string, error) {
	dir := filepath.Join(t.TempDir(), filepath.Base(from))
	testkit.Check(t, os.CopyFS(dir, os.DirFS(from)))
	err := generatePackage(t.Context(), vugugen, dir)
	code, _ := os.ReadFile(filepath.Join(dir, componentsFile))
	return string(code), err
}

func TestGoldenFiles(t *testing.T) {
	vugugen := builtVugugen(t)
	for _, name := range []string{"markup", "components"} {
		got, golden := testkit.Must(generateIn(t, vugugen, "testdata/"+name))(t), "testdata/"+name+"/want.golden"
		if *update {
			testkit.Check(t, os.WriteFile(golden, []byte(got), 0o644))
		}
		if got != string(testkit.Must(os.ReadFile(golden))(t)) {
			t.Errorf("%s differs; if this is meant, run the test with -update:\n%s", golden, got)
		}
	}
}

func TestAnElseIsKept(t *testing.T) {
	const source = `package p

import "github.com/vugu/vugu"

func (c *Page) Build(vgin *vugu.BuildIn) (vgout *vugu.BuildOut) {
	if c.A {
		vgn = &vugu.VGNode{Type: vugu.VGNodeType(1), Data: "a"}
	} else if c.B {
		vgn = &vugu.VGNode{Type: vugu.VGNodeType(1), Data: "b"}
	} else {
		vgn = &vugu.VGNode{Type: vugu.VGNodeType(1), Data: "c"}
	}
	return vgout
}`
	const want = `if c.A { vg.Markup("_a\x00") } else if c.B { vg.Markup("_b\x00") } else { vg.Markup("_c\x00") }`
	if got := testkit.Must(compact([]byte(source)))(t); !strings.Contains(strings.Join(strings.Fields(string(got)), " "), want) {
		t.Errorf("got %s", got)
	}
}

func TestWhatWouldBeLostIsRefused(t *testing.T) {
	vugugen := builtVugugen(t)
	for template, want := range map[string]string{
		`<div><p vg-if="c.A">a</p><p vg-else>b</p></div>`:                       "page.vugu: <p>: vg-else would be ignored",
		`<div><p vg-else-if="c.A">b</p></div>`:                                  "vg-else-if would be ignored",
		`<div vg-if="c.A"></div>`:                                               "vg-if would be ignored",
		`<div><p vg-key="c.A"></p></div>`:                                       "vg-key would be ignored",
		`<div><vg-comp vg-for="c.All" expr="value"></vg-comp></div>`:            "vg-for would be ignored",
		`<div><vg-template class="a">a</vg-template></div>`:                     "class would be ignored",
		`<div><p:Card vg-content="c.A"></p:Card></div>`:                         "vg-content would be ignored",
		`<div><p:Card><vg-slot name="A" vg-if="c.A">a</vg-slot></p:Card></div>`: "vg-if would be ignored",
		`<div><a @click.prevent="c.f()">a</a></div>`:                            "@click.prevent would be ignored",
		`<div><p vg-content="c.A">and more</p></div>`:                           "both vg-content and children",
		"<div><pre>a\n  b</pre></div>":                                          "white space",
		`<div><p vg-content='vugu.HTML("a" + c.A)'></p></div>`:                  "no support for",
		`<div :="c.Attributes"></div>`:                                          "no support for",
		`<div><p vg-js-create="c.f(value)"></p></div>`:                          "vg-js-create would be ignored",
		`<div></div><style>p { color: red }</style>`:                            "no support for",
	} {
		dir := filepath.Join(t.TempDir(), "p")
		testkit.Check(t, os.Mkdir(dir, 0o755))
		testkit.Check(t, os.WriteFile(filepath.Join(dir, "page.vugu"), []byte(template), 0o644))
		if code, err := generateIn(t, vugugen, dir); err == nil || !strings.Contains(err.Error(), want) || code != "" {
			t.Errorf("%s: got %v, want %q and no code", template, err, want)
		}
	}
}
