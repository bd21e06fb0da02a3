//go:build !js

package chain

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"testing"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/rpc"

	"throne/internal/testkit"
)

// cannedReply answers any request with itself, and opens no connection.
type cannedReply []byte

func (body cannedReply) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(body))}, nil
}

// FuzzBatchReply checks that a result that both we and go-ethereum's client find for a call is the same result,
// and that no call that go-ethereum sees refused has a result here.
func FuzzBatchReply(f *testing.F) {
	f.Add([]byte(`[{"jsonrpc":"2.0","id":2,"result":"0x7"},{"jsonrpc":"2.0","id":1,"result":"0x1237"}]`))
	f.Add([]byte(`[{"jsonrpc":"2.0","id":1,"result":null},{"jsonrpc":"2.0","id":2,"result":"0x0","error":{"code":3,"message":"no"}}]`))
	f.Fuzz(func(t *testing.T, body []byte) {
		var ours, theirs [2]hexutil.Uint64
		calls := []*rpcCall{newCall(&ours[0], "eth_chainId"), newCall(&ours[1], "eth_blockNumber")}
		if decodeReply(body, calls) != nil {
			return
		}
		client := testkit.Must(rpc.DialOptions(t.Context(), "http://127.0.0.1", rpc.WithHTTPClient(&http.Client{Transport: cannedReply(body)})))(t)
		defer client.Close()
		batch := []rpc.BatchElem{{Method: calls[0].method, Result: &theirs[0]}, {Method: calls[1].method, Result: &theirs[1]}}
		if client.BatchCall(batch) != nil {
			return
		}
		for i, call := range calls {
			_, refused := errors.AsType[rpc.Error](batch[i].Error)
			if call.err == nil && (refused || batch[i].Error == nil && ours[i] != theirs[i]) {
				t.Fatalf("%s: call %d gave %d, and go-ethereum %d, %v", body, i+1, ours[i], theirs[i], batch[i].Error)
			}
		}
	})
}
