package network

import (
	"errors"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/holiman/uint256"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
	"throne/wasm/abi"
	"throne/wasm/chain"
	"throne/wasm/chain/bind/erc20"
	"throne/wasm/chain/bind/multicall3"
)

func TestBatchIsOneRequestAndEachCallFailsAlone(t *testing.T) {
	r := newRig(t)
	r.approve(7)
	var b chain.Batch
	var symbol string
	chain.Into(&b, &symbol, r.weth.Symbol())
	ether := b.Balance(devchain.Bob)
	noCode := chain.Add(&b, erc20.At(common.Address{0xde}).Decimals())
	refused := chain.Add(&b, r.weth.Transfer(devchain.Bob, *uint256.NewInt(1)))
	if _, err := ether.Get(); err == nil {
		t.Error("a call that was not read has a value")
	}

	head, err := r.client.Read(r.ctx, &b)
	testkit.Check(r, err)
	r.wantRequests(1)
	number, now, err := r.node.Head(r.ctx)
	testkit.Check(r, err)
	if want := (chain.Head{ChainID: 31337, Number: number, Time: now}); head != want || r.client.Clock().Now() != now {
		t.Errorf("head %+v and clock %d, want %+v", head, r.client.Clock().Now(), want)
	}
	if wei, err := ether.Get(); err != nil || wei.ToBig().Cmp(devchain.Ether("10000")) != 0 || symbol != "WETH" {
		t.Errorf("balance %s (%v), symbol %q", &wei, err, symbol)
	}
	if _, err := noCode.Get(); !errors.Is(err, chain.ErrNoAnswer) {
		t.Errorf("an address without code gave %v", err)
	}
	if _, err := refused.Get(); chain.KindOf(err) != chain.Reverted {
		t.Errorf("an overdraft gave %v", err)
	}
	if _, err := chain.Get(r.ctx, r.client, erc20.At(common.Address{0xde}).Decimals()); !errors.Is(err, chain.ErrNoAnswer) {
		t.Errorf("a required call without an answer gave %v", err)
	}
}

func TestBlockNumbersAreL2Numbers(t *testing.T) {
	r := newRig(t, "--number", "78327100")
	receipt := r.approve(1)
	var b chain.Batch
	var l1 uint256.Int
	chain.Into(&b, &l1, multicall3.At(r.node.Deployment.Multicall3).GetBlockNumber())
	head, err := r.client.Read(r.ctx, &b)
	testkit.Check(r, err)
	if l1.Uint64() != rpcdouble.L1BlockNumber || head.Number < 78327100 || head.Number != uint64(receipt.BlockNumber) || b.Citations()[0].Block != head.Number {
		t.Fatalf("block.number %s, head %d, receipt in %d", &l1, head.Number, receipt.BlockNumber)
	}

	_, err = r.receipt(receipt.TransactionHash)
	testkit.Check(r, err)
	r.wantAllowance(1)
	r.wantRequests(3) // a floor in L2 numbers did not make the read look stale

	// Where ArbSys has no code, block.number is the chain's own.
	if plain, err := r.client.Only(r.node.URL).Read(r.ctx, &chain.Batch{}); err != nil || plain != head {
		t.Errorf("plain anvil gave %+v (%v), want %+v", plain, err, head)
	}
}

func TestReadsAfterAReceiptSkipNodesThatAreBehind(t *testing.T) {
	r := newRig(t)
	testkit.Check(r, r.node.Mine(r.ctx, rpcdouble.LagBlocks))
	hash := r.approve(1000).TransactionHash

	r.proxy.FailNext(rpcdouble.Lag)
	r.wantAllowance(0) // without a floor, the lagging node is believed

	receipt, err := r.receipt(hash)
	testkit.Check(r, err)
	if receipt == nil || !receipt.Success || len(receipt.Logs) != 1 || !receipt.Logs[0].Is(r.node.WETH, erc20.ApprovalTopic) {
		t.Fatalf("receipt %+v", receipt)
	}
	r.proxy.Reset()
	r.proxy.FailNext(rpcdouble.Lag, rpcdouble.Lag)
	r.wantAllowance(1000)
	r.wantRequests(3)

	r.proxy.Fail(rpcdouble.Lag)
	if _, err := r.client.Simulate(r.ctx, chain.Message{From: devchain.Alice, To: devchain.Bob}); chain.KindOf(err) != chain.Lagging {
		t.Errorf("a simulation on old state gave %v", err)
	}
}

