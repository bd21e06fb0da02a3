package launch

import (
	"errors"
	"sort"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/swap"
	"throne/wasm/wallet"
)

// The pool that the launcher opens, and its bounds.
const (
	tickSpacing = 200
	maxTick     = swap.MaxTick / tickSpacing * tickSpacing
	// DefaultCutBps is the cut of a pool opened for an existing token, and of a launch that names none.
	DefaultCutBps = 100
	maxCutBps     = 500
)

var (
	maxAmount = *uint256.MustFromDecimal("1000000000000000000000000000000000")
	// maxLiquidity is what the PoolManager lets one tick hold at this spacing.
	maxLiquidity, _ = amount.DivDown(uint256.Int{1<<64 - 1, 1<<64 - 1}, amount.New(8874))
)

var (
	errPriceTooLow  = errors.New("a pool cannot open at so low a price; raise it")
	errPriceTooHigh = errors.New("a pool cannot hold this many tokens at so high a price; lower either")
)

// A typed price keeps priceDigits below the wei. The price of one base unit needs unitPriceDigits,
// since at the last tick it is 10^-39 wei.
const (
	priceDigits     = 18
	unitPriceDigits = 45
)

var unitPriceScale, _ = amount.Pow10(unitPriceDigits - priceDigits)

// An Opening is a pool as the launcher would open it: only tokens, for sale from one price upward.
type Opening struct {
	Market swap.Market
	Amount uint256.Int
	Tick   int32
	CutBps uint16
}

// OpeningForm is what someone types to open a pool.
type OpeningForm struct {
	Amount, Price string
	// PriceOfAll makes Price the value of the whole amount instead of one token's.
	PriceOfAll bool
}

// DefaultOpening is dear enough that whoever buys first gets under a tenth of the supply for 1 ETH.
func DefaultOpening() OpeningForm {
	return OpeningForm{Amount: "1 000 000 000", Price: "10", PriceOfAll: true}
}

// OpeningErrors says what is wrong with each field of an OpeningForm.
type OpeningErrors struct{ Amount, Price error }

// Parse returns the opening nearest to the typed price, or nil. Usable ticks lie 2% apart.
func (f *OpeningForm) Parse(token swap.Asset, cutBps uint16) (*Opening, OpeningErrors) {
	var errs OpeningErrors
	size, err := token.Parse(f.Amount)
	switch {
	case err != nil:
		errs.Amount = err
	case size.IsZero():
		errs.Amount = errors.New("enter more than zero")
	case size.Gt(&maxAmount):
		errs.Amount = errors.New("the most is " + token.Exact(maxAmount))
	}
	price, err := amount.Parse(f.Price, amount.ETHDecimals+priceDigits, swap.ETH.Symbol)
	if errs.Price = err; errs != (OpeningErrors{}) {
		return nil, errs
	}

	// Both kinds of price become that of one base unit, with enough digits for the dearest and cheapest.
	units := size
	if !f.PriceOfAll {
		units, err = amount.Pow10(token.Decimals)
	}
	if err == nil {
		price, err = amount.MulDivDown(price, unitPriceScale, units)
	}
	if err != nil {
		return nil, OpeningErrors{Price: errPriceTooHigh}
	}
	opening, err := open(token, size, price, cutBps)
	return opening, OpeningErrors{Price: err}
}

// open builds the pool whose tick is nearest to a price in wei per 10^unitPriceDigits base units.
func open(token swap.Asset, size, price uint256.Int, cutBps uint16) (*Opening, error) {
	// The pool counts tokens per wei, so they get cheaper as the tick rises.
	tickAt := func(i int) int32 { return int32(i+1)*tickSpacing - maxTick }
	tick := tickAt(sort.Search(2*maxTick/tickSpacing-1, func(i int) bool {
		halfway := swap.Price(swap.SqrtPriceAt(tickAt(i)+tickSpacing/2), false, unitPriceDigits)
		return halfway.Lt(&price)
	}))
	return openAt(token, size, tick, cutBps)
}

func openAt(token swap.Asset, size uint256.Int, tick int32, cutBps uint16) (*Opening, error) {
	top, bottom := swap.SqrtPriceAt(tick), swap.SqrtPriceAt(-maxTick)
	liquidity, err := amount.MulDivDown(size, swap.SqrtPriceAt(0), amount.SubOrZero(top, bottom))
	if err != nil || liquidity.Gt(&maxLiquidity) {
		return nil, errPriceTooHigh
	}
	if liquidity.IsZero() || tick == maxTick {
		return nil, errPriceTooLow
	}
	pool := swap.Pool{Key: swap.Key{Currency1: token.Address, TickSpacing: tickSpacing}, SqrtPrice: top, Tick: tick}
	pool.SetSolePosition(-maxTick, tick, liquidity)
	return &Opening{Market: newMarket(&pool, token, cutBps), Amount: size, Tick: tick, CutBps: cutBps}, nil
}

// OneEtherBuys says how much of the opening a first buyer takes with 1 ETH.
func (o *Opening) OneEtherBuys() string {
	first, err := o.FirstBuy(amount.New(1e18))
	switch {
	case errors.Is(err, errBuysOut):
		return "all of it"
	case err != nil:
		return "nothing"
	}
	return o.Market.Token.Short(first.Received) + " (" + first.Share() + ")"
}

// Terms describes the opening: its real price, and what a first buyer would get.
func (o *Opening) Terms() []wallet.Line {
	return append(o.termsLocking(o.Amount), wallet.Line{Label: "First 1 ETH buys", Value: o.OneEtherBuys()})
}

func (o *Opening) termsLocking(locked uint256.Int) []wallet.Line {
	m := &o.Market
	unitPrice := swap.Price(m.Pool.SqrtPrice, false, unitPriceDigits)
	scale, _ := amount.Pow10(unitPriceDigits)
	// The bound on liquidity keeps this far from overflowing.
	value, _ := amount.MulDivDown(unitPrice, o.Amount, scale)
	return []wallet.Line{
		{Label: "Locked for good", Value: m.Token.Readable(locked)},
		{Label: "One token opens at", Value: m.SpotPrice()},
		{Label: "All, at that price", Value: amount.ShortETH(value)},
		{Label: "Fee on each trade", Value: amount.Percent(uint64(o.CutBps))},
	}
}
