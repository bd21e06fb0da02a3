package formats_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"throne/internal/testkit"
	"throne/ui/kit"
	"throne/ui/render"
	"throne/ui/shell"
	"throne/ui/verify"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/store"
	"throne/wasm/wallet"
)

// visit holds what a tour of the demo left behind: the site's deployment.json, the browser's storage,
// the calculator's links and, from the CLI, two files of its cache.
const visit = "testdata/v1/visit/"

func sample(t *testing.T, name string) []byte { return testkit.Must(os.ReadFile(visit + name))(t) }

func visitedDeployment(t *testing.T) deployment.File {
	return testkit.Must(deployment.Parse(sample(t, "deployment.json")))(t)
}

func visitedStorage(t *testing.T) *store.Memory {
	var items map[string]string
	testkit.Check(t, json.Unmarshal(sample(t, "storage.json"), &items))
	storage := new(store.Memory)
	for key, value := range items {
		testkit.Check(t, storage.Set(strings.TrimPrefix(key, "throne."), value))
	}
	return storage
}

// offline is a browser without a network.
type offline struct{ kit.Host }

func (offline) URL() string         { return "https://throne.example/" }
func (offline) Hidden() bool        { return false }
func (offline) ReplaceRoute(string) {}

func (offline) Post(context.Context, string, []byte) (int, []byte, error) {
	return 0, nil, errors.New("offline")
}

// returnOffline is the site as it starts for the same visitor.
func returnOffline(t *testing.T) *kit.App {
	app := kit.NewApp(offline{}, visitedStorage(t))
	app.Deployment = visitedDeployment(t)
	app.Deployment.RPCURLs = []string{"https://rpc.example"}
	file := &app.Deployment
	app.Chain = chain.NewClient(chain.Config{
		ChainID: file.ChainID, URLs: file.RPCURLs, Multicall: file.Multicall3, Transport: offline{},
	})
	app.Session = wallet.NewSession(wallet.SessionConfig{Deployment: file, Store: app.Store})
	app.Flow = wallet.NewFlow(wallet.FlowConfig{Session: app.Session, Chain: app.Chain})
	t.Cleanup(func() { app.Update(app.LeavePage) })
	return app
}

// expectPage opens a route, and waits until what has been drawn matches every pattern.
func expectPage(t *testing.T, route string, patterns ...string) {
	t.Helper()
	app, root := returnOffline(t), &shell.Root{}
	screen := render.NewScreen(app.Wire)
	app.Wire(root)
	app.Update(func() { root.Open(route) })
	var drawn string
	for patience := time.After(20 * time.Second); len(patterns) > 0; {
		select {
		case <-app.Redraws():
		case <-patience:
			t.Fatalf("%s does not show %q", route, patterns)
		}
		app.Locked(func() { drawn += screen.Render(root) })
		patterns = slices.DeleteFunc(patterns, func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(drawn) })
	}
}

// A snapshot answers only the calls that it recorded, so a page must be able to do without any that it has gained since.
func TestSnapshotsShowTheirFiguresOffline(t *testing.T) {
	for route, figures := range map[string][]string{
		"#/":        {"Acorn", "Tulip Exchange", "Moon Harbour", "Otter Club", "Crown Jewels", `0\.1117`},
		"#/t/OTTER": {"Otter Club", "0x9965…A4dc", `0\.04321`, `6\.51M`, `0\.03\b`, "10 Dec 2026, 01:00"},
		"#/a/0x90F79bf6EB2c4f870365E785982E1f101E93b906": {`0\.061\b`, `0\.162804878048780487`, `3\.77M`, `15\.01M`},
		"#/vault": {`31\.9167`, `14\.1784`, `35\.2941`, "65M", "30 Nov 2026, 16:00"},
	} {
		t.Run(route, func(t *testing.T) {
			t.Parallel()
			expectPage(t, route, figures...)
		})
	}
}

func TestScenarioLinksFillTheCalculator(t *testing.T) {
	field := func(id, value string) string { // an input's id, then its value before any other's
		return `"id","` + id + `"(?:[^P]|P[^r])*Property",\d+,"value","` + regexp.QuoteMeta(value) + `"`
	}
	wants := [][]string{
		{field("challenger", "0.03"), field("reigning", "0.01"), field("stake", ""), field("cut", "2")},
		{field("challenger", "0.2"), field("reigning", "0.3"), field("stake", "0.26"), field("swap", "1"), field("volume", "25")},
		{
			field("challenger", "12.000000000000000001"), field("reigning", "30"), field("stake", "0.000000000000000001"),
			field("own-challenger", "0.5"), field("own-reigning", "2.25"), field("swap", "3"), field("volume", "1200"), field("cut", "0.35"),
		},
		// The defender's 0.05 earns five sixths of a bonus of 0.003, a day after the deadline.
		{field("stake", "0.05"), `0\.0525\b`, "11 Dec 2026, 01:00"},
	}
	links := strings.Fields(string(sample(t, "links.txt")))
	for i, want := range wants {
		expectPage(t, links[i], want...)
	}
}

func TestTheVisitorsOwnRPCIsRestored(t *testing.T) {
	app := returnOffline(t)
	verify.RestoreRPC(app)
	if got, want := app.Chain.URLs()[0], "http://127.0.0.1:40657"; got != want {
		t.Errorf("the first endpoint is %s, want %s", got, want)
	}
}