func TestAReorgToAShorterChainDoesNotBlockReads(t *testing.T) {
	r := newRig(t)
	r.approve(1)
	testkit.Check(r, r.node.Mine(r.ctx, 4))
	r.approve(2)
	r.wantAllowance(2)

	testkit.Check(r, r.node.RPC(r.ctx, nil, "anvil_rollback", 5))
	if _, err := r.allowance(); chain.KindOf(err) != chain.Lagging {
		t.Fatalf("until it grows, the shorter chain looks like a node that is behind, but gave %v", err)
	}
	testkit.Check(r, r.node.Skip(r.ctx, 3600))
	r.wantAllowance(1)
}

func TestEveryFaultIsNamedAndOutlived(t *testing.T) {
	r := newRig(t)
	r.approve(7)
	for fault, want := range map[rpcdouble.Fault]chain.Kind{
		rpcdouble.Throttle: chain.Throttled, rpcdouble.Challenge: chain.Throttled, rpcdouble.BadGateway: chain.Unavailable,
		rpcdouble.Drop: chain.Unreachable, rpcdouble.Timeout: chain.TimedOut, rpcdouble.Truncate: chain.Malformed,
		rpcdouble.Partial: chain.Malformed, rpcdouble.Null: chain.Malformed, rpcdouble.Clip: chain.Malformed,
		rpcdouble.Oversize: chain.TooLarge, rpcdouble.Lag: chain.Lagging, rpcdouble.WrongChain: chain.WrongChain,
	} {
		r.connect(r.proxy.URL)
		r.client.Require(r.head())
		r.proxy.Fail(fault)
		if _, err := r.allowance(); chain.KindOf(err) != want || !strings.Contains(err.Error(), chain.Host(r.proxy.URL)) {
			t.Errorf("%s gave %v", fault, err)
		}
		r.proxy.Heal()
		r.wantAllowance(7)

		r.proxy.Fail(fault)
		r.client.SetURLs([]string{r.proxy.URL, r.node.URL})
		r.proxy.Reset()
		r.wantAllowance(7)
		r.wantRequests(1)
	}
}

func TestAMinuteOfThrottlingSlowsRetriesAndSplitsNothing(t *testing.T) {
	r := newRig(t)
	r.approve(7)
	r.proxy.Fail(rpcdouble.Throttle)
	var scan chain.Scan
	for start := r.timer.Now(); r.timer.Now().Sub(start) < time.Minute; {
		var err error
		if scan, err = r.client.ScanLogs(r.ctx, r.approvals(), scan.Cursor, r.head(), 100); chain.KindOf(err) != chain.Throttled || scan.Complete {
			t.Fatalf("scan %+v, error %v", scan, err)
		}
	}
	if n := len(r.proxy.Requests()); n > 10 || !slices.IsSorted(r.timer.Slept()) {
		t.Errorf("%d requests in a minute, after pauses of %v", n, r.timer.Slept())
	}

	r.proxy.Heal()
	scan, err := r.client.ScanLogs(r.ctx, r.approvals(), scan.Cursor, r.head(), 1)
	if err != nil || !scan.Complete || len(scan.Logs) != 1 {
		t.Errorf("afterwards, one request gave %+v (%v)", scan, err)
	}
}

