// Package formats_test holds every release to what earlier ones stored. Never edit a file in testdata: add a version.
package formats_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"reflect"
	"slices"
	"testing"

	"throne/cmd/throne/assayio"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/store"
	"throne/wasm/throne"
	"throne/wasm/throne/trades"
	"throne/wasm/throne/watch"
	"throne/wasm/wallet"
)

// Each reader opens a file as the product does, and returns what it would store again.
var readers = map[string]func(data []byte) (any, error){
	"deployment.json": func(data []byte) (any, error) { return deployment.Parse(data) },
	"board.json":      func(data []byte) (any, error) { return assayio.ReadBoard(bytes.NewReader(data)) },
	"watch.json": func(data []byte) (any, error) {
		var state watch.State
		if err := json.Unmarshal(data, &state); err != nil {
			return nil, err
		}
		return state, state.Check(&deployment.File{ChainID: state.ChainID, Registry: state.Registry})
	},
	"market.json":               readMarket,
	"transactions.json":         readTransactions,
	"transactions-unsent.json":  readTransactions,
	"transactions-batched.json": readTransactions,
}

func readMarket(data []byte) (any, error) {
	var stored struct{ Value trades.Series }
	var storage store.Memory
	var ticker throne.Ticker
	err := errors.Join(json.Unmarshal(data, &stored), storage.Set("market/0", string(data)))
	ticker.Pool.ID = stored.Value.Pool
	return map[string]any{"version": 1, "value": new(trades.Load(&storage, &ticker))}, err
}

func readTransactions(data []byte) (any, error) {
	var storage store.Memory
	err := storage.Set("transactions.31337", string(data))
	session := wallet.NewSession(wallet.SessionConfig{Deployment: &deployment.File{ChainID: 31337}, Store: &storage, Timer: chain.SystemTimer{}})
	list, _ := wallet.NewFlow(wallet.FlowConfig{Session: session}).Transactions()
	slices.Reverse(list) // it is shown newest first
	return map[string]any{"version": 1, "value": list}, err
}

func TestVersion1OpensWhole(t *testing.T) {
	for name, read := range readers {
		t.Run(name, func(t *testing.T) {
			stored, err := os.ReadFile("testdata/v1/" + name)
			if err != nil {
				t.Fatal(err)
			}
			opened, err := read(stored)
			if err != nil {
				t.Fatal(err)
			}
			again, err := json.Marshal(opened)
			var before, after any
			if err != nil || json.Unmarshal(stored, &before) != nil || json.Unmarshal(again, &after) != nil || !reflect.DeepEqual(before, after) {
				t.Errorf("it opened as %s (%v)", again, err)
			}
		})
	}
}
