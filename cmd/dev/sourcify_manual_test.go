package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"throne/internal/testkit"
)

// The manual's command is run against a stand-in for Sourcify, whose jobs end at the second time of asking.
func TestTheManualWaitsForSourcifysVerdict(t *testing.T) {
	const api, accepted = "https://sourcify.dev/server/v2", `{"verificationId":"job-1"}`
	manual := testkit.Must(os.ReadFile("../../docs/deploy.md"))(t)
	command := regexp.MustCompile("(?s)## 4. Verify the source.*?```sh\n(.*?)```").FindSubmatch(manual)
	if command == nil || strings.Count(string(command[1]), "://") != 1 || !strings.Contains(string(command[1]), api) {
		t.Fatalf("the manual must have a command whose only URL is %s", api)
	}
	root := t.TempDir()
	records := filepath.Join(root, "contracts/broadcast/4663/sourcify")
	testkit.Check(t, os.MkdirAll(records, 0o700))
	testkit.Check(t, os.WriteFile(filepath.Join(records, "throne.txt"), []byte("Lens 0x01\n"), 0o600))
	testkit.Check(t, os.WriteFile(filepath.Join(records, "Lens.request.json"), []byte("{}"), 0o600))

	for _, c := range []struct{ posted, ended, want string }{
		{accepted, `{"isJobCompleted":true,"contract":{"match":"exact_match"}}`, "Verified"},
		{accepted, `{"isJobCompleted":true,"contract":{"match":"match"}}`, `"match":"match"`},
		{accepted, `{"isJobCompleted":true,"contract":{"match":null},"error":{"customCode":"no_match"}}`, "no_match"},
		{`{"customCode":"already_verified"}`, "", "Verified"},
		{`{"customCode":"unsupported_chain"}`, "", "unsupported_chain"},
	} {
		var asked atomic.Int32
		routes := http.NewServeMux()
		routes.HandleFunc("POST /verify/4663/0x01", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, c.posted) })
		routes.HandleFunc("GET /verify/job-1", func(w http.ResponseWriter, _ *http.Request) {
			if asked.Add(1) == 1 {
				fmt.Fprint(w, `{"isJobCompleted": false}`)
			} else {
				fmt.Fprint(w, c.ended)
			}
		})
		standIn := httptest.NewServer(routes)
		shell := exec.CommandContext(t.Context(), "bash", "-c", "sleep() { :; }\n"+strings.Replace(string(command[1]), api, standIn.URL, 1))
		shell.Dir, shell.Env = root, []string{"PATH=" + os.Getenv("PATH")} // and no proxy
		output, err := shell.CombinedOutput()
		standIn.Close()
		if !strings.Contains(string(output), c.want) || (err == nil) != (c.want == "Verified") {
			t.Errorf("after %s and %s: %v, %s", c.posted, c.ended, err, output)
		}
	}
}
