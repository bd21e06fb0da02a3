package swap

import (
	"context"
	"errors"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
)

// anyBuyer stands for the wallet in a quote that has none.
var anyBuyer = common.Address{0: 0x7e, 19: 0x57}

// conduct is how an unvetted token behaved when a trade's transfers were rehearsed. A plain token's is zero.
type conduct struct {
	// Unknown means that the rehearsal came to nothing, which is no pass.
	Unknown bool
	// Unsellable means that what is bought would not reach the pool whole again.
	Unsellable bool
	// TaxBps is the share of a purchase that never arrives, to the nearest basis point.
	TaxBps uint64
}

// screen rehearses what the token does to a trade. The pool and the router know nothing of a tax on
// transfers: they count what leaves the pool, and fail if less than they expect comes in.
func (t *Trader) screen(ctx context.Context, m *Market, p *Preview, trader common.Address) error {
	if !m.Unvetted {
		return nil
	}
	pool := t.Deployment.PoolManager
	sent, route := p.Quote.Out, []common.Address{pool, trader, pool}
	if p.Request.Sell {
		sent, route = p.Quote.In, route[1:]
	}
	arrivals, err := m.Token.Arrivals(ctx, t.Chain, sent, route...)
	switch {
	case err != nil:
		return err
	case len(arrivals) == 0:
		p.conduct.Unknown = true
	case p.Request.Sell && arrivals[0].Lt(&sent):
		return errors.New(m.Token.Symbol + " taxes transfers, so the pool would get less than it is owed; such a token cannot be sold here")
	case p.Request.Sell:
	case arrivals[0].IsZero():
		return errors.New("none of the " + m.Token.Symbol + " would reach your wallet, as the token keeps all of a transfer; do not buy it")
	default:
		p.tax = amount.SubOrZero(sent, arrivals[0])
		halves := mulDiv(p.tax, uint256.Int{2 * basisPoints}, sent, down)
		p.conduct = conduct{Unsellable: len(arrivals) == 1 || arrivals[1].Lt(&arrivals[0]), TaxBps: (halves.Uint64() + 1) / 2}
	}
	return nil
}

// Received is what reaches the wallet: the quote's output, less the token's own tax where that was rehearsed.
func (p *Preview) Received() uint256.Int { return amount.SubOrZero(p.Quote.Out, p.tax) }

// LeastReceived is the least that reaches the wallet from an exact input: the Limit, less the token's own tax.
func (p *Preview) LeastReceived() uint256.Int { return p.afterTax(p.Limit) }

// afterTax is what arrives of another output, at the same rate.
func (p *Preview) afterTax(out uint256.Int) uint256.Int {
	if p.tax.IsZero() {
		return out
	}
	return mulDiv(out, p.Received(), p.Quote.Out, down)
}

func (p *Preview) conductWarnings() (warnings []string) {
	token := p.Get.Symbol
	if p.Request.Sell {
		token = p.Pay.Symbol
	}
	if p.conduct.Unknown {
		warnings = append(warnings, "Could not test whether "+token+" taxes transfers. If it does, less arrives than is shown, and it cannot be sold here.")
	}
	if p.conduct.Unsellable {
		warnings = append(warnings, token+" cannot be sold here: in a trial it taxed or refused the transfer back to the pool. Expect to lose all that you pay.")
	}
	if p.conduct.TaxBps != 0 {
		warnings = append(warnings, token+" keeps "+amount.Percent(p.conduct.TaxBps)+" of what the pool sends you. The amount that you receive is shown after that tax.")
	}
	return warnings
}
