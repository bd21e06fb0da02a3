package devchain

import (
	"bytes"
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"throne/cmd/dev/deploy"
	"throne/wasm/swap"
)

// Vault acts on a vault as its users do. IMD and Intake are stand-ins, and Operator owns IMD.
type Vault struct {
	Hook, PERK, IMD, Intake Contract

	chain *Chain
}

var (
	intakeAddress = common.HexToAddress("0xa43e6F75ee006411F79Ac1C84120606C2330DE82")
	oracleAction  = [32]byte(common.RightPadBytes([]byte("oracle.request@oracle-1"), 32))
)

// LaunchVault runs the production script against an IMD stand-in, and puts the Intake's stand-in
// in place. Heir receives a tenth of the PERK, and Operator a hundredth.
func (c *Chain) LaunchVault(ctx context.Context, imd common.Address) (Vault, error) {
	if _, err := c.Install(ctx, intakeAddress, "IntakeStandIn"); err != nil {
		return Vault{}, err
	}
	if _, err := c.RunScript(ctx, Operator, deploy.Vault(imd, Heir)); err != nil {
		return Vault{}, err
	}
	v, err := c.Vault(ctx)
	if err != nil {
		return Vault{}, err
	}
	return v, v.SetAskPrice(ctx, Ether("0.5"))
}

// Vault returns the first vault that c.Deployment lists.
func (c *Chain) Vault(ctx context.Context) (Vault, error) {
	listed := c.Deployment.Vaults[0]
	hook, err1 := c.At(ctx, "PerkVaultHook", listed.Hook)
	perk, err2 := c.At(ctx, "PerkToken", listed.PERK)
	imd, err3 := c.At(ctx, "IMDStandIn", listed.IMD)
	intake, err4 := c.At(ctx, "IntakeStandIn", intakeAddress)
	return Vault{hook, perk, imd, intake, c}, errors.Join(err1, err2, err3, err4)
}

// Buy spends base units of IMD on PERK.
func (v Vault) Buy(ctx context.Context, from common.Address, imd *big.Int) error {
	return v.swap(ctx, from, v.IMD.Address, imd)
}

// Sell sells base units of PERK.
func (v Vault) Sell(ctx context.Context, from common.Address, perk *big.Int) error {
	return v.swap(ctx, from, v.PERK.Address, perk)
}

func (v Vault) swap(ctx context.Context, from, sold common.Address, amount *big.Int) error {
	key := swap.Key{Currency0: v.PERK.Address, Currency1: v.IMD.Address, Fee: 12_500, TickSpacing: 60, Hooks: v.Hook.Address}
	if key.Currency1.Cmp(key.Currency0) < 0 {
		key.Currency0, key.Currency1 = key.Currency1, key.Currency0
	}
	return v.chain.Swap(ctx, from, key, sold == key.Currency0, amount)
}

// Tender approves and tenders base units of PERK, unguarded.
func (v Vault) Tender(ctx context.Context, from common.Address, perk *big.Int) error {
	if _, err := v.PERK.Send(ctx, from, "approve", v.Hook.Address, perk); err != nil {
		return err
	}
	method := "tender"
	if len(v.Hook.ABI.Methods[method].Inputs) != 1 {
		method += "0" // go-ethereum numbers overloads in the ABI's order
	}
	_, err := v.Hook.Send(ctx, from, method, perk)
	return err
}

// Mint gives an account base units of IMD.
func (v Vault) Mint(ctx context.Context, to common.Address, imd *big.Int) error {
	_, err := v.IMD.Send(ctx, Operator, "mint", to, imd)
	return err
}

// SetBlocked puts an account on IMD's blocklist or takes it off.
func (v Vault) SetBlocked(ctx context.Context, account common.Address, blocked bool) error {
	_, err := v.IMD.Send(ctx, Operator, "setBlocked", account, blocked)
	return err
}

// SetAskPrice reprices oracle answers at the Intake.
func (v Vault) SetAskPrice(ctx context.Context, imd *big.Int) error {
	_, err := v.Intake.Send(ctx, Operator, "setPrice", oracleAction, v.IMD.Address, imd)
	return err
}

// BuyDeferring is Buy while IMD blocks the vault, which leaves the fee pending.
func (v Vault) BuyDeferring(ctx context.Context, from common.Address, imd *big.Int) error {
	return errors.Join(v.SetBlocked(ctx, v.Hook.Address, true), v.Buy(ctx, from, imd), v.SetBlocked(ctx, v.Hook.Address, false))
}

// DropGuardedTender makes the hook stand in for the live one: its dispatcher forgets that function.
func (v Vault) DropGuardedTender(ctx context.Context) error {
	code, err := v.chain.Code(ctx, v.Hook.Address)
	if err != nil {
		return err
	}
	const push4, eq = 0x63, 0x14
	selector := crypto.Keccak256([]byte("tender(uint256,uint256,uint256)"))[:4]
	at := bytes.Index(code, slices.Concat([]byte{push4}, selector, []byte{eq}))
	if at < 0 {
		return errors.New("the hook's dispatcher has no guarded tender")
	}
	code[at+4]++
	return v.chain.SetCode(ctx, v.Hook.Address, code)
}
