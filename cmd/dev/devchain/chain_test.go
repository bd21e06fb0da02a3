package devchain

import (
	"errors"
	"math/big"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/common"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestUniswapIsWiredTogether(t *testing.T) {
	c, ctx := ForTest(t), t.Context()
	swap := c.Deployment.Swap
	for artifact, address := range map[string]common.Address{
		RouterArtifact: swap.Router, QuoterArtifact: swap.Quoter,
	} {
		contract, err := c.At(ctx, artifact, address)
		check(t, err)
		manager, err := Read[common.Address](ctx, contract, "poolManager")
		check(t, err)
		if manager != c.Deployment.PoolManager {
			t.Errorf("%s uses the manager %s", artifact, manager)
		}
	}

	permit2, err := c.At(ctx, Permit2Artifact, swap.Permit2)
	check(t, err)
	_, err = permit2.Send(ctx, Alice, "approve", c.WETH, swap.Router, big.NewInt(7), big.NewInt(1))
	check(t, err)
	allowance, err := Read[*big.Int](ctx, permit2, "allowance", Alice, c.WETH, swap.Router)
	check(t, err)
	chainID, err := c.Call(ctx, Tx{To: c.Deployment.Multicall3, Data: common.FromHex("0x3408e470")}) // getChainId()
	check(t, err)
	if allowance.Int64() != 7 || new(big.Int).SetBytes(chainID).Int64() != 31337 {
		t.Errorf("Permit2 allows %s and Multicall3 is on chain %x", allowance, chainID)
	}
	_, err = c.Deployment.Encode()
	check(t, err)
}

func TestSendChargesAnySenderAndReportsReverts(t *testing.T) {
	c, ctx := ForTest(t), t.Context()
	stranger := common.Address{0x57}
	check(t, c.SetBalance(ctx, stranger, Ether("2")))
	weth, err := c.At(ctx, WETHArtifact, c.WETH)
	check(t, err)

	receipt, err := weth.Pay(ctx, stranger, Ether("0.5"), "deposit")
	check(t, err)
	balance, err := c.Balance(ctx, stranger)
	check(t, err)
	if want := new(big.Int).Sub(Ether("1.5"), receipt.Fee()); balance.Cmp(want) != 0 {
		t.Errorf("balance %s, want %s", balance, want)
	}
	if _, err := weth.Send(ctx, stranger, "withdraw", Ether("1")); !errors.Is(err, ErrReverted) {
		t.Errorf("overdrawing gave %v", err)
	}

	var unlocked []common.Address
	check(t, c.RPC(ctx, &unlocked, "eth_accounts"))
	if !slices.Equal(unlocked, Accounts) {
		t.Errorf("anvil's accounts are %v", unlocked)
	}
}

func TestPinnedTimeMovesOnlyWhenSkipped(t *testing.T) {
	c, ctx := ForTest(t), t.Context()
	const start = 4_000_000_000
	check(t, c.PinTime(ctx))
	check(t, c.SkipTo(ctx, start))
	check(t, c.Skip(ctx, 60))
	_, err := c.Send(ctx, Tx{From: Alice, To: Bob})
	check(t, err)
	check(t, c.Mine(ctx, 3))
	_, now, err := c.Head(ctx)
	check(t, err)
	if now != start+60 {
		t.Errorf("the clock moved by %d s, want 60", now-start)
	}
}

func TestCloseStopsTheNode(t *testing.T) {
	c, err := Start(t.Context())
	check(t, err)
	c.Close()
	if _, _, err := c.Head(t.Context()); err == nil {
		t.Error("the node still answers")
	}
}

func TestSendOutlastsALostTransaction(t *testing.T) {
	c, ctx := ForTest(t), t.Context()
	check(t, c.RPC(ctx, nil, "evm_setAutomine", false))
	sent := make(chan error)
	go func() {
		_, err := c.Send(ctx, Tx{From: Alice, To: Bob, Value: Ether("1")})
		sent <- err
	}()
	for pool := (struct{ Pending string }{"0x0"}); pool.Pending == "0x0"; {
		check(t, c.RPC(ctx, &pool, "txpool_status"))
	}
	check(t, c.RPC(ctx, nil, "anvil_dropAllTransactions"))
	check(t, c.RPC(ctx, nil, "evm_setAutomine", true))
	check(t, <-sent)
	if balance, err := c.Balance(ctx, Bob); err != nil || balance.Cmp(Ether("10001")) != 0 {
		t.Errorf("Bob has %s wei, %v", balance, err)
	}
}
