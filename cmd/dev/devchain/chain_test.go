package devchain

import (
	"errors"
	"math/big"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/internal/testkit"
)

func TestUniswapIsWiredTogether(t *testing.T) {
	c, ctx := ForTest(t), t.Context()
	swap := c.Deployment.Swap
	for artifact, address := range map[string]common.Address{
		RouterArtifact: swap.Router, QuoterArtifact: swap.Quoter,
	} {
		contract, err := c.At(ctx, artifact, address)
		testkit.Check(t, err)
		manager, err := Read[common.Address](ctx, contract, "poolManager")
		testkit.Check(t, err)
		if manager != c.Deployment.PoolManager {
			t.Errorf("%s uses the manager %s", artifact, manager)
		}
	}

	permit2, err := c.At(ctx, Permit2Artifact, swap.Permit2)
	testkit.Check(t, err)
	_, err = permit2.Send(ctx, Alice, "approve", c.WETH, swap.Router, big.NewInt(7), big.NewInt(1))
	testkit.Check(t, err)
	allowance, err := Read[*big.Int](ctx, permit2, "allowance", Alice, c.WETH, swap.Router)
	testkit.Check(t, err)
	chainID, err := c.Call(ctx, Tx{To: c.Deployment.Multicall3, Data: common.FromHex("0x3408e470")}) // getChainId()
	testkit.Check(t, err)
	if allowance.Int64() != 7 || new(big.Int).SetBytes(chainID).Int64() != 31337 {
		t.Errorf("Permit2 allows %s and Multicall3 is on chain %x", allowance, chainID)
	}
	_, err = c.Deployment.Encode()
	testkit.Check(t, err)
}

func TestSendChargesAnySenderAndReportsReverts(t *testing.T) {
	c, ctx := ForTest(t), t.Context()
	stranger := common.Address{0x57}
	testkit.Check(t, c.SetBalance(ctx, stranger, Ether("2")))
	weth, err := c.At(ctx, WETHArtifact, c.WETH)
	testkit.Check(t, err)

	receipt, err := weth.Pay(ctx, stranger, Ether("0.5"), "deposit")
	testkit.Check(t, err)
	balance, err := c.Balance(ctx, stranger)
	testkit.Check(t, err)
	if want := new(big.Int).Sub(Ether("1.5"), receipt.Fee()); balance.Cmp(want) != 0 {
		t.Errorf("balance %s, want %s", balance, want)
	}
	if _, err := weth.Send(ctx, stranger, "withdraw", Ether("1")); !errors.Is(err, ErrReverted) {
		t.Errorf("overdrawing gave %v", err)
	}

	var unlocked []common.Address
	testkit.Check(t, c.RPC(ctx, &unlocked, "eth_accounts"))
	if !slices.Equal(unlocked, Accounts) {
		t.Errorf("anvil's accounts are %v", unlocked)
	}
}

func TestPinnedTimeMovesOnlyWhenSkipped(t *testing.T) {
	c, ctx := ForTest(t), t.Context()
	const start = 4_000_000_000
	testkit.Check(t, c.PinTime(ctx))
	testkit.Check(t, c.SkipTo(ctx, start))
	testkit.Check(t, c.Skip(ctx, 60))
	_, err := c.Send(ctx, Tx{From: Alice, To: Bob})
	testkit.Check(t, err)
	testkit.Check(t, c.Mine(ctx, 3))
	_, now, err := c.Head(ctx)
	testkit.Check(t, err)
	if now != start+60 {
		t.Errorf("the clock moved by %d s, want 60", now-start)
	}
}

func TestCloseStopsTheNode(t *testing.T) {
	c, err := Start(t.Context())
	testkit.Check(t, err)
	c.Close()
	if _, _, err := c.Head(t.Context()); err == nil {
		t.Error("the node still answers")
	}
}

func TestSendOutlastsALostTransaction(t *testing.T) {
	c, ctx := ForTest(t), t.Context()
	testkit.Check(t, c.RPC(ctx, nil, "evm_setAutomine", false))
	sent := make(chan error)
	go func() {
		_, err := c.Send(ctx, Tx{From: Alice, To: Bob, Value: Ether("1")})
		sent <- err
	}()
	for pool := (struct{ Pending string }{"0x0"}); pool.Pending == "0x0"; {
		testkit.Check(t, c.RPC(ctx, &pool, "txpool_status"))
	}
	testkit.Check(t, c.RPC(ctx, nil, "anvil_dropAllTransactions"))
	testkit.Check(t, c.RPC(ctx, nil, "evm_setAutomine", true))
	testkit.Check(t, <-sent)
	if balance, err := c.Balance(ctx, Bob); err != nil || balance.Cmp(Ether("10001")) != 0 {
		t.Errorf("Bob has %s wei, %v", balance, err)
	}
}
