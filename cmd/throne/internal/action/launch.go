package action

import (
	"cmp"
	"context"
	"fmt"

	"throne/wasm/throne/launch"
	"throne/wasm/wallet"
)

var (
	symbolParam      = Param{"symbol", "SYMBOL", "the new ticker: 1 to 16 letters and digits", Positional}
	nameParam        = Param{"name", "NAME", "the token's name", Required}
	supplyParam      = Param{"supply", "TOKENS", "how many there are, all locked in the pool; " + launch.DefaultOpening().Amount + " by default", Optional}
	marketCapParam   = Param{"market-cap", "ETH", "what all the tokens in the pool are worth at the opening price", Optional}
	priceParam       = Param{"price", "ETH", "the opening price of one token, in place of a market cap", Optional}
	cutParam         = Param{"cut", "PERCENT", "the fee that each trade pays the throne, up to 5; 1 by default", Optional}
	beneficiaryParam = Param{"beneficiary", "ADDRESS", "the throne's first holder, if not the sender", Optional}
	firstBuyParam    = Param{"first-buy", "ETH", "what to spend on the token in the same transaction", Optional}
	tokenParam       = Param{"token", "TOKEN_ADDRESS", "the token's address; its own symbol becomes the ticker", Positional}
	seedParam        = Param{"amount", "TOKEN_AMOUNT", "the tokens to lock in the pool for good, in whole units", Positional}
)

var launchActions = []Action{
	{
		"launch", "Launch a token with its ticker and its pool, by default at a market cap of " + launch.DefaultOpening().Price + " ETH",
		[]string{"GOLD --name Gold", "GOLD --name 'Gold Club' --market-cap 20 --cut 2 --first-buy 0.5"},
		[]Param{symbolParam, nameParam, supplyParam, marketCapParam, priceParam, cutParam, beneficiaryParam, firstBuyParam}, launchToken,
	},
	{"register", "Give an existing token its ticker", []string{"0x…"}, []Param{tokenParam, beneficiaryParam}, register},
	{
		"open-pool", "Open the pool of a registered token, as its throne's holder", []string{"GOLD 1000000 --market-cap 10"},
		[]Param{tickerParam, seedParam, marketCapParam, priceParam}, openPool,
	},
}

// price enters the opening price, if one was given, and returns the argument that it came from.
func (r *Request) price(form *launch.OpeningForm) (Param, error) {
	switch {
	case r.given(priceParam) && r.given(marketCapParam), !r.given(priceParam) && !r.given(marketCapParam) && form.Price == "":
		return Param{}, fmt.Errorf("give one of %s and %s", r.Label(marketCapParam), r.Label(priceParam))
	case r.given(priceParam):
		form.Price, form.PriceOfAll = r.text(priceParam), false
		return priceParam, nil
	case r.given(marketCapParam):
		form.Price, form.PriceOfAll = r.text(marketCapParam), true
	}
	return marketCapParam, nil
}

func launchToken(_ context.Context, r *Request) ([]wallet.Intent, error) {
	form := launch.Form{
		Name: r.text(nameParam), Symbol: r.text(symbolParam), Cut: r.text(cutParam), FirstBuy: r.text(firstBuyParam), Opening: launch.DefaultOpening(),
	}
	if r.given(supplyParam) {
		form.Opening.Amount = r.text(supplyParam)
	}
	priced, err1 := r.price(&form.Opening)
	beneficiary, err2 := r.recipient(beneficiaryParam)
	l, errs := form.Parse()
	if err := cmp.Or(err1, err2, errs.Symbol, r.blame(nameParam, errs.Name), r.blame(cutParam, errs.Cut),
		r.blame(supplyParam, errs.Opening.Amount), r.blame(priced, errs.Opening.Price), r.blame(firstBuyParam, errs.FirstBuy)); err != nil {
		return nil, err
	}
	l.Beneficiary = beneficiary
	return one(l.Intent(r.Chain, r.Deployment))
}

func register(_ context.Context, r *Request) ([]wallet.Intent, error) {
	token, err1 := r.address(tokenParam)
	beneficiary, err2 := r.recipient(beneficiaryParam)
	if err := cmp.Or(err1, err2); err != nil {
		return nil, err
	}
	return one(launch.Register(r.Chain, r.Deployment, token, beneficiary))
}

func openPool(ctx context.Context, r *Request) ([]wallet.Intent, error) {
	form := launch.OpeningForm{Amount: r.text(seedParam)}
	priced, err := r.price(&form)
	if err != nil {
		return nil, err
	}
	t, err := r.ticker(ctx)
	if err != nil {
		return nil, err
	}
	opening, errs := form.Parse(t.Asset(), launch.DefaultCutBps)
	if err := cmp.Or(r.blame(seedParam, errs.Amount), r.blame(priced, errs.Price)); err != nil {
		return nil, err
	}
	return one(launch.OpenPool(r.Chain, r.Deployment, opening))
}
