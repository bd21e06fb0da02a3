// Package vault reads a PERK vault, previews what it pays and plans its transactions. It needs only
// the ABI of the vault that is live on chain 4663, and uses the guarded tender where a hook has one.
package vault

import (
	"cmp"
	"errors"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/deployment"
	"throne/wasm/swap"
)

// Decimals is that of both PERK and IMD.
const Decimals = 18

// The constants of every vault.
const (
	feeBps      = 100
	poolFee     = 12_500
	askInterval = 7 * 24 * 60 * 60
)

var (
	askPrice  = uint256.Int{5e17}
	askReward = uint256.Int{1e17}
	askCost   = uint256.Int{6e17}
	askAction = common.Hash([]byte("oracle.request@oracle-1\x00\x00\x00\x00\x00\x00\x00\x00\x00"))

	burnAddress   = common.Address{18: 0xde, 19: 0xad}
	intakeAddress = common.HexToAddress("0xa43e6F75ee006411F79Ac1C84120606C2330DE82")
)

// A Vault is one of the vaults that a deployment lists.
type Vault struct {
	deployment.Vault
	file *deployment.File
}

// Find returns the listed vault whose hook has that address, as typed. Without one it returns the first.
func Find(file *deployment.File, address string) (Vault, error) {
	if len(file.Vaults) == 0 {
		return Vault{}, errors.New("deployment.json lists no vault")
	}
	if address == "" {
		return Vault{file.Vaults[0], file}, nil
	}
	hook, err := file.ParseAddress(address)
	if err != nil {
		return Vault{}, err
	}
	for _, listed := range file.Vaults {
		if listed.Hook == hook {
			return Vault{listed, file}, nil
		}
	}
	return Vault{}, errors.New("deployment.json lists no vault at " + hook.Hex())
}

func (v *Vault) key() swap.Key {
	key := swap.Key{Currency0: v.PERK, Currency1: v.IMD, Fee: poolFee, TickSpacing: cmp.Or(v.TickSpacing, 60), Hooks: v.Hook}
	if v.IMD.Cmp(v.PERK) < 0 {
		key.Currency0, key.Currency1 = v.IMD, v.PERK
	}
	return key
}

// launchTicks names the ticks at which a launch puts its liquidity, for either order of currencies,
// so that one request can read what they hold. A trade that crosses any other is an estimate.
func launchTicks() *swap.Pool {
	var pool swap.Pool
	for _, index := range [...]int32{-887_220, -129_060, -129_000, -128_940, 128_940, 129_000, 129_060, 887_220} {
		pool.Ticks = append(pool.Ticks, swap.Tick{Index: index})
	}
	return &pool
}
