package finding

import (
	"strconv"
	"strings"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/assay/market"
	"throne/wasm/assay/reading"
	"throne/wasm/assay/rules"
	"throne/wasm/text"
)

// Of returns an asset's findings at a time. quote may be nil. What could not be read yields none: see Unassessed.
func Of(r *reading.Reading, now uint64, cohort market.Cohort, quote *Quote) (findings []*Finding) {
	for _, f := range [...]*Finding{shareCount(r), crossSurface(r, now, quote), stale(r, now, cohort), paused(r), pending(r, now)} {
		if f != nil {
			findings = append(findings, f)
		}
	}
	return findings
}

// Unassessed lists the faults that kept Of from judging an asset in full.
func Unassessed(r *reading.Reading, now uint64) (faults []rules.Fault) {
	if fault := r.Token.MultiplierFault(); fault != "" {
		faults = append(faults, fault)
	}
	if r.Token.OraclePaused == nil {
		faults = append(faults, rules.OraclePauseUnreadable)
	}
	if r.Token.NewMultiplier == nil {
		faults = append(faults, rules.NewMultiplierUnreadable)
	}
	if _, fault := r.PriceDown(now); fault != "" && fault != rules.Stale && fault != rules.NoFeed {
		faults = append(faults, fault)
	}
	return faults
}

func about(r *reading.Reading, class Class, slug, affected string) *Finding {
	return &Finding{Claim: Claim{
		ID: r.Symbol + "-" + slug, Class: class, Symbol: r.Symbol, Token: r.Asset.Token, AffectedParty: affected,
	}}
}

// departs reports whether the multiplier is further from 1 than limit.
func departs(r *reading.Reading, limit uint64) bool {
	if !r.Diverges() {
		return false
	}
	premium := rules.Premium(*r.Token.Multiplier)
	return premium.Size.GtUint64(limit)
}

func shareCount(r *reading.Reading) *Finding {
	if !departs(r, rules.BasisPoint/100) {
		return nil
	}
	m := *r.Token.Multiplier
	misread := rules.Misread(m)
	f := about(r, ShareCount, "share-count", "anyone who shows or uses a balance as a share count")
	f.Severity = scale(misread)
	f.measure(misread, "error of a balance read as a share count")
	f.Title = "One " + r.Symbol + " token is " + sixPlaces(m) + " shares"
	f.Statement = "The multiplier is " + amount.Exact(m, rules.MultiplierDecimals) + ", so a balance read as a share count is " +
		misread.Percent() + "% too " + lowOrHigh(m) + "."
	if r.Supply != nil && r.Token.Decimals != nil {
		if shares, err := amount.MulDivDown(*r.Supply, m, amount.New(rules.One)); err == nil {
			f.Statement += " The supply of " + short(*r.Supply, *r.Token.Decimals) + " tokens stands for " +
				short(shares, *r.Token.Decimals) + " shares."
		}
	}
	f.Calls = r.CiteToken("uiMultiplier", "totalSupply", "decimals")
	return f
}

func lowOrHigh(multiplier uint256.Int) string {
	if multiplier.LtUint64(rules.One) {
		return "high"
	}
	return "low"
}

// WantsQuote reports whether an off-chain quote could yield a cross-surface finding.
func WantsQuote(r *reading.Reading) bool { return r.Asset.HasFeed() && departs(r, rules.BasisPoint) }

