package main

import (
	"github.com/holiman/uint256"

	s "throne/cmd/prerender/internal/stencil"
	"throne/wasm/amount"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/settle"
)

// What a ticker's page and a row of the directory share.

// contestTerms are the cases of a challenge that is live: its phase, and who is winning.
func contestTerms(challenge s.Field) s.Terms {
	value := func(name string) s.Formula { return challenge.Get(name).Value() }
	challenger, reigning := value("ChallengerStake"), value("ReigningStake")
	total := s.Add(challenger, reigning)
	toQuorum := s.Sub(s.Number(settle.QuorumWei), total)
	share := s.If(s.Equal(total, s.Number(0)), total, s.MulDiv(challenger, s.Number(amount.BasisPoints), total))
	leads, quorate := s.Less(reigning, challenger), s.Equal(toQuorum, s.Number(0))
	return s.Terms{
		Figures: []s.Formula{s.Short(toQuorum, s.Number(amount.ETHDecimals)), s.Exact(share, s.Number(2))},
		Cases: []s.Formula{
			s.Less(s.Now, value("Deadline")), s.Less(s.Now, value("FinalizableAt")),
			s.All(leads, quorate), leads, quorate, s.Equal(challenger, reigning),
		},
	}
}

// phaseTerms are the cases of a throne, given its latest challenge.
func phaseTerms(info, latest s.Field) s.Terms {
	status := func(status uint64) s.Formula { return s.Equal(latest.Get("Status").Value(), s.Number(status)) }
	live, closed := status(throne.StatusLive), s.Less(s.Now, info.Get("NextOpenAt").Value())
	counting := s.If(live, s.Less(s.Now, latest.Get("FinalizableAt").Value()), closed)
	staking := s.Less(s.Now, latest.Get("Deadline").Value())
	stages := []s.Formula{s.All(live, staking), s.All(live, s.Not(staking)), s.All(s.Not(live), closed), s.All(s.Not(live), s.Not(closed))}
	return s.Terms{Cases: append(stages, live, status(throne.StatusFailed), closed, counting)}.With(contestTerms(latest))
}

// usualToken holds unless amounts of the token are written in a way of their own: see throne.AssetOf.
func usualToken(info, token s.Field) s.Formula {
	symbol := info.Get("Symbol").Value()
	return s.All(token.Get("DecimalsOk").Value(), s.Less(token.Get("Decimals").Value(), s.Number(78)), s.Not(s.Equal(symbol, s.Text("ETH"))))
}

// around returns a time before or after now, and sometimes now itself.
func around(r s.Random, now uint64) uint64 {
	return [...]uint64{now, now - r.Span(), now - r.Span(), now + r.Span(), now + r.Span(), now + r.Span()}[r.IntN(6)]
}

func sampleChallenge(r s.Random, c *lens.ChallengeInfo, now uint64) {
	c.Symbol = r.Word(1 + r.IntN(throne.MaxSymbolLength))
	c.Status = [...]uint8{throne.StatusLive, throne.StatusLive, throne.StatusLive, throne.StatusLive, throne.StatusWon, throne.StatusFailed}[r.IntN(6)]
	c.Deadline = around(r, now)
	c.OpenedAt, c.FinalizableAt = c.Deadline-r.Span(), max(c.Deadline+1, around(r, now))
	stake := func() uint256.Int {
		const finney = 1e15 // people stake round amounts, and the room that a blank keeps should be typical
		return [...]uint256.Int{{finney * r.Uint64N(25)}, {finney * r.Uint64N(50)}, {finney * r.Uint64N(5000)}, r.Scaled(80)}[r.IntN(4)]
	}
	if c.ChallengerStake, c.ReigningStake = stake(), stake(); r.OneIn(5) {
		c.ReigningStake = c.ChallengerStake
	} else if r.OneIn(8) {
		c.ReigningStake.Clear()
	}
}

func sampleTicker(r s.Random, info *lens.TickerInfo, token *lens.TokenFacts, now uint64) {
	info.Symbol, info.NextOpenAt = r.Word(1+r.IntN(throne.MaxSymbolLength)), around(r, now)
	if r.OneIn(40) {
		info.Symbol = "ETH"
	}
	token.DecimalsOk, token.Decimals = !r.OneIn(12), [...]uint8{18, 18, 6, uint8(r.IntN(40)), uint8(r.IntN(90))}[r.IntN(5)]
}
