package trade

import (
	"context"
	"errors"
	"time"

	"github.com/holiman/uint256"

	"throne/ui/kit"
	"throne/wasm/chain"
	"throne/wasm/swap"
)

// retryAfter is the wait before a question that the node failed to answer is put again.
const retryAfter = 15 * time.Second

var errAsking = errors.New("asking Uniswap's quoter…")

// A question is a request put to a pool in one state. Its answer holds until either changes.
type question struct {
	request              swap.Request
	sqrtPrice, liquidity uint256.Int
}

// quoterAnswer is the panel's one question to V4Quoter, asked once the typing pauses.
type quoterAnswer struct {
	asked    question
	asking   kit.Task
	answered bool
	preview  swap.Preview
	err      error
}

func (a *quoterAnswer) pending() bool { return a.asking.Running() && !a.answered }

func (a *quoterAnswer) forget() {
	a.asking.Stop()
	*a = quoterAnswer{}
}

// confirmed returns the quoter's answer to the current request or, until it comes, the local estimate.
func (c *Panel) confirmed(estimate swap.Preview, estimateErr error) (swap.Preview, error) {
	a := &c.quoter
	if q := (question{c.request, c.Market.Pool.SqrtPrice, c.Market.Pool.Liquidity}); q != a.asked {
		c.ask(q)
	}
	switch {
	case a.answered && a.err == nil:
		return a.preview, nil
	case a.answered:
		return swap.Preview{}, a.err
	case estimateErr != nil:
		return estimate, errAsking
	}
	return estimate, nil
}

func (c *Panel) ask(q question) {
	a, trader, market := &c.quoter, c.trader(), *c.Market
	a.forget()
	a.asked = q
	a.asking.StartAfterTyping(c, func(ctx context.Context) (func(), error) {
		for {
			preview, err := trader.Confirm(ctx, market, q.request)
			c.App.Deliver(ctx, func() { a.answered, a.preview, a.err = true, preview, err })
			if _, nodeFailed := errors.AsType[*chain.Error](err); !nodeFailed || kit.Sleep(ctx, retryAfter) != nil {
				return nil, nil
			}
		}
	})
}
