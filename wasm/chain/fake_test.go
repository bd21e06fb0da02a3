package chain

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common/hexutil"

	"throne/internal/testkit"
	"throne/wasm/abi"
	"throne/wasm/chain/bind/multicall3"
)

type transportFunc func(ctx context.Context, url string) (int, string, error)

func (f transportFunc) Post(ctx context.Context, url string, _ []byte) (int, []byte, error) {
	status, body, err := f(ctx, url)
	return status, []byte(body), err
}

type providerFunc func() (string, error)

func (f providerFunc) Request(context.Context, string, json.RawMessage) (json.RawMessage, error) {
	result, err := f()
	return []byte(result), err
}

var errFetch = errors.New("failed to fetch https://a.example/secret")

func newTestClient(transport transportFunc, urls ...string) (*Client, *testkit.Timer) {
	timer := &testkit.Timer{Start: time.Unix(1, 0)}
	return NewClient(Config{ChainID: 4663, URLs: urls, Transport: transport, Timer: timer}), timer
}

// headResult is what Multicall3 answers to an empty batch.
func headResult(h Head) string {
	var results []multicall3.Result
	for _, word := range []uint64{h.ChainID, h.Time, 26_105_440, h.Number} {
		results = append(results, multicall3.Result{Success: true, ReturnData: abi.Encode(abi.Uint64(word))})
	}
	return `"` + hexutil.Encode(abi.Encode(abi.List(results, multicall3.Result.Encode))) + `"`
}

func headReply(h Head) (int, string, error) {
	return 200, fmt.Sprintf(`{"id":1,"result":%s}`, headResult(h)), nil
}

func readHead(t *testing.T, c *Client) (Head, error) { return c.Read(t.Context(), &Batch{}) }
