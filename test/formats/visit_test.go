package formats_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/internal/pagetest"
	"throne/internal/testkit"
	"throne/ui/verify"
	"throne/wasm/deployment"
	"throne/wasm/store"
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

// offline is a network that is down.
type offline struct{}

func (offline) Post(context.Context, string, []byte) (int, []byte, error) {
	return 0, nil, errors.New("offline")
}

// returnOffline opens a route as the same visitor.
func returnOffline(t *testing.T, route string) *pagetest.Tab {
	return pagetest.Site{Deployment: new(visitedDeployment(t)), Node: offline{}, Store: visitedStorage(t)}.Open(t, route)
}

// A snapshot answers only the calls that it recorded, so a page must be able to do without any that it has gained since.
func TestSnapshotsShowTheirFiguresOffline(t *testing.T) {
	const bob = "0x90F79bf6EB2c4f870365E785982E1f101E93b906"
	for route, figures := range map[string][]string{
		"#/":         {"Acorn", "Tulip Exchange", "Moon Harbour", "Otter Club", "Crown Jewels", "0.1117 ETH"},
		"#/t/OTTER":  {"Otter Club", "0x9965…A4dc", "0.04321 ETH", "6.51M OTTER", "0.03 ETH", "10 Dec 2026, 01:00"},
		"#/a/" + bob: {"0.061 ETH", "0.162804878048780487 ETH", "3.77M CROWN", "15.01M TULIP"},
		"#/vault":    {"31.9167 IMD", "14.1784 IMD", "35.2941 IMD", "65M PERK", "30 Nov 2026, 16:00"},
	} {
		t.Run(route, func(t *testing.T) { returnOffline(t, route).See(figures...) })
		t.Run(route+" once the add-ons are deployed", func(t *testing.T) {
			file := visitedDeployment(t)
			file.CoalitionFactory, file.Profiles, file.LaunchAndBuy = common.Address{1}, common.Address{2}, common.Address{3}
			pagetest.Site{Deployment: &file, Node: offline{}, Store: visitedStorage(t)}.Open(t, route).See(figures...)
		})
	}
}

func TestScenarioLinksFillTheCalculator(t *testing.T) {
	links := strings.Fields(string(sample(t, "links.txt")))
	for i, fields := range []map[string]string{
		{"For the challenger": "0.03", "For the holder": "0.01", "Amount": "", "The throne's fee": "2"},
		{"For the challenger": "0.2", "For the holder": "0.3", "Amount": "0.26", "A trade worth": "1", "Volume a day": "25"},
		{
			"For the challenger": "12.000000000000000001", "For the holder": "30", "Amount": "0.000000000000000001", "Mine, for the challenger": "0.5",
			"Mine, for the holder": "2.25", "A trade worth": "3", "Volume a day": "1200", "The throne's fee": "0.35",
		},
	} {
		tab := returnOffline(t, links[i])
		for label, value := range fields {
			tab.SeeValue(label, value)
		}
	}
	// A defender's 0.05 earns five sixths of a bonus of 0.003, a day after the link's deadline.
	returnOffline(t, links[3]).See("0.0525 ETH", "11 Dec 2026, 01:00")
}

func TestTheVisitorsOwnRPCIsRestored(t *testing.T) {
	file := visitedDeployment(t)
	file.RPCURLs = []string{"https://rpc.example"}
	app := pagetest.Site{Deployment: &file, Node: offline{}, Store: visitedStorage(t)}.Open(t, "#/preview").App
	app.Locked(func() { verify.RestoreRPC(app) })
	if got, want := app.Chain.URLs()[0], "http://127.0.0.1:40657"; got != want {
		t.Errorf("the first endpoint is %s, want %s", got, want)
	}
}
