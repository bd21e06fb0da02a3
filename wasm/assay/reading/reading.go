// Package reading fetches what Assay needs to know about Stock Tokens, all at one block.
//
// A Reading is decoded from its citations and from nothing else, so a claim can be worked out again
// from the evidence that it cites.
package reading

import (
	"bytes"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/abi"
	"throne/wasm/amount"
	"throne/wasm/assay/bind/access"
	"throne/wasm/assay/bind/factory"
	"throne/wasm/assay/bind/feed"
	"throne/wasm/assay/bind/stock"
	"throne/wasm/assay/catalog"
	"throne/wasm/assay/rules"
	"throne/wasm/chain"
	"throne/wasm/text"
)

// Reading is one asset at one block. A nil field was not asked for, or could not be read.
type Reading struct {
	Asset  catalog.Asset
	Symbol string
	Token  rules.Token
	Feed   rules.Feed
	Supply *uint256.Int

	Balance *uint256.Int
	Blocked *bool

	Citations []chain.Citation
}

// Decode interprets the citations about an asset and, if there is one, a holder.
func Decode(c *catalog.Catalog, asset catalog.Asset, holder *common.Address, cited []chain.Citation) *Reading {
	token, prices := stock.At(asset.Token), feed.At(asset.Feed)
	r := &Reading{
		Asset: asset, Symbol: asset.Symbol, Citations: cited,
		Supply: answer(cited, token.TotalSupply()),
		Token: rules.Token{
			Address:       asset.Token,
			Multiplier:    answer(cited, token.UiMultiplier()),
			NewMultiplier: answer(cited, token.NewUIMultiplier()),
			EffectiveAt:   answer(cited, token.EffectiveAt()),
			Decimals:      answer(cited, token.Decimals()),
			OraclePaused:  answer(cited, token.OraclePaused()),
			Paused:        answer(cited, token.Paused()),
			UID:           answer(cited, token.Uid()),
		},
		Feed: rules.Feed{
			Address:     asset.Feed,
			Heartbeat:   asset.Heartbeat,
			Round:       answer(cited, prices.LatestRoundData()),
			Decimals:    answer(cited, prices.Decimals()),
			Description: answer(cited, prices.Description()),
		},
	}
	if r.Token.UID != nil {
		r.Token.Registered = answer(cited, factory.At(c.Factory).TokenAddress(*r.Token.UID))
	}
	if symbol := answer(cited, token.Symbol()); symbol != nil {
		r.Symbol = text.Safe(*symbol, catalog.MaxSymbol)
	}
	if r.Symbol == "" {
		r.Symbol = amount.ShortAddress(asset.Token)
	}
	if holder != nil {
		r.Balance = answer(cited, token.BalanceOf(*holder))
		r.Blocked = answer(cited, access.At(c.AccessRegistry).IsBlocked(*holder))
	}
	return r
}

func answer[T any](cited []chain.Citation, call abi.Call[T]) *T {
	if value, err := call.Decode(result(cited, call.To, call.Signature, call.Data)); err == nil {
		return &value
	}
	return nil
}

func result(cited []chain.Citation, to common.Address, signature string, data []byte) []byte {
	for i := range cited {
		if c := &cited[i]; c.To == to && c.Signature == signature && bytes.Equal(c.Data, data) && !c.Reverted {
			return c.Result
		}
	}
	return nil
}

// CiteToken returns the evidence of some of the token's functions, and of its symbol if no list gave it.
func (r *Reading) CiteToken(functions ...string) []chain.Citation {
	return r.cite(r.Asset.Token, append(functions, "symbol"))
}

// CiteFeed returns the evidence of the price.
func (r *Reading) CiteFeed() []chain.Citation {
	return r.cite(r.Asset.Feed, []string{"latestRoundData", "decimals", "description"})
}

func (r *Reading) cite(contract common.Address, functions []string) (cited []chain.Citation) {
	for _, c := range r.Citations {
		if c.To == contract && !c.Reverted && slices.Contains(functions, c.Function()) {
			cited = append(cited, c)
		}
	}
	return cited
}

// PriceDown is the feed's price of one token, provided that the feed describes this token.
func (r *Reading) PriceDown(now uint64) (uint256.Int, rules.Fault) {
	price, fault := r.Feed.PriceDown(now)
	if foreign := r.Feed.PairingFault(r.Symbol); foreign != "" && (fault == "" || fault == rules.Stale) {
		return uint256.Int{}, foreign
	}
	return price, fault
}

// Diverges reports whether a token is known not to stand for exactly one share.
func (r *Reading) Diverges() bool {
	return r.Token.MultiplierFault() == "" && *r.Token.Multiplier != amount.New(rules.One)
}