func TestNoWrongFigureWithThirtyPercentFaults(t *testing.T) {
	r := newRig(t)
	r.proxy.FailRandomly(1237, 0.3)
	failures := 0
	for want := int64(1); want <= 40; want++ {
		hash := r.approve(want).TransactionHash
		for {
			if receipt, _ := r.receipt(hash); receipt != nil {
				break
			}
		}
		if got, err := r.allowance(); err != nil {
			failures++
		} else if got != uint64(want) {
			t.Fatalf("allowance %d after the receipt for %d", got, want)
		}
	}
	if failures > 2 {
		t.Errorf("%d of 40 reads gave up", failures)
	}
}

func TestChunksShareOneBlock(t *testing.T) {
	r := newRig(t)
	b := chain.Batch{ChunkSize: 2}
	var results []chain.Result[uint256.Int]
	for i := range 20 {
		account := common.Address{0xaa, byte(i)}
		testkit.Check(r, r.node.SetBalance(r.ctx, account, big.NewInt(int64(i))))
		results = append(results, b.Balance(account))
	}
	r.proxy.FailNext(rpcdouble.None, rpcdouble.Lag, rpcdouble.Reorder)
	head, err := r.client.Read(r.ctx, &b)
	testkit.Check(r, err)
	r.wantRequests(4) // one chunk, eight twice because of the lag, and the last
	for i, result := range results {
		if wei, err := result.Get(); err != nil || wei.Uint64() != uint64(i) || result.Citation().Block != head.Number {
			t.Errorf("account %d has %s (%v) at block %d", i, &wei, err, result.Citation().Block)
		}
	}

	limits := rpcdouble.PublicLimits
	limits.BatchCalls = 3
	r.proxy.SetLimits(limits)
	if _, err := r.client.Read(r.ctx, &b); err != nil {
		t.Errorf("an endpoint with smaller batches gave %v", err)
	}

	urls := []string{r.proxy.URL, r.node.URL}
	r.connect(urls...)
	r.proxy.FailNext(rpcdouble.None, rpcdouble.Throttle)
	if _, err := r.client.Read(r.ctx, &b); err != nil || !slices.Equal(b.Endpoints(), urls) {
		t.Errorf("after falling over, the endpoints are %v (%v)", b.Endpoints(), err)
	}
}

func TestCitationsReproduceOrSayWhyNot(t *testing.T) {
	r := newRig(t)
	r.approve(7)
	var b chain.Batch
	chain.Add(&b, r.weth.Allowance(devchain.Alice, devchain.Bob))
	chain.Add(&b, r.weth.Transfer(devchain.Bob, *uint256.NewInt(1)))
	_, err := r.client.Read(r.ctx, &b)
	testkit.Check(r, err)
	r.approve(8)

	altered, foreign := b.Citations()[0], b.Citations()[0]
	altered.Result = slices.Clone(altered.Result)
	altered.Result[31] ^= 1
	foreign.ChainID = 1
	want := func(a, b, c chain.Outcome, citations []chain.Citation) {
		t.Helper()
		var got []chain.Outcome
		for _, verdict := range r.client.Reproduce(r.ctx, append(citations, altered, foreign)) {
			got = append(got, verdict.Outcome)
		}
		if want := []chain.Outcome{a, b, c, chain.Unchecked}; !slices.Equal(got, want) {
			t.Errorf("outcomes %v, want %v", got, want)
		}
	}
	r.proxy.Reset()
	want(chain.Reproduced, chain.Reproduced, chain.Mismatch, b.Citations())
	r.wantRequests(1)

	limits := rpcdouble.PublicLimits
	limits.StateBlocks = 0
	r.proxy.SetLimits(limits)
	want(chain.PrunedAway, chain.PrunedAway, chain.PrunedAway, b.Citations())
	r.wantRequests(1)
	r.client.SetURLs([]string{r.proxy.URL, r.node.URL})
	want(chain.Reproduced, chain.Reproduced, chain.Mismatch, b.Citations()) // on the node that keeps the block
	r.wantRequests(1)

	r.connect(r.proxy.URL)
	r.proxy.Fail(rpcdouble.Throttle)
	want(chain.Unchecked, chain.Unchecked, chain.Unchecked, b.Citations())
}

