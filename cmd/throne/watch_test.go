package main

import (
	"encoding/json"
	"errors"
	"math/big"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
	"throne/wasm/throne/watch"
)

func TestWatchMissesNothingAcrossRestarts(t *testing.T) {
	node, ctx := devchain.DemoForTest(t), t.Context()
	contracts, err := node.Throne(ctx)
	testkit.Check(t, err)
	file := node.Deployment
	file.RPCURLs = []string{rpcdouble.Start(t, node.URL).URL}

	var mu sync.Mutex
	var posted []string
	refuse := false
	hook := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		var event watch.Event
		if refuse || json.NewDecoder(r.Body).Decode(&event) != nil {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		posted = append(posted, event.Kind)
	}))
	defer hook.Close()
	setRefusing := func(on bool) {
		mu.Lock()
		defer mu.Unlock()
		refuse = on
	}

	args := []string{
		"watch", "throne", "--once", "--json", "--webhook", hook.URL + "/secret",
		"--deployment", deploymentPath(t, file), "--state", filepath.Join(t.TempDir(), "state.json"),
	}
	// Each call is a new watcher: only the state file connects them.
	printed := "" // and not yet posted
	expect := func(want string) {
		t.Helper()
		stdout, stderr, code := runCLI(t, args...)
		mu.Lock()
		defer mu.Unlock()
		if got := strings.Join(posted, " "); code != 0 || got != want || strings.Count(printed+stdout, "\n") != len(posted) {
			t.Fatalf("posted %q, want %q; exit %d\n%s%s", got, want, code, stdout, stderr)
		}
		posted, printed = nil, ""
	}
	stake := func(id *big.Int, side uint8, ether string) {
		t.Helper()
		testkit.Must(contracts.Registry.Pay(ctx, devchain.Bob, devchain.Ether(ether), "stake", id, side))(t)
	}

	expect("")
	id, err := contracts.Challenge(ctx, devchain.Alice, "THRONE", devchain.Alice)
	testkit.Check(t, err)
	expect("opened")
	expect("")

	stake(id, 1, "0.05")
	stake(id, 0, "0.06")
	setRefusing(true)
	stdout, stderr, code := runCLI(t, args...)
	if code == 0 || !strings.Contains(stderr, "answered 503") || strings.Contains(stderr, "secret") || strings.Count(stdout, "lead-changed-") != 2 {
		t.Fatalf("with a failing webhook: exit %d\n%s%s", code, stdout, stderr)
	}
	setRefusing(false)
	printed = stdout
	expect("lead-changed lead-changed")

	testkit.Check(t, node.Skip(ctx, 71*3600+60))
	expect("closing-soon")
	stake(id, 1, "0.01")
	testkit.Check(t, node.Skip(ctx, 25*3600))
	expect("lead-changed finalizable")

	// The watcher is down for the end of this challenge, the whole of another and the start of a third.
	testkit.Must(contracts.Registry.Send(ctx, devchain.Bob, "finalize", id))(t)
	id, err = contracts.Challenge(ctx, devchain.Bob, "THRONE", devchain.Bob)
	testkit.Check(t, err)
	stake(id, 1, "0.05")
	testkit.Check(t, node.Skip(ctx, 96*3600))
	testkit.Must(contracts.Registry.Send(ctx, devchain.Bob, "finalize", id))(t)
	testkit.Must(contracts.Challenge(ctx, devchain.Carol, "THRONE", devchain.Carol))(t)
	expect("finalized opened lead-changed closing-soon finalizable finalized opened")
}

