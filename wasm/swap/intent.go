package swap

import (
	"context"
	"sync"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/chain"
	"throne/wasm/chain/bind/erc20"
	"throne/wasm/swap/bind/permit2"
	"throne/wasm/text"
	"throne/wasm/wallet"
)

// Intent returns the steps of a trade. Paying with a token takes up to two approvals first, each
// for the exact amount: the token's to Permit2, which some tokens need reset, then Permit2's to the router,
// which can also be given as a signature.
func (t *Trader) Intent(m Market, r Request) wallet.Intent {
	return (&trade{Trader: t, market: m, request: r}).next
}

// A trade is one request on its way through the wallet.
type trade struct {
	*Trader
	request Request

	mu     sync.Mutex
	market Market
	// agreed and limit are those of the last plan. See holdLimit.
	agreed Order
	limit  uint256.Int
}

// funds is what a wallet has, and has allowed, of the currency that it pays.
type funds struct {
	balance   chain.Result[uint256.Int]
	toPermit2 uint256.Int
	toRouter  permit2.AllowanceResult
}

func (t *trade) next(ctx context.Context, from common.Address) (wallet.Plan, error) {
	t.mu.Lock()
	defer t.mu.Unlock()

	var f funds
	p, err := t.confirm(ctx, &t.market, t.request, func(b *chain.Batch) { t.readFunds(b, from, &f) })
	if err != nil {
		return wallet.Plan{}, err
	}
	t.holdLimit(&p)
	balance, err := f.balance.Get()
	if err == nil {
		err = p.CheckBalance(balance)
	}
	if err != nil {
		return wallet.Plan{}, err
	}

	steps, err := t.steps(ctx, &p, from, &f)
	if err != nil {
		return wallet.Plan{}, err
	}
	// Uniswap's contracts have a recorded code hash only where the deployment could read one.
	var contracts []common.Address
	uniswap := t.Deployment.Swap
	for _, contract := range []common.Address{uniswap.Router, uniswap.Permit2, uniswap.Quoter, t.market.Pool.Key.Hooks} {
		if _, recorded := t.Deployment.CodeHashes[contract]; recorded {
			contracts = append(contracts, contract)
		}
	}
	for i := range steps {
		p.agree(&steps[i])
		steps[i].Explain, steps[i].Contracts = t.market.explain, contracts
	}
	return wallet.Sequence(steps...), nil
}

// steps returns the transactions that are still missing.
func (t *trade) steps(ctx context.Context, p *Preview, from common.Address, f *funds) (steps []wallet.Plan, err error) {
	if err := t.screen(ctx, &t.market, p, from); err != nil {
		return nil, err
	}
	call := RouterSwap{Key: t.market.Pool.Key, Order: p.Order, Limit: p.Limit, Deadline: t.Chain.Clock().Deadline(t.request.Minutes * 60)}
	need := p.MostPaid()
	approved := p.Pay.IsETH() || !f.toPermit2.Lt(&need)
	permitted := p.Pay.IsETH() || !f.toRouter.Amount.Lt(&need) && f.toRouter.Expiration >= call.Deadline

	if !approved || !permitted {
		if err := t.tryTransfers(ctx, p, from); err != nil {
			return nil, err
		}
	}
	if !approved {
		allowance := Allowance{Token: p.Pay, Owner: from, Spender: t.Deployment.Swap.Permit2, SpenderName: "Permit2", Amount: f.toPermit2}
		approval, err := allowance.Raise(ctx, t.Chain, need)
		if err != nil {
			return nil, err
		}
		steps = approval.Steps()
	}
	if !permitted {
		steps = append(steps, t.permitPlan(p, from, call, f.toRouter.Nonce))
	}
	limit := p.limitLine()
	limit.Ahead = true
	for i := range steps {
		steps[i].Lines = append(steps[i].Lines, wallet.Line{Label: "For the trade", Value: p.title(), Ahead: true}, limit)
	}
	return append(steps, t.swapPlan(p, from, &call)), nil
}

func (t *trade) tryTransfers(ctx context.Context, p *Preview, from common.Address) error {
	manager := t.Deployment.PoolManager
	if err := p.Pay.TryTransfer(ctx, t.Chain, from, manager, p.Quote.In, "from your wallet to the pool"); err != nil {
		return err
	}
	return p.Get.TryTransfer(ctx, t.Chain, manager, from, p.Quote.Out, "from the pool to your wallet")
}

func (t *trade) readFunds(b *chain.Batch, from common.Address, f *funds) {
	pay, _ := t.market.Sides(t.request.Sell)
	if pay.IsETH() {
		f.balance = b.Balance(from)
		return
	}
	uniswap, token := t.Deployment.Swap, erc20.At(pay.Address)
	f.balance = chain.Add(b, token.BalanceOf(from))
	chain.Into(b, &f.toPermit2, token.Allowance(from, uniswap.Permit2))
	chain.Into(b, &f.toRouter, permit2.At(uniswap.Permit2).Allowance(from, pay.Address, uniswap.Router))
}

// holdLimit only ever tightens the slippage limit, for as long as the quote respects it. Otherwise every
// small fall of the price would ask for a new review, and outgrow an exact approval. A limit that
// the quote has passed gives way to a new one, and the flow then tells the user that the terms changed.
func (t *trade) holdLimit(p *Preview) {
	low, high := p.Limit, p.Quote.Out
	if p.Order.ExactOut {
		low, high = p.Quote.In, p.Limit
	}
	if p.Order != t.agreed || t.limit.Lt(&low) || t.limit.Gt(&high) {
		t.agreed, t.limit = p.Order, p.Limit
	}
	p.Limit = t.limit
}

func (t *trade) swapPlan(p *Preview, from common.Address, call *RouterSwap) wallet.Plan {
	m, uniswap, deadline := &t.market, t.Deployment.Swap, call.Deadline
	plan := wallet.Plan{Title: p.title(), Done: "You bought " + m.Token.Symbol + ".", To: uniswap.Router}
	plan.Data, plan.Value = call.Encode(uniswap.RouterLayout)
	plan.Bounds = []uint256.Int{p.Limit, {deadline}}
	plan.Cutoff = wallet.Cutoff{At: deadline, What: "The trade expires"}

	plan.Lines = append([]wallet.Line{
		{Label: "You pay", Value: p.Pay.Readable(p.Quote.In)},
		{Label: "You receive", Value: p.Get.Readable(p.Received())},
	}, p.Terms()...)
	plan.Lines = append(plan.Lines, wallet.Line{Label: "Valid until", Value: text.DateTime(deadline)})

	// The Swap event names the router and not the trader, so the token's transfer is the proof.
	sender, receiver := t.Deployment.PoolManager, from
	if p.Request.Sell {
		sender, receiver = receiver, sender
		plan.Done = "You sold " + m.Token.Symbol + "."
	} else {
		bought := wallet.Token(m.Token)
		plan.Bought = func(*chain.Log) wallet.Token { return bought }
	}
	plan.Proof = wallet.Event{
		Address: m.Token.Address,
		Topics:  []common.Hash{erc20.TransferTopic, wallet.AddressTopic(sender), wallet.AddressTopic(receiver)},
	}
	return plan
}

// title names only the amount that cannot move.
func (p *Preview) title() string {
	pay, get := p.Pay.Short(p.Order.Amount), p.Get.Symbol
	if p.Order.ExactOut {
		pay, get = p.Pay.Symbol, p.Get.Short(p.Received())
	}
	if p.Request.Sell {
		return "Sell " + pay + " for " + get
	}
	return "Buy " + get + " with " + pay
}
