package swap

import (
	"errors"
	"slices"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/wallet"
)

// highSlippageBps is the limit above which a preview warns.
const highSlippageBps = 500

// impactWarningsBps are the levels of price impact that a preview warns of. A warning names a level
// and not the figure, because a changed warning calls for a new review.
var impactWarningsBps = []uint64{5000, 2000, 500}

// ErrNeedsQuoter is returned when the answer lies wholly in liquidity that the Pool does not describe.
var ErrNeedsQuoter = errors.New("this trade reaches liquidity that only the quoter can price")

// A Preview is what a request will do, and the worst that it can.
type Preview struct {
	Request Request
	// Order is what is sent. Its amount is less than the request's if the pool cannot fill that.
	Order Order
	Quote Quote
	// Limit is the least that is received or, for an exact output, the most that is paid.
	Limit    uint256.Int
	Pay, Get Asset

	feeName string
	conduct conduct
	// tax is the part of the quote's output that the token keeps.
	tax uint256.Int
}

// Preview answers a request from the market's snapshot.
func (m *Market) Preview(r Request) (Preview, error) {
	if err := r.validate(); err != nil {
		return Preview{}, err
	}
	o := m.fit(r)
	q, err := m.Pool.Quote(o, m.Hook)
	if err != nil {
		return Preview{}, err
	}
	if q.Estimate && q.Partial {
		return Preview{}, ErrNeedsQuoter
	}
	return m.preview(r, o, &q)
}

func (m *Market) preview(r Request, o Order, q *Quote) (Preview, error) {
	p := Preview{Request: r, Order: o, Quote: *q, feeName: m.FeeName}
	p.Pay, p.Get = m.Sides(r.Sell)
	if q.Out.IsZero() && q.Partial {
		return Preview{}, errors.New("the pool has no " + p.Get.Symbol + " to pay out yet; someone must trade the other way first")
	}
	if q.Out.IsZero() {
		return Preview{}, errors.New("that is too little to get any " + p.Get.Symbol + "; enter more")
	}

	if r.ExactOut {
		margin := share(q.In, r.SlippageBps, down)
		p.Limit.Add(&q.In, &margin)
	} else {
		margin := share(q.Out, r.SlippageBps, down)
		p.Limit.Sub(&q.Out, &margin)
	}
	return p, nil
}

// MostPaid returns the most that the trade can take from the wallet, gas aside.
func (p *Preview) MostPaid() uint256.Int {
	if p.Order.ExactOut {
		return p.Limit
	}
	return p.Order.Amount
}

// CheckBalance returns an error if a wallet with that balance of Pay cannot afford the trade.
func (p *Preview) CheckBalance(balance uint256.Int) error {
	most := p.MostPaid()
	if !most.Gt(&balance) {
		return nil
	}
	need := "this needs "
	if p.Order.ExactOut {
		need = "with slippage this needs up to "
	}
	return errors.New(need + p.Pay.Exact(most) + " and the wallet holds " + p.Pay.Exact(balance) + "; enter less")
}

// Terms lists the fees, the price impact and the slippage limit.
func (p *Preview) Terms() []wallet.Line {
	q := &p.Quote
	about, feeAsset := "", p.Get
	if q.Estimate {
		about = "about "
	}
	if q.HookFeeOnInput {
		feeAsset = p.Pay
	}
	impact := amount.Percent(q.ImpactBps)
	if q.ImpactBps == 0 {
		impact = "under 0.01%"
	}

	var lines []wallet.Line
	if p.feeName != "" {
		lines = append(lines, wallet.Line{Label: p.feeName, Value: about + feeAsset.Readable(q.HookFee)})
	}
	if !q.PoolFee.IsZero() {
		lines = append(lines, wallet.Line{Label: "Pool fee", Value: about + p.Pay.Readable(q.PoolFee)})
	}
	if !p.tax.IsZero() {
		lines = append(lines, wallet.Line{Label: "The token's own tax", Value: p.Get.Readable(p.tax)})
	}
	lines = append(lines, wallet.Line{Label: "Price impact", Value: about + impact})
	return append(lines, p.limitLine())
}

func (p *Preview) limitLine() wallet.Line {
	if p.Order.ExactOut {
		return wallet.Line{Label: "Maximum paid", Value: p.Pay.Readable(p.Limit)}
	}
	return wallet.Line{Label: "Minimum received", Value: p.Get.Readable(p.afterTax(p.Limit))}
}

// agree makes every step of a trade answer for its amount, its limit and its warnings.
func (p *Preview) agree(plan *wallet.Plan) {
	plan.Warnings = p.Warnings()
	plan.Agree("amount", p.Order.Amount)
	plan.Agree("token", p.conduct)
	plan.Agree("impactWarningBps", p.impactLevel())
	if p.Order.ExactOut {
		plan.Agree("maximumPaid", wallet.AtMost(p.Limit))
	} else {
		plan.Agree("minimumReceived", wallet.AtLeast(p.Limit))
	}
}

// impactLevel is the highest level of warning that the price impact reaches, or zero.
func (p *Preview) impactLevel() uint64 {
	for _, level := range impactWarningsBps {
		if p.Quote.ImpactBps >= level {
			return level
		}
	}
	return 0
}

// impactWarning tells a shallow pool from a currency so coarse that rounding alone can cost a warning's worth.
func (p *Preview) impactWarning(level uint64) string {
	loss := "its average price is at least " + amount.Percent(level) + " worse than the current one."
	asset, quoted := p.Get, p.Quote.Out
	if p.Order.ExactOut {
		asset, quoted = p.Pay, p.Quote.In
	}
	if quoted.LtUint64(basisPoints / slices.Min(impactWarningsBps)) {
		return "This trade is rounded against you to a multiple of " + asset.Exact(amount.New(1)) + ": " + loss +
			" Type the amount of " + asset.Symbol + " instead."
	}
	return "This trade is large for the pool: " + loss
}

// Warnings returns what deserves a second look before trading.
func (p *Preview) Warnings() []string {
	warnings := p.conductWarnings()
	if p.Order.Amount != p.Request.Amount {
		named := p.Pay
		if p.Order.ExactOut {
			named = p.Get
		}
		warnings = append(warnings, "Partial fill: the pool can fill only "+named.Short(p.Order.Amount)+" of the "+
			named.Short(p.Request.Amount)+" you asked for. The trade is reduced to that.")
	}
	if level := p.impactLevel(); level != 0 {
		warnings = append(warnings, p.impactWarning(level))
	}
	if p.Request.SlippageBps > highSlippageBps {
		warnings = append(warnings, "Your slippage limit lets the trade turn out "+amount.Percent(p.Request.SlippageBps)+" worse than quoted.")
	}
	return warnings
}
