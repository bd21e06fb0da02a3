package promise

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"throne/cmd/dev/toolchain"
	"throne/internal/testkit"
)

func released(t *testing.T) surface {
	return testkit.Must(readRecord(filepath.Join(testkit.Must(toolchain.Root())(t), recordFolder)))(t)
}

func expectBreach(t *testing.T, broken []string, want string) {
	t.Helper()
	if !slices.ContainsFunc(broken, func(breach string) bool { return strings.Contains(breach, want) }) {
		t.Errorf("want %q among\n%s", want, strings.Join(broken, "\n"))
	}
}

// The sources are changed through Go's overlay, and then surveyed as the step does it.
func TestRenamingOneNameOfEachKindFails(t *testing.T) {
	renames := []struct{ file, old, new, breach string }{
		{"cmd/throne/atomicfile/atomicfile.go", "func Write(", "func Put(", "Go (native): ./cmd/throne/atomicfile.Write: removed"},
		{"wasm/browser/storage.go", ") Delete(", ") Drop(", "Go (wasm): ./wasm/browser.Storage.Delete: removed"},
		{"cmd/throne/mcp.go", `Bool("http"`, `Bool("web"`, "flags.txt: gone or changed: throne mcp --http"},
		{"cmd/throne/assay_verify.go", `json:"verified"`, `json:"sound"`, "json-keys.txt: gone or changed: throne assay verify: .verified bool"},
		{"cmd/throne/previewio/report.go", `json:"toFlip"`, `json:"flip"`, "json-keys.txt: gone or changed: cmd/throne/previewio.Report: .toFlip"},
		{"cmd/throne/mcpserver/throne.go", `"throne_status"`, `"throne_state"`, "mcp-tools.txt: gone or changed: throne_status"},
		{"ui/shell/routes_main.go", `routes["a"]`, `routes["wallet"]`, "routes.txt: gone or changed: #/a"},
	}
	root, dir, replaced := testkit.Must(toolchain.Root())(t), t.TempDir(), map[string]string{}
	for _, r := range renames {
		original, changed := filepath.Join(root, r.file), filepath.Join(dir, filepath.Base(r.file))
		source := testkit.Must(os.ReadFile(original))(t)
		if !bytes.Contains(source, []byte(r.old)) {
			t.Fatalf("%s no longer has %s: name its new place in this test", r.file, r.old)
		}
		testkit.Check(t, os.WriteFile(changed, bytes.ReplaceAll(source, []byte(r.old), []byte(r.new)), 0o600))
		replaced[original] = changed
	}
	overlay := filepath.Join(dir, "overlay.json")
	testkit.Check(t, os.WriteFile(overlay, testkit.Must(json.Marshal(map[string]any{"Replace": replaced}))(t), 0o600))
	t.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" -overlay="+overlay)

	broken := breaches(released(t), testkit.Must(survey(t.Context(), root, "promise-test"))(t))
	for _, r := range renames {
		expectBreach(t, broken, r.breach)
	}
}

func TestAChangedABIFails(t *testing.T) {
	const contract = "ThroneRegistry"
	abi := string(testkit.Must(toolchain.LoadArtifact(t.Context(), contract))(t).ABI)
	before := newSurface()
	before.lists[abiList] = slices.DeleteFunc(released(t).lists[abiList], func(line string) bool { return !strings.HasPrefix(line, contract) })
	for _, change := range []struct{ old, new, breach string }{
		{`"name":"finalize"`, `"name":"finish"`, contract + ": function finalize("},
		{`"indexed":true`, `"indexed":false`, contract + ": event "},
		{`"payable"`, `"nonpayable"`, contract + ": function stake("},
	} {
		var compact bytes.Buffer
		testkit.Check(t, json.Compact(&compact, []byte(abi)))
		after := newSurface()
		testkit.Check(t, after.addABI(contract, []byte(strings.ReplaceAll(compact.String(), change.old, change.new))))
		expectBreach(t, breaches(before, after), change.breach)
	}
}

func TestWhatCountsAsAnAddition(t *testing.T) {
	for _, c := range []struct {
		list, before, after string
		passes              bool
	}{
		{flagList, "a --x", "a --x|a --y|b", true},
		{flagList, "a --x", "a --x VALUE", false},
		{keyList, "a: .x", "a: .x.y string", true},
		{keyList, "a: .x", "a: .xy", false},
		{keyList, "a: .x", "a: .x quoted", false},
		{keyList, "a: .x number", "a: .x string", false},
		{toolList, "a|a: requires x", "a|b|b: requires y", true},
		{toolList, "a", "a|a: requires x", false},
	} {
		before, after := newSurface(), newSurface()
		before.lists[c.list], after.lists[c.list] = strings.Split(c.before, "|"), strings.Split(c.after, "|")
		if broken := breaches(before, after); (broken == nil) != c.passes {
			t.Errorf("%+v: %v", c, broken)
		}
	}
}

func TestGoNamesMayBeAdded(t *testing.T) {
	before, after := released(t), released(t)
	before.packages[native] = before.packages[native][1:]
	if broken := breaches(before, after); broken != nil {
		t.Errorf("a new package broke %v", broken)
	}
	expectBreach(t, breaches(after, before), "removed")
}
