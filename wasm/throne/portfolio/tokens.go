package portfolio

import (
	"context"
	"slices"
	"sort"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/chain/bind/erc20"
	"throne/wasm/deployment"
	"throne/wasm/throne/census"
)

// A Balance is what a wallet has of a ticker's token.
type Balance struct {
	census.Token
	Amount uint256.Int
	// Worth is in wei, at the pool's price. It means nothing unless Priced.
	Worth  uint256.Int
	Priced bool
}

// Tokens are a wallet's balances.
type Tokens struct {
	// Balances has those launched here first, and then the most valuable.
	Balances []Balance
	// Worth adds up the tokens that were launched here. Any other can claim whatever balance and price it likes.
	Worth uint256.Int
	// Silent counts the tokens that gave no balance, and Surplus the balances beyond the most that are kept.
	Silent, Surplus int
}

// maxBalances keeps the reading of their prices within one call's gas.
const maxBalances = 200

// SearchTokens asks every ticker's token for the wallet's balance. [Tokens.Ask] values what it finds.
func SearchTokens(ctx context.Context, client *chain.Client, file *deployment.File, all *census.Census, wallet common.Address) (*Tokens, error) {
	tokens, _, err := all.Read(ctx, client, file, nil)
	if err != nil {
		return nil, err
	}
	addresses := make([]common.Address, len(tokens))
	for i := range tokens {
		addresses[i] = tokens[i].Asset.Address
	}
	amounts, err := client.TokenBalances(ctx, wallet, addresses...)
	if err != nil {
		return nil, err
	}
	found := &Tokens{}
	for i, held := range slices.Backward(amounts) {
		if held == nil {
			found.Silent++
		} else if !held.IsZero() {
			found.Balances = append(found.Balances, Balance{Token: tokens[i], Amount: *held})
		}
	}
	found.sort()
	found.Surplus = max(len(found.Balances)-maxBalances, 0)
	found.Balances = found.Balances[:len(found.Balances)-found.Surplus]
	return found, nil
}

// Ask adds to a batch the reads that bring these balances, and those of some more tokens, up to date and value them.
// The function that it returns gives them once the batch is read.
//
// Only tokens that were launched here are asked. Any other could burn the gas of the whole batch, so its balance stays
// as [SearchTokens] found it.
func (t *Tokens) Ask(batch *chain.Batch, file *deployment.File, wallet common.Address, more []census.Token) func() (*Tokens, error) {
	next := &Tokens{Silent: t.Silent, Surplus: t.Surplus, Balances: slices.Clone(t.Balances)}
	for i := range more {
		if more[i].Launched && !slices.ContainsFunc(t.Balances, func(b Balance) bool { return b.Symbol == more[i].Symbol }) {
			next.Balances = append(next.Balances, Balance{Token: more[i]})
		}
	}
	tokens := make([]census.Token, len(next.Balances))
	for i := range next.Balances {
		b := &next.Balances[i]
		if tokens[i] = b.Token; b.Launched {
			chain.Into(batch, &b.Amount, erc20.At(b.Asset.Address).BalanceOf(wallet))
		}
	}
	asked := census.AskSpotPrices(batch, file, tokens)

	return func() (_ *Tokens, err error) {
		prices := asked()
		next.Balances = slices.DeleteFunc(next.Balances, func(b Balance) bool { return b.Amount.IsZero() })
		for i := range next.Balances {
			b := &next.Balances[i]
			if b.Worth, b.Priced = prices.Worth(&b.Token, b.Amount); !b.Priced {
				b.Worth.Clear()
			}
			if b.Launched && err == nil {
				next.Worth, err = amount.Add(next.Worth, b.Worth)
			}
		}
		next.sort()
		return next, err
	}
}

func (t *Tokens) sort() {
	sort.SliceStable(t.Balances, func(i, j int) bool {
		a, b := &t.Balances[i], &t.Balances[j]
		return a.Launched && !b.Launched || a.Launched == b.Launched && a.Worth.Gt(&b.Worth)
	})
}