func TestWatchOnceReadsOnThroughNarrowLogRanges(t *testing.T) {
	node := devchain.DemoForTest(t)
	proxy, limits, file := rpcdouble.Start(t, node.URL), rpcdouble.PublicLimits, node.Deployment
	limits.LogSpan, limits.LogSpanLists, file.RPCURLs = 2, 2, []string{proxy.URL}
	proxy.SetLimits(limits)
	contracts, err := node.Throne(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	id, opening := contracts.Challenge(t.Context(), devchain.Alice, "THRONE", devchain.Alice)
	waiting := node.Mine(t.Context(), 60)
	_, staking := contracts.Registry.Pay(t.Context(), devchain.Bob, devchain.Ether("0.05"), "stake", id, uint8(1))
	if err := errors.Join(opening, waiting, staking); err != nil {
		t.Fatal(err)
	}
	stdout, stderr, code := runCLI(t, "watch", "THRONE", "--once", "--deployment", deploymentPath(t, file), "--state", filepath.Join(t.TempDir(), "s"))
	if code != 0 || !strings.Contains(stdout, "the lead has changed") || len(proxy.Requests()) < 30 {
		t.Errorf("exit %d after %d requests\n%s%s", code, len(proxy.Requests()), stdout, stderr)
	}
}

func TestWatchRefusesBadInput(t *testing.T) {
	path := deploymentPath(t, devchain.DemoForTest(t).Deployment)
	foreign := filepath.Join(t.TempDir(), "notes.json")
	const notes = `{"version": 7}`
	if err := os.WriteFile(foreign, []byte(notes), 0o644); err != nil {
		t.Fatal(err)
	}
	for args, want := range map[string]string{
		"":                            "or pass --all",
		"THRONE --all":                "name none",
		"--all --site throne.example": "--site must be",
		"NOSUCH":                      "no ticker NOSUCH",
		"a-b":                         "is not a ticker",
		"THRONE --webhook hook":       "http:// or https://",
		"THRONE --interval 10ms":      "at least 1s",
		"THRONE --state " + foreign:   "not a watcher's state of version 1 or 2",
	} {
		line := append([]string{"watch", "--deployment", path, "--state", filepath.Join(t.TempDir(), "state.json")}, strings.Fields(args)...)
		if _, stderr, code := runCLI(t, line...); code == 0 || !strings.Contains(stderr, want) {
			t.Errorf("%s: exit %d, %q", args, code, stderr)
		}
	}
	if kept, _ := os.ReadFile(foreign); string(kept) != notes {
		t.Errorf("a file that is not ours was replaced by %q", kept)
	}
}

func TestWatchAllLinksEachAlertToItsPage(t *testing.T) {
	node := devchain.DemoForTest(t)
	site := httptest.NewServer(http.StripPrefix("/throne", http.FileServer(http.Dir(filepath.Dir(deploymentPath(t, node.Deployment))))))
	defer site.Close()
	args := []string{"watch", "--all", "--once", "--json", "--deployment", site.URL + "/throne/#/t/CROWN", "--state", filepath.Join(t.TempDir(), "state.json")}
	if stdout, stderr, code := runCLI(t, args...); code != 0 || strings.Count(stdout, `"kind":"opened"`) != 4 {
		t.Fatalf("exit %d\n%s%s", code, stdout, stderr)
	}

	contracts := testkit.Must(node.Throne(t.Context()))(t)
	testkit.Check(t, contracts.Launch(t.Context(), devchain.Bob, "Newcomer", "NEW", 100))
	id := testkit.Must(contracts.Challenge(t.Context(), devchain.Alice, "NEW", devchain.Alice))(t)
	stdout, stderr, _ := runCLI(t, args...)
	var event watch.Event
	want := site.URL + "/throne/#/t/NEW?challenge=" + id.String()
	if err := json.Unmarshal([]byte(stdout), &event); err != nil || event.URL != want || !strings.HasSuffix(event.Text, " "+want) {
		t.Errorf("want one event with %s: %v\n%s%s", want, err, stdout, stderr)
	}
}

func TestALinkStartsWithTheSiteAndNoSecret(t *testing.T) {
	for address, want := range map[string]string{
		"https://throne.example":                              "https://throne.example/",
		"https://me:secret@throne.example/index.html?key=1#/": "https://throne.example/",
		"https://gateway.example/ipfs/bafy/deployment.json":   "https://gateway.example/ipfs/bafy/",
		"dist/deployment.json":                                "",
	} {
		if got := siteOf(address); got != want {
			t.Errorf("%s: got %q", address, got)
		}
	}
}