func TestCodeStorageAndHeaders(t *testing.T) {
	r := newRig(t)
	block := uint64(r.approve(7).BlockNumber)
	r.approve(8)
	accounts := []common.Address{r.node.WETH, devchain.Alice, {0xde}, r.node.Deployment.PoolManager}
	code, err := r.client.Code(r.ctx, 0, accounts...)
	testkit.Check(r, err)
	hashes, err := r.client.CodeHashes(r.ctx, 0, slices.Repeat(accounts, 130)...)
	testkit.Check(r, err)
	r.wantRequests(3)
	want := slices.Repeat([]common.Hash{crypto.Keccak256Hash(code[0]), {}, {}, crypto.Keccak256Hash(code[3])}, 130)
	if len(code[0]) == 0 || len(code[1]) != 0 || !slices.Equal(hashes, want) {
		t.Errorf("hashes %v, want %v", hashes[:4], want[:4])
	}

	const allowances = 4 // the slot of the mapping in solmate's ERC20
	inner := abi.Keccak(abi.Encode(abi.Address(devchain.Alice), abi.Uint64(allowances)))
	slot := abi.Keccak(abi.Encode(abi.Address(devchain.Bob), abi.Hash(inner)))
	if values, err := r.client.Storage(r.ctx, block, r.node.WETH, slot); err != nil || values[0] != (common.Hash{31: 7}) {
		t.Errorf("storage %v (%v)", values, err)
	}

	var raw struct{ Hash common.Hash }
	testkit.Check(r, r.node.RPC(r.ctx, &raw, "eth_getBlockByNumber", "latest", false))
	if header, err := r.client.Header(r.ctx, block+1); err != nil || header.Hash != raw.Hash {
		t.Errorf("header %+v (%v), want hash %s", header, err, raw.Hash)
	}
	if _, err := r.client.Header(r.ctx, block+2); chain.KindOf(err) != chain.Lagging {
		t.Errorf("a future block gave %v", err)
	}
}

func TestSimulationAndProgress(t *testing.T) {
	r := newRig(t)
	sent := r.approve(7)
	message := chain.Message{From: devchain.Alice, To: r.node.WETH, Data: r.weth.Approve(devchain.Carol, *uint256.NewInt(1)).Data}
	s, err := r.client.Simulate(r.ctx, message)
	testkit.Check(r, err)
	r.wantRequests(1)
	if s.Gas < 40_000 || s.GasPrice.IsZero() || s.Balance.IsZero() || s.Nonce != 1 {
		t.Errorf("simulation %+v", s)
	}

	message.Data = r.weth.Transfer(devchain.Bob, *uint256.NewInt(1)).Data
	if _, err := r.client.Simulate(r.ctx, message); chain.KindOf(err) != chain.Reverted || !strings.Contains(err.Error(), "overflowed") {
		t.Errorf("an overdraft gave %v", err)
	}
	r.wantRequests(1)
	tooMuch := chain.Message{From: devchain.Alice, To: devchain.Bob, Value: *uint256.MustFromBig(devchain.Ether("20000"))}
	if _, err := r.client.Simulate(r.ctx, tooMuch); chain.KindOf(err) != chain.Unfunded {
		t.Errorf("sending more than the balance gave %v", err)
	}

	if p, err := r.client.Progress(r.ctx, sent.TransactionHash, devchain.Alice); err != nil || p.Receipt == nil || p.Nonce != 1 || p.SentNonce == nil || *p.SentNonce != 0 {
		t.Errorf("a mined transaction: %+v (%v)", p, err)
	}
	if p, err := r.client.Progress(r.ctx, common.Hash{1}, devchain.Alice); err != nil || p.Receipt != nil || p.SentNonce != nil {
		t.Errorf("an unknown transaction: %+v (%v)", p, err)
	}
}
