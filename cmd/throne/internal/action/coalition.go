package action

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/amount"
	"throne/wasm/text"
	"throne/wasm/throne"
	"throne/wasm/throne/coalition"
	"throne/wasm/wallet"
)

var (
	goalParam      = Param{"goal", "ETH", "the most that members may stake, unless twice the defence is more", Required}
	feeParam       = Param{"fee", "PERCENT", "the organiser's part of the income, up to 10; none by default", Optional}
	joinedParam    = Param{"coalition", "TICKER_OR_COALITION", "the coalition's address, or the ticker that it is challenging", Positional}
	coalitionParam = Param{"coalition", "COALITION", "the coalition's address", Positional}
	earnedInParam  = Param{"token", "TICKER", "claim the income in the token of another throne that the coalition holds", Optional}
	onlyParam      = Param{"only", "PART", "for a token that blocks transfers: eth, for the stake and the ETH, or collected, for the tokens in hand", Optional}
)

var coalitionActions = []Action{
	{
		"coalition create", "Open a challenge as a coalition, and join it as its organiser", []string{"GOLD 0.1 --goal 2 --fee 5"},
		[]Param{tickerParam, stakeParam, goalParam, feeParam}, createCoalition,
	},
	{"coalition join", "Stake in a coalition's challenge, for a share of its fees", []string{"GOLD 0.25"}, []Param{joinedParam, stakeParam}, joinCoalition},
	{
		"coalition claim", "Claim a member's stake and fees from one coalition", []string{"0x…"},
		[]Param{coalitionParam, payeeParam, earnedInParam, onlyParam}, claimFromCoalition,
	},
}

func (r *Request) coalitions() coalition.Actions { return coalition.Actions(r.throne()) }

func createCoalition(_ context.Context, r *Request) ([]wallet.Intent, error) {
	symbol, err1 := throne.ParseSymbol(r.text(tickerParam))
	wei, err2 := r.eth(stakeParam)
	goal, err3 := r.eth(goalParam)
	feeBps, err4 := amount.ParsePercent(cmp.Or(r.text(feeParam), "0"))
	if err := cmp.Or(err1, err2, err3, r.blame(goalParam, coalition.CheckGoal(goal)), r.blame(feeParam, cmp.Or(err4, coalition.CheckFee(feeBps)))); err != nil {
		return nil, err
	}
	return one(r.coalitions().Create(symbol, feeBps, goal, wei))
}

func joinCoalition(ctx context.Context, r *Request) ([]wallet.Intent, error) {
	wei, err := r.eth(stakeParam)
	if err != nil {
		return nil, err
	}
	address, err := r.joined(ctx)
	if err != nil {
		return nil, err
	}
	return one(r.coalitions().Join(address, wei))
}

func (r *Request) joined(ctx context.Context) (common.Address, error) {
	typed := text.Fold(r.text(joinedParam))
	if len(typed) > throne.MaxSymbolLength+1 && amount.MeansAddress(typed) {
		return r.address(joinedParam)
	}
	t, c, err := r.liveChallenge(ctx, typed)
	if err != nil {
		return common.Address{}, err
	}
	if coalition.Find(t, c.Candidate, r.From) == nil {
		return common.Address{}, fmt.Errorf("the challenger for $%s is not a coalition: to back it, use throne tx stake", c.Symbol)
	}
	return c.Candidate, nil
}

func claimFromCoalition(_ context.Context, r *Request) ([]wallet.Intent, error) {
	address, err1 := r.address(coalitionParam)
	to, err2 := r.recipient(payeeParam)
	if err := cmp.Or(err1, err2); err != nil {
		return nil, err
	}
	var symbol string
	if r.given(earnedInParam) {
		var err error
		if symbol, err = throne.ParseSymbol(r.text(earnedInParam)); err != nil {
			return nil, r.blame(earnedInParam, err)
		}
	}
	scopes := map[string]coalition.Scope{"": coalition.Everything, "eth": coalition.OnlyETH, "collected": coalition.CollectedToken}
	scope, known := scopes[strings.ToLower(text.Fold(r.text(onlyParam)))]
	if !known {
		return nil, r.blame(onlyParam, errors.New("write eth or collected"))
	}
	return one(r.coalitions().Claim(address, symbol, scope, to))
}
