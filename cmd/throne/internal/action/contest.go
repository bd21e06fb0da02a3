package action

import (
	"cmp"
	"context"
	"fmt"

	"throne/cmd/throne/internal/reading"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/coalition"
	"throne/wasm/throne/settle"
	"throne/wasm/wallet"
)

var (
	candidateParam = Param{"candidate", "ADDRESS", "the wallet that takes the throne if the challenge wins", Required}
	sideParam      = Param{"side", "SIDE", "challenger or reigning", Required}
)

var contestActions = []Action{
	{"challenge", "Open a challenge for a throne, with the bond of 0.01 ETH", []string{"GOLD --candidate 0x…"}, []Param{tickerParam, candidateParam}, challenge},
	{"stake", "Back one side of a ticker's live challenge", []string{"GOLD 0.1 --side challenger"}, []Param{tickerParam, stakeParam, sideParam}, stake},
	{"finalize", "Apply the result of a ticker's challenge, once its 24-hour wait is over", []string{"GOLD"}, []Param{tickerParam}, finalize},
}

func challenge(_ context.Context, r *Request) ([]wallet.Intent, error) {
	candidate, err := r.recipient(candidateParam)
	if err != nil {
		return nil, err
	}
	symbol, err := throne.ParseSymbol(r.text(tickerParam))
	if err != nil {
		return nil, err
	}
	return one(r.throne().Challenge(symbol, candidate))
}

func stake(ctx context.Context, r *Request) ([]wallet.Intent, error) {
	wei, err1 := r.eth(stakeParam)
	side, err2 := settle.ParseSide(r.text(sideParam))
	if err := cmp.Or(err1, r.blame(sideParam, err2)); err != nil {
		return nil, err
	}
	t, c, err := r.liveChallenge(ctx, r.text(tickerParam))
	if err != nil {
		return nil, err
	}
	if side == settle.Challenger && coalition.Find(t, c.Candidate, r.From) != nil {
		r.warnings = append(r.warnings, "The challenger is a coalition, and this stake earns no share of its fees. For a share, join it instead.")
	}
	return one(r.throne().Stake(c.ID, side, wei))
}

func finalize(ctx context.Context, r *Request) ([]wallet.Intent, error) {
	_, c, err := r.liveChallenge(ctx, r.text(tickerParam))
	if err != nil {
		return nil, err
	}
	return one(r.throne().Finalize(c.ID))
}

func (r *Request) liveChallenge(ctx context.Context, typed string) (*throne.Ticker, *lens.ChallengeInfo, error) {
	t, err := reading.Ticker(ctx, r.Chain, r.Deployment, typed, r.From)
	if err != nil {
		return nil, nil, err
	}
	if !t.Phase(t.Head.Time).Contested() {
		return nil, nil, fmt.Errorf("$%[1]s has no live challenge: throne status %[1]s says when one can be opened", t.Info.Symbol)
	}
	return t, t.Latest(), nil
}
