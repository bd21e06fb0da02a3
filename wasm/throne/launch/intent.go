package launch

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"throne/internal/recipient"
	"throne/internal/tickerlink"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/launchbuy"
	"throne/wasm/throne/bind/launcher"
	"throne/wasm/throne/bind/registry"
	"throne/wasm/wallet"
)

// What a launcher accepts, said both beside the action and in its review.
const (
	RiskSupplyLocked = "The whole supply is locked in the pool for good. Nobody can withdraw it, you included, and what buyers pay goes only to sellers. You get no tokens: buy them like anyone else."
	RiskSeedLocked   = "The seed is locked in the pool for good. Nobody can withdraw it, you included, and what buyers pay goes only to sellers."
	RiskDethroned    = "The throne can be taken: anyone may challenge for it, and the winner earns the fees from then on. Unless it is defended, 0.05 ETH wins it."
	RiskFirstCome    = "A ticker is first come, first served. It is no trademark, and its token can never be replaced."
)

// RiskThroneTaken is RiskDethroned in its earlier words.
//
// Deprecated: use RiskDethroned.
const RiskThroneTaken = "The throne can be taken: anyone may challenge for it, and the winner earns the cut from then on."

var reasons = chain.Reasons{
	launchbuy.PartialFillSelector:             errBuysOut.Error(),
	launchbuy.TooLittleReceivedSelector:       "the first buy would give less than was shown; review it again",
	launcher.InvalidLiquiditySelector:         "that amount makes no pool at that price, perhaps because the token taxes transfers; change either",
	launcher.NotHolderSelector:                "only the throne's holder can open the pool; switch to that account",
	launcher.ChallengeAlreadyLiveSelector:     errChallenged.Error(),
	launcher.SafeERC20FailedOperationSelector: "the token refused the transfer; check your balance, and whether the token is paused",
}

// Intent launches the token. The launch must have come from a form without errors.
func (l Launch) Intent(r chain.Reader, file *deployment.File) wallet.Intent {
	return func(ctx context.Context, from common.Address) (wallet.Plan, error) {
		availability, err := CheckSymbol(ctx, r, file, l.Symbol)
		if err = cmp.Or(err, availability.Taken()); err != nil {
			return wallet.Plan{}, err
		}
		beneficiary := cmp.Or(l.Beneficiary, from)
		plan, err := claimTicker(ctx, r, file, &availability, beneficiary, from, l.SupplyRisk())
		if err != nil {
			return wallet.Plan{}, err
		}
		plan.Title, plan.Done = "Launch $"+l.Symbol, "$"+l.Symbol+" is launched, and its pool is open."
		params := launcher.LaunchParams{
			Name: l.Name, Symbol: l.Symbol, Supply: l.Opening.Amount, OpeningTick: l.Opening.Tick, CutBps: l.Opening.CutBps, Beneficiary: beneficiary,
		}
		plan.To, plan.Data = file.Launcher, launcher.At(file.Launcher).Launch(params).Data
		plan.Lines = slices.Concat([]wallet.Line{{Label: "Name", Value: l.Name}}, l.Terms(), plan.Lines)
		plan.Proof = wallet.Event{
			Address: file.Launcher,
			Topics:  []common.Hash{launcher.LaunchedTopic, throne.TickerID(l.Symbol), {}, wallet.AddressTopic(from)},
		}
		plan.Next = tickerLink(l.Symbol)
		if beneficiary == from {
			plan.Next.Route = tickerlink.Link{Symbol: l.Symbol, Launched: true}.Route()
		}
		if l.FirstBuy != nil {
			err = l.addFirstBuy(&plan, file, params, from)
		}
		return plan, err
	}
}

// Register gives an existing token its ticker. A zero beneficiary stands for the sender.
func Register(r chain.Reader, file *deployment.File, token, beneficiary common.Address) wallet.Intent {
	return func(ctx context.Context, from common.Address) (wallet.Plan, error) {
		e, err := Inspect(ctx, r, file, token, from)
		switch {
		case err != nil:
			return wallet.Plan{}, err
		case e.Unfit != nil:
			return wallet.Plan{}, e.Unfit
		case e.Stage != Unregistered:
			return wallet.Plan{}, errors.New("this token is already registered as $" + e.Token.Symbol)
		}
		symbol, holder := e.Token.Symbol, cmp.Or(beneficiary, from)
		plan, err := claimTicker(ctx, r, file, &e.Availability, holder, from, RiskFirstCome, token)
		plan.Title, plan.Done = "Register $"+symbol, "$"+symbol+" is registered. Its holder can now open the pool."
		plan.To = file.Registry
		plan.Data = registry.At(file.Registry).RegisterTicker(throne.TickerID(symbol), token, holder).Data
		plan.Lines = append(plan.Lines, wallet.Line{Label: "Token", Value: token.Hex()})
		plan.Proof = wallet.Event{
			Address: file.Registry,
			Topics:  []common.Hash{registry.TickerRegisteredTopic, throne.TickerID(symbol), wallet.AddressTopic(token), wallet.AddressTopic(holder)},
		}
		return plan, err
	}
}

// claimTicker returns what a launch and a registration have in common: a throne gets its first holder.
func claimTicker(ctx context.Context, r chain.Reader, file *deployment.File, a *Availability, holder, from common.Address, risk string, tokens ...common.Address) (wallet.Plan, error) {
	beneficiary, err := recipient.Inspect(ctx, r, file, recipient.Beneficiary, from, holder, tokens...)
	if err != nil {
		return wallet.Plan{}, err
	}
	plan := basePlan(file)
	beneficiary.AddTo(&plan)
	plan.Warnings = slices.Concat(plan.Warnings, a.Warnings(), []string{risk, RiskDethroned})
	plan.Agree("lookalikes", a.Lookalikes)
	return plan, nil
}

func basePlan(file *deployment.File) wallet.Plan {
	return wallet.Plan{Contracts: []common.Address{file.Registry, file.Hook, file.Launcher}, Explain: explain}
}

func explain(revert []byte) error { return chain.Explain(revert, reasons, throne.Reasons()) }

func tickerLink(symbol string) wallet.Link {
	return wallet.Link{Label: "Open $" + symbol, Route: throne.Route(symbol)}
}
