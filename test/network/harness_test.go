// Package network tests the chain client against anvil, behind a stand-in for the public RPC.
package network

import (
	"context"
	"math/big"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/devchain"
	"throne/cmd/throne/httprpc"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
	"throne/wasm/chain"
	"throne/wasm/chain/bind/erc20"
)

// rig is a chain, the proxy in front of it and a client of that proxy.
type rig struct {
	*testing.T
	ctx    context.Context
	node   *devchain.Chain
	proxy  *rpcdouble.Proxy
	timer  *testkit.Timer
	client *chain.Client
	weth   erc20.Contract
}

func newRig(t *testing.T, anvilFlags ...string) *rig {
	t.Parallel()
	node := devchain.ForTest(t, anvilFlags...)
	r := &rig{T: t, ctx: t.Context(), node: node, proxy: rpcdouble.Start(t, node.URL), weth: erc20.At(node.WETH)}
	r.connect(r.proxy.URL)
	return r
}

// connect replaces the client with one that has seen nothing yet.
func (r *rig) connect(urls ...string) {
	r.timer = &testkit.Timer{Start: time.Unix(1, 0)}
	r.client = chain.NewClient(chain.Config{ChainID: r.node.Deployment.ChainID, URLs: urls,
		Multicall: r.node.Deployment.Multicall3, Transport: httprpc.Transport{}, Timer: r.timer, Timeout: time.Minute})
	r.proxy.Reset()
}

func (r *rig) wantRequests(n int) {
	r.Helper()
	if got := len(r.proxy.Requests()); got != n {
		r.Errorf("%d requests, want %d", got, n)
	}
	r.proxy.Reset()
}

// approve sets Alice's allowance for Bob, which also emits one log.
func (r *rig) approve(amount int64) devchain.Receipt {
	r.Helper()
	weth, err := r.node.At(r.ctx, devchain.WETHArtifact, r.node.WETH)
	testkit.Check(r, err)
	receipt, err := weth.Send(r.ctx, devchain.Alice, "approve", devchain.Bob, big.NewInt(amount))
	testkit.Check(r, err)
	return receipt
}

func (r *rig) allowance() (uint64, error) {
	value, err := chain.Get(r.ctx, r.client, r.weth.Allowance(devchain.Alice, devchain.Bob))
	return value.Uint64(), err
}

func (r *rig) wantAllowance(want uint64) {
	r.Helper()
	if got, err := r.allowance(); err != nil || got != want {
		r.Fatalf("allowance %d (%v), want %d", got, err, want)
	}
}

func (r *rig) head() uint64 {
	r.Helper()
	number, _, err := r.node.Head(r.ctx)
	testkit.Check(r, err)
	return number
}

func (r *rig) approvals() chain.Filter {
	return chain.Filter{Address: r.node.WETH, Topics: [][]common.Hash{{erc20.ApprovalTopic}}}
}

func (r *rig) receipt(hash common.Hash) (*chain.Receipt, error) {
	progress, err := r.client.Progress(r.ctx, hash, common.Address{})
	return progress.Receipt, err
}