func crossSurface(r *reading.Reading, now uint64, quote *Quote) *Finding {
	price, fault := r.PriceDown(now)
	if quote == nil || fault != "" || !WantsQuote(r) {
		return nil
	}
	m, mid := *r.Token.Multiplier, uint256.Int(quote.MidUSD8)
	// Both sides keep the multiplier's 18 decimals, so that nothing is rounded before the ratio.
	expected, errExpected := amount.Mul(mid, m)
	observed, errObserved := amount.Mul(price, amount.New(rules.One))
	if errExpected != nil || errObserved != nil || mid.IsZero() {
		return nil
	}
	premium, residual := rules.Premium(m), rules.Change(expected, observed)

	f := about(r, CrossSurface, "cross-surface", "anyone who multiplies a balance by an off-chain share price")
	f.Severity, f.Quote = scale(premium), quote
	f.measure(premium, "a token's price against a share's")
	f.Impact.ResidualPercent = residual.Percent()
	f.Title = "The " + r.Symbol + " feed prices a token, not a share"
	f.Statement = "The feed says " + rules.Dollars(price) + " a token and the off-chain quote " + rules.Dollars(mid) +
		" a share. The multiplier sets them " + premium.Percent() + "% apart, and a further " + residual.Percent() + "% remains"
	if rest := amount.SubOrZero(premium.Size, residual.Size); residual.Size.Lt(&rest) {
		f.Statement += ", small enough to put down to spread and timing."
	} else {
		f.Statement += ": at least half as much again, so this quote does not itself show the effect."
	}
	f.Calls = append(r.CiteToken("uiMultiplier"), r.CiteFeed()...)
	return f
}

func stale(r *reading.Reading, now uint64, cohort market.Cohort) *Finding {
	if _, fault := r.PriceDown(now); fault != rules.Stale {
		return nil
	}
	age := r.Feed.Age(now)
	f := about(r, StaleMarketClosed, "stale-feed", "anyone who takes the feed's answer for a current price")
	f.Severity = Medium
	f.Title = "The " + r.Symbol + " price is " + text.Duration(age) + " old"
	f.Statement = "The feed's heartbeat is " + text.Duration(r.Feed.Beat()) + ". "
	others := strconv.Itoa(cohort.Stale) + " of " + text.Count(cohort.Read, "feed") + " read"
	switch {
	case cohort.Calendar != "":
		f.Statement += "The market is closed (" + cohort.Calendar + "), and feeds rest until it reopens."
	case cohort.Closed:
		f.Statement += "It is stale on " + others + ", which points to a closed market."
	case !cohort.Quorum:
		f.Class = StaleIndeterminate
		f.Statement += "Too few feeds could be read to tell a closed market from a late feed."
	default:
		f.Class, f.Severity = StaleUnexpected, High
		f.Statement += "The market is open, and the price is stale on only " + others + "."
		if age > 2*r.Feed.Beat() {
			f.Severity = Critical
		}
	}
	f.Calls = r.CiteFeed()
	return f
}

func paused(r *reading.Reading) *Finding {
	if r.Token.PauseFault() != rules.OraclePaused {
		return nil
	}
	f := about(r, OraclePaused, "oracle-paused", "anyone who values the token while the flag is set")
	f.Severity = High
	f.Title = "The " + r.Symbol + " oracle is paused"
	f.Statement = "The issuer sets this flag around a corporate action. A feed keeps its last value meanwhile, and can look fresh."
	f.Calls = r.CiteToken("oraclePaused")
	return f
}

func pending(r *reading.Reading, now uint64) *Finding {
	t := &r.Token
	if fault := t.ScheduleFault(); t.MultiplierFault() != "" || fault != rules.Scheduled && fault != rules.ScheduledUndated {
		return nil
	}
	f := about(r, PendingAction, "pending-ca", "anyone who keeps a multiplier or a share count for later")
	f.Severity = Medium
	f.measure(rules.Change(*t.Multiplier, *t.NewMultiplier), "coming change in shares per token")
	f.Title = "The " + r.Symbol + " multiplier is about to change"
	f.Statement = t.DescribeChange(now) + " No transaction or log will mark the moment."
	f.Calls = r.CiteToken("uiMultiplier", "newUIMultiplier", "effectiveAt")
	return f
}

// sixPlaces is enough to tell any multiplier that has a finding from 1.
func sixPlaces(multiplier uint256.Int) string {
	exact := amount.Exact(multiplier, rules.MultiplierDecimals)
	if whole, fraction, _ := strings.Cut(exact, "."); len(fraction) > 6 {
		return whole + "." + fraction[:6] + "…"
	}
	return exact
}

// short writes a whole 1,000 without decimals. A published claim must be worked out again to the letter.
func short(v uint256.Int, decimals uint8) string {
	return strings.TrimSuffix(amount.Short(v, decimals), ".00")
}
