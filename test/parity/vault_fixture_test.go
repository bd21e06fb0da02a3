package parity

import (
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/wasm/vault"
)

var deadAddress = common.HexToAddress("0xdead")

// vaultRig is a vault on a chain, seen through the code that ships and acted on through devchain.
type vaultRig struct {
	*exchange
	devchain.Vault
	planner vault.Planner
}

func openVault(t *testing.T, c *devchain.Chain) *vaultRig {
	e := newExchange(t, c)
	contracts, err := c.Vault(t.Context())
	testkit.Check(e.t, err)
	listed, err := vault.Find(&c.Deployment, "")
	testkit.Check(e.t, err)
	return &vaultRig{e, contracts, vault.Planner{Vault: listed, Chain: e.trader.Chain}}
}

func demoVault(t *testing.T) *vaultRig { return openVault(t, devchain.DemoForTest(t)) }

// freshVault launches a vault whose IMD stands at an address that fixes the order of the currencies.
func freshVault(t *testing.T, imd common.Address) *vaultRig {
	const ownerSlot = "0x5" // Install keeps no storage
	ctx, e := t.Context(), newExchange(t, devchain.ForTest(t))
	_, err := e.chain.Install(ctx, imd, "IMDStandIn", devchain.Operator)
	testkit.Check(e.t, err)
	testkit.Check(e.t, e.chain.RPC(ctx, nil, "anvil_setStorageAt", imd, ownerSlot, common.BytesToHash(devchain.Operator[:])))
	_, err = e.chain.LaunchVault(ctx, imd)
	testkit.Check(e.t, err)
	return openVault(t, e.chain)
}

func (r *vaultRig) snapshot(viewer common.Address) *vault.Snapshot {
	r.t.Helper()
	s, err := r.planner.Vault.Read(r.t.Context(), r.planner.Chain, viewer)
	testkit.Check(r.t, err)
	return &s
}

func (r *vaultRig) wantAmount(what string, got uint256.Int, want *big.Int) {
	r.t.Helper()
	if got.ToBig().Cmp(want) != 0 {
		r.t.Fatalf("%s is %s, want %s", what, got.Dec(), want)
	}
}

func wholeTokens(literal string) uint256.Int { return *uint256.MustFromBig(devchain.Ether(literal)) }
