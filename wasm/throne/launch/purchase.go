package launch

import (
	"errors"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/swap"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/launchbuy"
	"throne/wasm/throne/bind/launcher"
	"throne/wasm/wallet"
)

// RiskFirstBuy is said beside a launch that also buys, and in its review.
const RiskFirstBuy = "Anyone can see how much of the supply you took. Like any trade, your buy pays the fee to the throne's holder."

var (
	errNoLaunchAndBuy = errors.New("this deployment cannot launch and buy in one transaction; launch without a first buy")
	errBuysOut        = errors.New("the whole supply costs less than that; buy for less")
)

// A Purchase is the first buy from an opening. It is exact, since no swap can come before it.
type Purchase struct {
	Paid, Received uint256.Int
	// Left is what stays in the pool: all but what was received and its fee.
	Left uint256.Int
	// ShareBps is Received as a part of all the opening's tokens.
	ShareBps uint64
}

// FirstBuy returns what wei buys, after the cut, as soon as the pool is open.
func (o *Opening) FirstBuy(wei uint256.Int) (*Purchase, error) {
	q, err := o.Market.Pool.Quote(swap.Order{ZeroForOne: true, Amount: wei}, o.Market.Hook)
	switch {
	case err != nil:
		return nil, err
	case q.Partial:
		return nil, errBuysOut
	case q.Out.IsZero():
		return nil, errors.New("that buys nothing at this price; buy for more")
	}
	left := amount.SubOrZero(amount.SubOrZero(o.Amount, q.Out), q.HookFee)
	return &Purchase{Paid: wei, Received: q.Out, Left: left, ShareBps: amount.Scale(q.Out, o.Amount, amount.BasisPoints)}, nil
}

// parseFirstBuy gives nil for a blank or zero amount, and while there is no opening to buy from.
func parseFirstBuy(typed string, o *Opening) (*Purchase, error) {
	wei, err := amount.ParseETH(typed)
	switch {
	case errors.Is(err, amount.ErrEmpty):
		return nil, nil
	case err != nil || wei.IsZero() || o == nil:
		return nil, err
	}
	return o.FirstBuy(wei)
}

// Share words the purchase's part of the supply.
func (p *Purchase) Share() string {
	if p.ShareBps == 0 {
		return "under 0.01%"
	}
	return amount.Percent(p.ShareBps)
}

// SupplyRisk says what becomes of the supply.
func (l Launch) SupplyRisk() string {
	if l.FirstBuy == nil {
		return RiskSupplyLocked
	}
	return "All that you do not buy is locked in the pool for good. Nobody can withdraw it, you included, and what buyers pay goes only to sellers."
}

// Terms describes the pool as the launch leaves it.
func (l Launch) Terms() []wallet.Line {
	if l.FirstBuy == nil {
		return l.Opening.Terms()
	}
	return l.Opening.termsLocking(l.FirstBuy.Left)
}

// FirstBuyTerms describes the launcher's own buy, if there is one.
func (l Launch) FirstBuyTerms() []wallet.Line {
	if l.FirstBuy == nil {
		return nil
	}
	return []wallet.Line{
		{Label: "You receive exactly", Value: l.Opening.Market.Token.Exact(l.FirstBuy.Received)},
		{Label: "Your share of the supply", Value: l.FirstBuy.Share()},
	}
}

// addFirstBuy turns the plan of a launch into one that also buys for the sender.
func (l Launch) addFirstBuy(plan *wallet.Plan, file *deployment.File, params launcher.LaunchParams, from common.Address) error {
	if !file.HasLaunchAndBuy() {
		return errNoLaunchAndBuy
	}
	plan.Title += " and buy for " + amount.ExactETH(l.FirstBuy.Paid)
	plan.Done = "$" + l.Symbol + " is launched, and you hold " + l.FirstBuy.Share() + " of it."
	plan.To, plan.Value = file.LaunchAndBuy, l.FirstBuy.Paid
	plan.Data = launchbuy.At(file.LaunchAndBuy).LaunchAndBuy(launchbuy.LaunchParams(params), l.FirstBuy.Received, from).Data
	plan.Lines = append(l.FirstBuyTerms(), plan.Lines...)
	plan.Warnings = append(plan.Warnings, RiskFirstBuy)
	plan.Proof = wallet.Event{
		Address: file.LaunchAndBuy,
		Topics:  []common.Hash{launchbuy.LaunchedAndBoughtTopic, throne.TickerID(l.Symbol), {}, wallet.AddressTopic(from)},
	}
	symbol, decimals := l.Symbol, l.Opening.Market.Token.Decimals
	plan.Bought = func(proof *chain.Log) wallet.Token {
		const token = 2 // among the topics, which have just matched
		return wallet.Token{Address: common.BytesToAddress(proof.Topics[token][:]), Symbol: symbol, Decimals: decimals}
	}
	return nil
}
