package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"throne/internal/testkit"
)

func example(name string) string { return "../../wasm/assay/mandate/examples/" + name + ".json" }

// save writes a file in the demo's folder and returns its path.
func (d *assayDemo) save(name string, data []byte) string {
	path := filepath.Join(d.dir, name)
	testkit.Check(d, os.WriteFile(path, data, 0o600))
	return path
}

func TestAWitnessedBoardVerifiesAndAdjudicatesWithoutANode(t *testing.T) {
	d := newAssayDemo(t)
	t.Setenv(deploymentVariable, "")
	board, bare := filepath.Join(d.dir, "board.json"), filepath.Join(d.dir, "bare.json")
	d.expect(0, []string{"sweep", "--witness", "-o", board}, "The witness has")
	d.expect(0, []string{"sweep", "-o", bare})
	d.expect(0, []string{"symbol", "spy"}, "1 token", "SPY-cross-surface")
	adjudicate := func(mandate, board, id string, flags ...string) []string {
		return append([]string{"adjudicate", "--mandate", mandate, "--board", board, "--finding", id}, flags...)
	}
	d.expect(0, adjudicate(example("naive"), bare, "CRWD-share-count"),
		"MATERIAL_MISSTATEMENT (20) against CRWD-share-count, at gate 4", "Shares held MATERIAL_MISSTATEMENT 10 40", "first endpoint only")
	d.chain.Close()

	without := func(wantCode int, args []string, texts ...string) string {
		t.Helper()
		stdout, stderr, code := runCLI(t, append([]string{"assay"}, args...)...)
		for _, want := range texts {
			if code != wantCode || !strings.Contains(strings.Join(strings.Fields(stdout+stderr), " "), want) {
				t.Errorf("%v: exit %d, and it should say %q:\n%s%s", args, code, want, stdout, stderr)
			}
		}
		return stdout
	}
	without(0, []string{"verify", "--offline", board}, "reproduced 39", "no node to confirm its block", "This holds if chain 31337 has the block 0x")
	without(1, []string{"verify", "--offline", bare}, "the board has no witness")
	without(0, adjudicate(example("careful"), board, "SPY-cross-surface"), "BENIGN (80)", "This holds if")
	without(0, adjudicate(example("careful"), board, "LATE-stale-feed"), "Position value BENIGN 87000 87000")
	without(0, adjudicate(example("careful"), bare, "CRWD-share-count"), "WITHHELD (50)", "no witness")
	without(1, adjudicate(example("careful"), board, "CRWD"), `no published finding has the id "CRWD"`)
	without(1, adjudicate(d.save("bad.json", []byte(`{"version":1,"outputs":[{"name":"A","kind":"shares","formula":"tokens"}]}`)), board, "CRWD-share-count"),
		"bad.json: outputs[0].formula uses tokens")

	redirected := testkit.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(testkit.Must(os.ReadFile(example("vague")))(t)))(t)
	var got map[string]any
	testkit.Check(t, json.Unmarshal([]byte(without(0, adjudicate(d.save("utf16.json", redirected), board, "CRWD-share-count", "--json"), "reason")), &got))
	first := got["outputs"].([]any)[0].(map[string]any)
	if summary := fmt.Sprintln(got["verdict"], got["gate"], got["tag"], got["score"], got["provisional"], first["name"], first["got"], first["want"]); summary != "CONTROL_WEAKNESS 3 CONTROL_WEAKNESS 60 false Shares held <nil> 40\n" {
		t.Error(summary)
	}

	// CRWD's multiplier, last in the file as a leaf of its storage trie.
	saved := testkit.Must(os.ReadFile(board))(t)
	saved[bytes.LastIndex(saved, []byte("3782dace9d900000"))] = '4'
	altered := d.save("altered.json", saved)
	without(1, []string{"verify", "--offline", altered}, "incomplete or altered", "1 of 39 findings did not reproduce")
	without(0, adjudicate(example("careful"), altered, "CRWD-share-count"), "WITHHELD (50)", "does not reproduce (mismatch)")

	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"choices":[{"message":{"content":%q}}]}`, `{"outputs":[{"name":"Shares","kind":"shares","inputs":["balance"],"source":"the token balance"}]}`)
	}))
	defer model.Close()
	prose := d.save("about.txt", []byte("Our table shows the token balance as the number of shares held."))
	without(1, []string{"draft", prose, "--model", "stand-in"}, `"endpoint" not set`)
	draft := without(0, []string{"draft", prose, "--endpoint", model.URL, "--model", "stand-in"}, `"draft": true`)
	without(0, adjudicate(d.save("draft.json", []byte(draft)), board, "CRWD-share-count"), "MATERIAL_MISSTATEMENT", "This is provisional")
}
