package position

import (
	"sort"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/assay/reading"
	"throne/wasm/chain"
)

// Portfolio is everything that one address holds.
type Portfolio struct {
	Head          chain.Head
	TokensChecked int
	Positions     []*Position // the most valuable first
	// Unread are the tokens whose balance could not be read: the holder may have some.
	Unread []*Position
	// PricedUSD8 is the sum of the values that are High. Unpriced names the positions that it leaves out.
	PricedUSD8 uint256.Int
	Unpriced   []string
}

// Gather judges what reading.ReadHeld found among a number of tokens.
func Gather(held reading.Snapshot, holder common.Address, tokens int) Portfolio {
	all := Portfolio{Head: held.Head, TokensChecked: tokens}
	for _, r := range held.Readings {
		p := Judge(r, holder, held.Head)
		if p.RawBalance == nil {
			all.Unread = append(all.Unread, p)
			all.TokensChecked--
			continue
		}
		all.Positions = append(all.Positions, p)
		if sum, err := amount.Add(all.PricedUSD8, p.worth()); err == nil && p.ValueConfidence == High {
			all.PricedUSD8 = sum
		} else {
			all.Unpriced = append(all.Unpriced, p.Symbol)
		}
	}
	sort.Slice(all.Positions, func(i, j int) bool {
		a, b := all.Positions[i].worth(), all.Positions[j].worth()
		return a.Gt(&b) || a == b && all.Positions[i].Symbol < all.Positions[j].Symbol
	})
	return all
}

func (p *Position) worth() (usd8 uint256.Int) {
	if p.ValueUSD8 != nil {
		usd8 = uint256.Int(*p.ValueUSD8)
	}
	return usd8
}
