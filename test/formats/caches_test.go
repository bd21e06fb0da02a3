package formats_test

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"throne/cmd/dev/devchain"
	"throne/cmd/throne/assayio"
	"throne/cmd/throne/httprpc"
	"throne/internal/testkit"
	"throne/wasm/assay/catalog"
	"throne/wasm/assay/census"
	"throne/wasm/chain"
	"throne/wasm/store"
	"throne/wasm/throne/income"
	"throne/wasm/vault"
)

// holds reports whether decoded JSON has everything that old has. It may have more keys.
func holds(now, old any) bool {
	switch old := old.(type) {
	case map[string]any:
		object, _ := now.(map[string]any)
		for key, value := range old {
			if !holds(object[key], value) {
				return false
			}
		}
		return true
	case []any:
		list, _ := now.([]any)
		return slices.EqualFunc(list, old, holds)
	}
	return reflect.DeepEqual(now, old)
}

// expectWhole compares a value that was opened with what is stored under its key.
func expectWhole(t *testing.T, key string, opened any) {
	t.Helper()
	var stored, again any
	testkit.Check(t, store.Load(visitedStorage(t), key, 1, &stored))
	encoded := testkit.Must(json.Marshal(opened))(t)
	testkit.Check(t, json.Unmarshal(encoded, &again))
	if !holds(again, stored) {
		t.Errorf("%s opened as %s", key, encoded)
	}
}

func TestIncomeOpensWhole(t *testing.T) {
	for key, period := range map[string]income.Period{"income/day": income.Day, "income/week": income.Week, "income/reign": income.Reign} {
		expectWhole(t, key, new(income.Load(visitedStorage(t), period)))
	}
}

func TestAVaultsHistoryOpensWhole(t *testing.T) {
	v := testkit.Must(vault.Find(new(visitedDeployment(t)), ""))(t)
	expectWhole(t, "vault-history/"+v.Hook.Hex(), new(v.LoadHistory(visitedStorage(t))))
}

func TestDiscoveredTokensOpenWhole(t *testing.T) {
	listed := testkit.Must(catalog.Listed(new(visitedDeployment(t))))(t)
	listed.Assets = nil
	found := listed.Cached(visitedStorage(t)).Assets
	if len(found) != 200 || found[0].Symbol != "AAPL" || found[0].Token.Hex() != "0x1ed6F3a052C8bFeB45A1BEEFD9aB724412321A86" {
		t.Errorf("%d tokens opened: %.200v", len(found), found)
	}
}

// withoutHistory is a node that serves no logs or headers, so that only a cache can name a token's holders.
type withoutHistory struct{ httprpc.Transport }

func (n withoutHistory) Post(ctx context.Context, url string, body []byte) (int, []byte, error) {
	if bytes.Contains(body, []byte("eth_getLogs")) || bytes.Contains(body, []byte("eth_getBlockByNumber")) {
		return offline{}.Post(ctx, url, body)
	}
	return n.Transport.Post(ctx, url, body)
}

func TestTheCensusOpensWhole(t *testing.T) {
	t.Setenv(assayio.CacheVariable, t.TempDir())
	ctx, file := t.Context(), devchain.DemoForTest(t).Deployment
	then, now := testkit.Must(catalog.Listed(new(visitedDeployment(t))))(t), testkit.Must(catalog.Listed(&file))(t)
	var cached []catalog.Asset
	for _, symbol := range []string{"CRWD", "NVDA"} { // today's demo may have them at other addresses
		old, asset := testkit.Must(then.Find(symbol))(t).Token.Hex(), testkit.Must(now.Find(symbol))(t)
		moved := strings.NewReplacer(old, asset.Token.Hex(), strings.ToLower(old), strings.ToLower(asset.Token.Hex()))
		name := "assay.holders.31337." + old + ".json"
		path := filepath.Join(os.Getenv(assayio.CacheVariable), moved.Replace(name))
		testkit.Check(t, os.WriteFile(path, []byte(moved.Replace(string(sample(t, "cache/"+name)))), 0o600))
		cached = append(cached, asset)
	}
	now.Assets = cached

	client := httprpc.NewClient(file)
	limited := chain.NewClient(chain.Config{
		ChainID: file.ChainID, URLs: file.RPCURLs, Multicall: file.Multicall3, Transport: withoutHistory{}, Timer: &testkit.Timer{},
	})
	roll := testkit.Must(census.Scan(ctx, limited, &now, assayio.Cache(), nil))(t)
	head := testkit.Must(client.Read(ctx, new(chain.Batch)))(t)
	totals := testkit.Must(roll.Count(ctx, client, &now, testkit.Must(client.Header(ctx, head.Number))(t), nil))(t)
	if totals.Contracts != 2 || totals.Incomplete != 2 {
		t.Errorf("want the cache's two contracts, and neither token up to date: %+v", totals)
	}
}

// Every cache of logs holds a cursor.
func TestACursorOfVersion2OpensWhole(t *testing.T) {
	stored := bytes.TrimSpace(testkit.Must(os.ReadFile("testdata/v2/cursor.json"))(t))
	var cursor chain.Cursor
	testkit.Check(t, json.Unmarshal(stored, &cursor))
	if again := testkit.Must(json.Marshal(cursor))(t); !bytes.Equal(again, stored) {
		t.Errorf("it opened as %s", again)
	}
}
