package devchain

import (
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"throne/internal/testkit"
)

func TestDemoKeepsItsHistoryThroughTheCache(t *testing.T) {
	c, ctx := DemoForTest(t), t.Context()
	throne, err := c.Throne(ctx)
	testkit.Check(t, err)

	for symbol, want := range map[string]common.Address{"THRONE": Deployer, "CROWN": Carol, "MOON": Erin, "TULIP": Bob} {
		holder, err := Read[common.Address](ctx, throne.Registry, "beneficiary", Ticker(symbol))
		testkit.Check(t, err)
		earned, err := Read[*big.Int](ctx, throne.Hook, "crownPaid", Ticker(symbol), common.Address{})
		testkit.Check(t, err)
		if holder != want || earned.Sign() == 0 {
			t.Errorf("%s is held by %s and has earned %s wei", symbol, holder, earned)
		}
	}

	for name, want := range map[string]int{"TickerRegistered": 8, "ChallengeOpened": 10, "Dethroned": 4, "ChallengeFailed": 2} {
		var logs []Log
		testkit.Check(t, c.RPC(ctx, &logs, "eth_getLogs", map[string]any{
			"address": c.Deployment.Registry, "fromBlock": "0x0", "topics": []common.Hash{throne.Registry.ABI.Events[name].ID},
		}))
		if len(logs) != want {
			t.Errorf("%d %s logs, want %d", len(logs), name, want)
		}
	}

	code, err := c.Code(ctx, c.Deployment.Hook)
	testkit.Check(t, err)
	if c.Deployment.CodeHashes[c.Deployment.Hook] != crypto.Keccak256Hash(code) {
		t.Error("the hook's code hash is not recorded")
	}
}

func TestDemoHasACommunity(t *testing.T) {
	c, ctx := DemoForTest(t), t.Context()
	community := testkit.Must(c.Community(ctx))(t)

	holder := testkit.Must(Read[common.Address](ctx, community.Registry, "beneficiary", Ticker("GUILD")))(t)
	guild := testkit.Must(c.At(ctx, "Coalition", holder))(t)
	for _, member := range []common.Address{Alice, Bob, Dave} {
		if due := testkit.Must(Read[*big.Int](ctx, guild, "claimableFees", member, common.Address{}))(t); due.Sign() == 0 {
			t.Errorf("GUILD's coalition owes %s nothing", member)
		}
	}

	hive := testkit.Must(community.LatestCoalition(ctx))(t)
	testkit.Must(hive.Pay(ctx, Newcomer, Ether("0.1"), "join", new(big.Int)))(t)

	for symbol, want := range map[string]int64{"THRONE": 1, "CROWN": 3, "GUILD": 2, "ACORN": 0} {
		if got := testkit.Must(Read[*big.Int](ctx, community.Profiles, "versionCount", Ticker(symbol)))(t); got.Int64() != want {
			t.Errorf("%s has %d versions of its profile, want %d", symbol, got, want)
		}
	}
}

func TestDemoIsReadyForAChallenge(t *testing.T) {
	c, ctx := DemoForTest(t), t.Context()
	throne, err := c.Throne(ctx)
	testkit.Check(t, err)

	_, err = throne.Challenge(ctx, Heir, "THRONE", Heir)
	testkit.Check(t, err)
	if _, err := throne.Challenge(ctx, Heir, "CROWN", Heir); err == nil {
		t.Error("CROWN has no live challenge")
	}
	_, now, err := c.Head(ctx)
	testkit.Check(t, err)
	if now < TestTime || now > TestTime+Hour {
		t.Errorf("the clock is at %d, want about %d", now, TestTime)
	}
}
