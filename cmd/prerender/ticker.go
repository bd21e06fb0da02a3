package main

import (
	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	s "throne/cmd/prerender/internal/stencil"
	"throne/internal/bind/feed"
	"throne/wasm/amount"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/factory"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/bind/profiles"
	"throne/wasm/throne/settle"
)

// tickerResults answer the calls of throne.ReadTicker.
type tickerResults struct {
	Page lens.TickerPage
	// The two calls of usd.Ask. No sample's round is fresh, so dollars wait for the program.
	FeedDecimals uint8                      `stencil:"unneeded"`
	FeedRound    feed.LatestRoundDataResult `stencil:"unneeded"`
	Coalitions   *[]factory.CoalitionRow
	Profile      *profiles.ProfilePage
}

func tickerPage() earlyPage {
	page := s.Result[tickerResults]("Page")
	value := func(name string) s.Formula { return page.Get(name).Value() }
	ether, decimals := s.Number(amount.ETHDecimals), value("Token.Decimals")

	terms := phaseTerms(page.Get("Info"), page.Get("Challenges").Item(0).Get("Info")).With(s.TermsOf(page, decimals))
	terms.Cases = append(terms.Cases, hasDeadlines(page))
	terms = terms.With(coalitionTerms(s.Result[tickerResults]("Coalitions"), page))
	requires := []s.Formula{s.Less(s.Number(0), page.Get("Reigns").Len()), usualToken(page.Get("Info"), page.Get("Token"))}
	for i, fees := range []string{"EthFees", "TokenFees"} {
		places := []s.Formula{ether, decimals}[i]
		claimed := s.Sub(value(fees+".Accrued"), value(fees+".Unclaimed"))
		terms.Figures = append(terms.Figures, s.Short(claimed, places), s.Exact(claimed, places))
		// The rest of a long fee history takes further requests.
		requires = append(requires, s.Not(s.Less(value(fees+".TermsRead"), value(fees+".TermCount"))))
	}

	// As swap.Market.UnitPrice and Worth, in a pool whose first currency is ETH. Without liquidity in range, that takes tick arithmetic.
	const extraDigits = 18
	unit, root := s.Pow(s.Number(10), s.Add(decimals, s.Number(extraDigits))), value("Pool.SqrtPriceX96")
	price := s.MulDiv(unit, s.Pow(s.Number(2), s.Number(192)), s.Pow(root, s.Number(2)))
	marketCap := s.MulDiv(value("Token.TotalSupply"), s.Pow(s.Number(2), s.Number(192)), s.Pow(root, s.Number(2)))
	terms.Figures = append(terms.Figures, s.Price(price, s.Number(amount.PriceDecimals)), s.Short(marketCap, ether))
	priced := s.All(s.Less(s.Number(0), value("Pool.Liquidity")), s.Less(price, s.Pow(s.Number(2), s.Number(256))))
	terms.Usual = []s.Formula{priced, value("Pool.Locked.Launched")}

	occupation := s.Add(value("Context.MinReign"), s.Number(settle.Window+settle.Timelock))
	terms.Figures = append(terms.Figures, s.Duration(occupation))

	return earlyPage{
		Page:  s.Page{Requires: s.All(value("Registered"), requires...), Terms: terms, Later: []string{"ticker-past", "market-chart", "coalition-summary", "coalition-join", "profile-about"}},
		route: throne.Route(placeholderSymbol), sample: sampleTickerPage, samples: 400,
	}
}

// hasDeadlines holds unless calendar.Deadlines is empty. Under a challenge that is too rare for the samples to show.
func hasDeadlines(page s.Field) s.Formula {
	latest := func(name string) s.Formula { return page.Get("Challenges").Item(0).Get("Info." + name).Value() }
	challenger, holder := latest("ChallengerStake"), latest("ReigningStake")
	reopensAtOnce := s.All(s.Not(s.Less(s.Now, latest("FinalizableAt"))), s.Equal(page.Get("Context.MinReign").Value(), s.Number(0)),
		s.Less(holder, challenger), s.Not(s.Less(s.Add(challenger, holder), s.Number(settle.QuorumWei))))
	return s.If(s.Equal(latest("Status"), s.Number(throne.StatusLive)), s.Not(reopensAtOnce), s.Less(s.Now, page.Get("Info.NextOpenAt").Value()))
}

func sampleTickerPage(seed uint64) *s.Sample {
	sample, results, r := s.NewSample[tickerResults](seed)
	page, now := &results.Page, sample.Head.Time+sample.Elapsed
	page.Registered, page.Pool.Exists = !r.OneIn(40), !r.OneIn(4)
	sampleTicker(r, &page.Info, &page.Token, now)
	for i := range page.Challenges {
		sampleChallenge(r, &page.Challenges[i].Info, now)
	}
	for _, fees := range []*lens.FeeTotals{&page.EthFees, &page.TokenFees} {
		if !r.OneIn(40) {
			fees.TermsRead = fees.TermCount
		}
	}
	results.FeedRound.UpdatedAt.Clear()
	page.Pool.Key.Currency0, page.Pool.Key.Currency1 = common.Address{}, page.Info.Token
	page.Pool.SqrtPriceX96.Lsh(uint256.NewInt(1+r.Uint64()/2), 20+r.UintN(50))
	if sampleCoalitions(r, results); results.Coalitions == nil {
		sample.Deployment.CoalitionFactory, sample.Deployment.Profiles, results.Profile = common.Address{}, common.Address{}, nil
	} else if results.Profile == nil {
		results.Profile = &profiles.ProfilePage{}
	}
	sample.Route = throne.Route(page.Info.Symbol)
	return sample
}
