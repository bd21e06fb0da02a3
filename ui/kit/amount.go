package kit

import (
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/text"
)

// maxSymbol is how much of a token's symbol is shown beside an amount.
const maxSymbol = 16

// Unit is what an amount counts. The zero Unit is ETH.
type Unit struct {
	Symbol   string
	Decimals uint8
}

// Amount shows a value in short. A tap shows it in full, with its evidence if it was read from the chain.
type Amount struct {
	Wired
	Value    uint256.Int
	Unit     Unit
	Evidence *chain.Citation

	inFull bool
}

// Figure is a value whose evidence is on show.
type Figure struct {
	Exact    string
	Value    uint256.Int
	Evidence []chain.Citation
}

func (c *Amount) unit() Unit {
	if c.Unit == (Unit{}) {
		return Unit{"ETH", 18}
	}
	return Unit{text.Safe(c.Unit.Symbol, maxSymbol), c.Unit.Decimals}
}

func (c *Amount) digits() string {
	if c.inFull {
		return amount.Exact(c.Value, c.unit().Decimals)
	}
	return amount.Short(c.Value, c.unit().Decimals)
}

func (c *Amount) exact() string {
	unit := c.unit()
	return amount.Exact(c.Value, unit.Decimals) + " " + unit.Symbol
}

func (c *Amount) reveal() {
	if c.Evidence == nil {
		c.inFull = !c.inFull
		return
	}
	c.App.Inspected = &Figure{Exact: c.exact(), Value: c.Value, Evidence: []chain.Citation{*c.Evidence}}
}
