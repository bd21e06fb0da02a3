package portfolio

import (
	"context"
	"slices"
	"sort"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/chain"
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
	Balances []Balance
	// Worth adds up the tokens that were launched here. Any other can claim whatever balance and price it likes.
	Worth uint256.Int
	// Silent counts the tokens that gave no balance, and so may be missing.
	Silent int
}

// ReadTokens asks each of the candidates for the wallet's balance, and keeps those that it has. See [Tokens.Value].
func ReadTokens(ctx context.Context, client *chain.Client, wallet common.Address, candidates []census.Token) (*Tokens, error) {
	addresses := make([]common.Address, len(candidates))
	for i := range candidates {
		addresses[i] = candidates[i].Asset.Address
	}
	amounts, err := client.TokenBalances(ctx, wallet, addresses...)
	if err != nil {
		return nil, err
	}
	t := &Tokens{}
	for i, held := range amounts {
		if held == nil {
			t.Silent++
		} else if !held.IsZero() {
			t.Balances = append(t.Balances, Balance{Token: candidates[i], Amount: *held})
		}
	}
	return t, nil
}

// Value adds the reads of the balances' prices to a batch. Once that is read, the function that it returns values them
// and sorts them: those launched here first, and then by worth.
func (t *Tokens) Value(batch *chain.Batch, file *deployment.File) func() error {
	asked := census.AskSpotPrices(batch, file, t.Held())
	return func() (err error) {
		prices := asked()
		for i := range t.Balances {
			b := &t.Balances[i]
			if b.Worth, b.Priced = prices.Worth(&b.Token, b.Amount); !b.Priced {
				b.Worth.Clear()
			}
			if b.Launched && err == nil {
				t.Worth, err = amount.Add(t.Worth, b.Worth)
			}
		}
		slices.Reverse(t.Balances) // the newest first among equals
		sort.SliceStable(t.Balances, func(i, j int) bool {
			a, b := &t.Balances[i], &t.Balances[j]
			return a.Launched && !b.Launched || a.Launched == b.Launched && a.Worth.Gt(&b.Worth)
		})
		return err
	}
}

// Held lists the tokens of the balances.
func (t *Tokens) Held() []census.Token {
	held := make([]census.Token, len(t.Balances))
	for i := range held {
		held[i] = t.Balances[i].Token
	}
	return held
}
