package parity

import (
	"bytes"
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/cmd/dev/devchain"
	"throne/wasm/vault"
	"throne/wasm/vault/bind/hook"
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
	e.check(err)
	listed, err := vault.Find(&c.Deployment, "")
	e.check(err)
	return &vaultRig{e, contracts, vault.Planner{Vault: listed, Chain: e.trader.Chain}}
}

func demoVault(t *testing.T) *vaultRig { return openVault(t, devchain.DemoForTest(t)) }

// freshVault launches a vault whose IMD stands at an address that fixes the order of the currencies.
func freshVault(t *testing.T, imd common.Address) *vaultRig {
	const ownerSlot = "0x5" // Install keeps no storage
	ctx, e := t.Context(), newExchange(t, devchain.ForTest(t))
	_, err := e.chain.Install(ctx, imd, "IMDStandIn", devchain.Operator)
	e.check(err)
	e.check(e.chain.RPC(ctx, nil, "anvil_setStorageAt", imd, ownerSlot, common.BytesToHash(devchain.Operator[:])))
	_, err = e.chain.LaunchVault(ctx, imd)
	e.check(err)
	return openVault(t, e.chain)
}

func (r *vaultRig) snapshot(viewer common.Address) *vault.Snapshot {
	r.t.Helper()
	s, err := r.planner.Vault.Read(r.t.Context(), r.planner.Chain, viewer)
	r.check(err)
	return &s
}

// dropGuardedTender makes the hook stand in for the live one: its dispatcher forgets that function.
func (r *vaultRig) dropGuardedTender() {
	code, err := r.chain.Code(r.t.Context(), r.Hook.Address)
	r.check(err)
	const push4, eq = 0x63, 0x14
	selector := hook.At(r.Hook.Address).Tender2(uint256.Int{}, uint256.Int{}, uint256.Int{}).Data[:4]
	at := bytes.Index(code, append(append([]byte{push4}, selector...), eq))
	if at < 0 {
		r.t.Fatal("the dispatcher has no guarded tender")
	}
	code[at+4]++
	r.check(r.chain.SetCode(r.t.Context(), r.Hook.Address, code))
}

func (r *vaultRig) wantAmount(what string, got uint256.Int, want *big.Int) {
	r.t.Helper()
	if got.ToBig().Cmp(want) != 0 {
		r.t.Fatalf("%s is %s, want %s", what, got.Dec(), want)
	}
}

func wholeTokens(literal string) uint256.Int { return *uint256.MustFromBig(devchain.Ether(literal)) }
