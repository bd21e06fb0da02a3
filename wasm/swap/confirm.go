package swap

import (
	"context"
	"errors"

	"github.com/holiman/uint256"

	"throne/wasm/abi"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/swap/bind/quoter"
)

// maxReadings bounds a confirmation: one reading finds new ticks, the next learns what they hold,
// and the last quotes the order that fits them. One is enough when the snapshot was right.
const maxReadings = 3

// A Trader trades through the Uniswap contracts that a deployment names.
type Trader struct {
	Chain      *chain.Client
	Deployment *deployment.File
}

// Confirm answers a request from fresh state, with V4Quoter having the last word. The purchase of an
// unvetted token is rehearsed too.
func (t *Trader) Confirm(ctx context.Context, m Market, r Request) (Preview, error) {
	p, err := t.confirm(ctx, &m, r, func(*chain.Batch) {})
	if err == nil && !r.Sell {
		err = t.screen(ctx, &m, &p, anyBuyer)
	}
	return p, err
}

// confirm updates the market's pool as it goes. Calls that alongside adds are read with the quote.
func (t *Trader) confirm(ctx context.Context, m *Market, r Request, alongside func(*chain.Batch)) (Preview, error) {
	if t.Deployment.Swap == nil {
		return Preview{}, errors.New("this site's deployment.json names no router, so it cannot trade")
	}
	if err := r.validate(); err != nil {
		return Preview{}, err
	}
	for reading := 1; ; reading++ {
		order := m.fit(r)
		var batch chain.Batch
		var fresh Pool
		chain.Into(&batch, &fresh, ReadPool(t.Deployment.PoolManager, m.Pool.Key, &m.Pool))
		quoted := chain.Add(&batch, t.quoterCall(m.Pool.Key, order))
		alongside(&batch)
		if _, err := t.Chain.Read(ctx, &batch); err != nil {
			return Preview{}, err
		}
		m.Pool = fresh

		q, err := m.Pool.Quote(order, m.Hook)
		if err != nil {
			return Preview{}, err
		}
		learnable := q.Estimate && m.Pool.Surveyed
		if reading < maxReadings && (learnable || m.fit(r) != order) {
			continue
		}

		unspecified, err := quoted.Get()
		var revert *chain.Revert
		switch {
		case err == nil:
			q.adopt(order, unspecified)
		case q.Out.IsZero() && !q.Estimate: // preview says why
		case errors.As(err, &revert):
			return Preview{}, m.explain(revert.Data)
		default:
			return Preview{}, err
		}
		return m.preview(r, order, &q)
	}
}

// quoterCall asks what the order receives or, for an exact output, pays.
func (t *Trader) quoterCall(k Key, o Order) abi.Call[uint256.Int] {
	contract := quoter.At(t.Deployment.Swap.Quoter)
	params := quoter.QuoteExactSingleParams{PoolKey: quoter.PoolKey(k), ZeroForOne: o.ZeroForOne, ExactAmount: o.Amount}
	if o.ExactOut {
		call := contract.QuoteExactOutputSingle(params)
		return abi.NewCall(call.To, call.Signature, call.Data, (*abi.Decoder).Uint256)
	}
	call := contract.QuoteExactInputSingle(params)
	return abi.NewCall(call.To, call.Signature, call.Data, (*abi.Decoder).Uint256)
}

// adopt takes the quoter's amount. Where that differs, the fees and the impact stay estimates.
func (q *Quote) adopt(o Order, unspecified uint256.Int) {
	in, out := o.Amount, unspecified
	if o.ExactOut {
		in, out = out, in
	}
	q.Estimate = in != q.In || out != q.Out
	q.In, q.Out, q.Partial = in, out, false
}
