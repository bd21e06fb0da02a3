package main

import (
	"strings"
	"testing"
	"time"

	"throne/cmd/dev/devchain"
	"throne/cmd/throne/httprpc"
	"throne/internal/testkit"
	"throne/wasm/chain"
)

func TestAnOldLatestBlockIsWarnedOf(t *testing.T) {
	node, timer := devchain.ForTest(t), &testkit.Timer{}
	demo, live := node.Deployment, node.Deployment
	live.ChainID = 4663
	client := chain.NewClient(chain.Config{ChainID: demo.ChainID, URLs: demo.RPCURLs, Multicall: demo.Multicall3, Transport: httprpc.Transport{}, Timer: timer})
	read := func() { testkit.Must(client.Read(t.Context(), new(chain.Batch)))(t) }

	read()
	late := time.Now().Unix()-int64(client.Clock().Now()) > chain.LongQuiet
	if ofDemo, ofLive := stuckWarning(client, &demo), stuckWarning(client, &live); ofDemo != "" || (ofLive != "") != late {
		t.Errorf("on the first read: %q and %q", ofDemo, ofLive)
	}
	timer.Skip(5 * time.Minute)
	if read(); !strings.Contains(stuckWarning(client, &demo), "latest block is 5 min old") {
		t.Errorf("after five minutes without a block: %q", stuckWarning(client, &demo))
	}
	testkit.Check(t, node.Skip(t.Context(), 300))
	if read(); stuckWarning(client, &demo) != "" {
		t.Error("a new block did not end the warning")
	}
}
