package launch

import (
	"context"
	"errors"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/chain/bind/erc20"
	"throne/wasm/deployment"
	"throne/wasm/swap"
	"throne/wasm/text"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
)

// maxDecimals is the most at which one whole token fits 256 bits.
const maxDecimals = 77

var (
	errChallenged = errors.New("the pool cannot open during a challenge; wait until it is finalized")
	errNoDecimals = errors.New("the token does not state its decimals, or states more than 77, so a price for it would mean nothing")
)

// A Stage is how far an existing token has come.
type Stage int

// The stages, in order.
const (
	Unregistered Stage = iota
	Registered
	Trading
)

// Existing is a token that was not made by the launcher, on its way to a ticker and a pool.
type Existing struct {
	// Token has the ticker's symbol.
	Token swap.Asset
	Name  string
	Stage Stage
	// Unfit is why the token cannot have a ticker, if it cannot.
	Unfit        error
	Availability Availability
	Holder       common.Address
	// Balance is the viewer's, if BalanceErr is nil.
	Balance    uint256.Int
	BalanceErr error

	challenged, hasDecimals bool
	allowance               chain.Result[uint256.Int]
}

// Inspect reads what an address is as a token: one request, and another while it is unregistered.
func Inspect(ctx context.Context, r chain.Reader, file *deployment.File, token, viewer common.Address) (*Existing, error) {
	var batch chain.Batch
	var found lens.LookupTokenResult
	chain.Into(&batch, &found, lens.At(file.Lens).LookupToken(token))
	balance := chain.Add(&batch, erc20.At(token).BalanceOf(viewer))
	allowance := chain.Add(&batch, erc20.At(token).Allowance(viewer, file.Launcher))
	ownSymbol := chain.Add(&batch, erc20.At(token).Symbol())
	if _, err := r.Read(ctx, &batch); err != nil {
		return nil, err
	}

	facts, row := &found.Facts, &found.Row
	e := &Existing{
		Token:       swap.Asset{Address: token, Symbol: row.Info.Symbol, Decimals: facts.Decimals},
		Name:        text.Safe(facts.Name, maxNameBytes),
		Holder:      row.Info.Holder,
		challenged:  row.LatestChallenge.Status == throne.StatusLive,
		hasDecimals: facts.DecimalsOk && facts.Decimals <= maxDecimals,
		allowance:   allowance,
	}
	e.Balance, e.BalanceErr = balance.Get()

	// The registry upper-cases a symbol but, unlike a form, forgives no padding and no "$".
	symbol, err := throne.ParseSymbol(facts.Symbol)
	switch {
	case row.HasPool:
		e.Stage = Trading
	case row.Info.Symbol != "":
		e.Stage = Registered
	case !facts.SymbolOk:
		e.Unfit = whyNoSymbol(ownSymbol, facts, file)
	case err != nil || len(symbol) != len(facts.Symbol):
		e.Unfit = errors.New("its symbol, “" + text.Safe(facts.Symbol, 32) + "”, is not 1 to 16 letters and digits, so it cannot have a ticker")
	case !e.hasDecimals:
		e.Unfit = errors.New(errNoDecimals.Error() + " and its pool could not open here; a ticker would be taken for nothing")
	default:
		e.Token.Symbol = symbol
		if e.Availability, err = CheckSymbol(ctx, r, file, symbol); err != nil {
			return nil, err
		}
		if e.Availability.Taken() != nil {
			e.Unfit = errors.New("$" + symbol + " already belongs to another token, " + e.Availability.Token.Hex() + ", for good")
		}
	}
	return e, nil
}

// whyNoSymbol tells a token whose symbol the registry cannot read from an address that is no token.
func whyNoSymbol(symbol chain.Result[string], facts *lens.TokenFacts, file *deployment.File) error {
	const cannot = ", so the registry cannot read it and the token cannot have a ticker"
	_, err := symbol.Get()
	switch answer := symbol.Citation(); {
	case err == nil:
		return errors.New("the token's symbol is too long, or takes too much gas" + cannot)
	case !answer.Reverted && len(answer.Result) == common.HashLength:
		return errors.New("the token gives its symbol as bytes32 and not as a string" + cannot)
	case facts.TotalSupplyOk:
		return errors.New("the token does not state a symbol" + cannot)
	}
	return errors.New("that address does not answer as a token with a symbol; check it, and that it is on " + file.ChainName)
}

// CanOpen returns why an account cannot open the token's pool now, if it cannot.
func (e *Existing) CanOpen(account common.Address) error {
	switch {
	case e.Stage == Unregistered:
		return errors.New("register the ticker first")
	case e.Stage == Trading:
		return errors.New("this ticker already has its one pool")
	case account != e.Holder:
		return errors.New("only the throne's holder, " + amount.ShortAddress(e.Holder) + ", can open the pool; switch to that account")
	case e.challenged:
		return errChallenged
	case !e.hasDecimals:
		return errNoDecimals
	}
	return e.BalanceErr
}

// CanAfford returns an error if the viewer holds less than the opening locks.
func (e *Existing) CanAfford(o *Opening) error {
	if o.Amount.Gt(&e.Balance) {
		return errors.New("the wallet holds only " + e.Token.Exact(e.Balance) + "; lock less")
	}
	return nil
}
