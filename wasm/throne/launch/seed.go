package launch

import (
	"cmp"
	"context"
	"errors"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/swap"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/launcher"
	"throne/wasm/wallet"
)

// OpenPool opens a registered token's pool, after an exact approval of its seed. Given a
// [*chain.Client], it tries the seed's transfer before any approval is paid for.
func OpenPool(r chain.Reader, file *deployment.File, o *Opening) wallet.Intent {
	return func(ctx context.Context, from common.Address) (wallet.Plan, error) {
		e, err := Inspect(ctx, r, file, o.Market.Token.Address, from)
		if err != nil {
			return wallet.Plan{}, err
		}
		allowed, err := e.allowance.Get()
		if err = cmp.Or(e.CanOpen(from), e.CanAfford(o), err); err != nil {
			return wallet.Plan{}, err
		}
		client, _ := r.(*chain.Client)
		seed, err := trySeed(ctx, client, e.Token, from, file.PoolManager, o)
		if err != nil {
			return wallet.Plan{}, err
		}

		plan := openingPlan(file, e.Token.Symbol, o, &seed.locked)
		allowance := swap.Allowance{Token: e.Token, Owner: from, Spender: file.Launcher, SpenderName: "the launcher", Amount: allowed}
		switch {
		case !allowed.Lt(&o.Amount):
		case client == nil:
			plan = wallet.Sequence(swap.Approval(e.Token, o.Amount, from, allowance.Spender, allowance.SpenderName), plan)
		default:
			approval, err := allowance.Raise(ctx, client, o.Amount)
			if err != nil {
				return wallet.Plan{}, err
			}
			plan = wallet.Sequence(approval, plan)
		}
		steps := plan.Steps()
		for i := range steps {
			step := &steps[i]
			if step.More {
				step.Contracts = []common.Address{file.Launcher}
			}
			step.Agree("locked", seed.locked.Amount)
			if seed.warning != "" {
				step.Warnings = append([]string{seed.warning}, step.Warnings...)
			}
		}
		return wallet.Sequence(steps...), nil
	}
}

// A seed is what becomes of an opening's tokens on their way to the pool.
type seed struct {
	locked  Opening
	warning string
}

func trySeed(ctx context.Context, client *chain.Client, token swap.Asset, from, pool common.Address, o *Opening) (seed, error) {
	var arrivals []uint256.Int
	if client != nil {
		err := token.TryTransfer(ctx, client, from, pool, o.Amount, "from your wallet to the pool")
		if err == nil {
			arrivals, err = token.Arrivals(ctx, client, o.Amount, from, pool)
		}
		if err != nil {
			return seed{}, err
		}
	}
	switch {
	case len(arrivals) == 0:
		return seed{*o, "Could not test whether " + token.Symbol + " taxes transfers. If it does, less is locked than is shown, and nobody can ever sell into the pool."}, nil
	case !arrivals[0].Lt(&o.Amount):
		return seed{locked: *o}, nil
	}
	taxed, err := openAt(o.Market.Token, arrivals[0], o.Tick, o.CutBps)
	if err != nil {
		return seed{}, errors.New(token.Symbol + " taxes transfers so heavily that too little would reach the pool to open it")
	}
	return seed{*taxed, token.Symbol + " taxes transfers: of " + token.Exact(o.Amount) + ", only " + token.Exact(taxed.Amount) +
		" reaches the pool. Nobody can ever sell such a token into it from this site."}, nil
}

// openingPlan sends the opening as it was typed, and describes the one that results.
func openingPlan(file *deployment.File, symbol string, sent, locked *Opening) wallet.Plan {
	plan := basePlan(file)
	plan.Title, plan.Done = "Open the pool of $"+symbol, "The pool of $"+symbol+" is open."
	plan.To = file.Launcher
	plan.Data = launcher.At(file.Launcher).OpenPool(throne.TickerID(symbol), sent.Tick, sent.Amount).Data
	plan.Lines = locked.Terms()
	plan.Warnings = []string{RiskSeedLocked, RiskDethroned}
	plan.Proof = wallet.Event{Address: file.Launcher, Topics: []common.Hash{launcher.LiquidityLockedTopic, throne.TickerID(symbol)}}
	plan.Next = tickerLink(symbol)
	return plan
}
