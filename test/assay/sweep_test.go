package assay_test

import (
	"context"
	"errors"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/devchain"
	"throne/cmd/dev/recorded"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
	"throne/wasm/amount"
	"throne/wasm/assay/finding"
	"throne/wasm/assay/sweep"
)

func TestTwoHundredAssetsInTenRequestsAtOneBlock(t *testing.T) {
	w := demo(t)
	second := rpcdouble.Start(t, w.URL)
	w.Deployment.RPCURLs = append(w.Deployment.RPCURLs, second.URL)
	b := w.sweep()

	requests := len(w.rpc.Requests()) + len(second.Requests())
	t.Logf("%d assets and %d findings took %d requests", b.AssetsScanned, len(b.Findings), requests)
	if b.AssetsScanned != 200 || requests > 10 || len(b.Errors)+len(b.Withheld) > 0 {
		t.Errorf("%d assets in %d requests, errors %v, %d withheld", b.AssetsScanned, requests, b.Errors, len(b.Withheld))
	}
	var block struct{ Hash common.Hash }
	testkit.Check(w.T, w.RPC(t.Context(), &block, "eth_getBlockByNumber", "latest", false))
	if b.BlockHash != block.Hash {
		t.Errorf("the board's block is %s, want %s", b.BlockHash, block.Hash)
	}
	for _, f := range b.Findings {
		for _, c := range f.Calls {
			if c.Block != b.BlockNumber || len(c.Result) == 0 || !f.Verification.Independent {
				t.Errorf("%s cites %+v, verified %+v", f.ID, c, f.Verification)
			}
		}
	}
	if !slices.IsSortedFunc(b.Findings, func(x, y *finding.Finding) int { return int(y.Severity) - int(x.Severity) }) {
		t.Error("the worst findings are not first")
	}

	wantFinding(t, b.Findings, "PAUSED-oracle-paused", finding.OraclePaused, finding.High)
	wantFinding(t, b.Findings, "LATE-stale-feed", finding.StaleUnexpected, finding.High)
	if f := wantFinding(t, b.Findings, "SPLIT-pending-ca", finding.PendingAction, finding.Medium); f.Impact.Percent != "900" {
		t.Errorf("a 10-for-1 split has impact %+v", f.Impact)
	}
	if f := wantFinding(t, b.Findings, "REVERSE-share-count", finding.ShareCount, finding.Critical); !strings.Contains(f.Statement, "900% too high") {
		t.Errorf("a multiplier of 0.1 is described as %q", f.Statement)
	}
	if want := (sweep.Stats{DivergentMultipliers: 35, StaleFeeds: 1, StaleUnexpected: 1, MissingFeeds: 162, PausedOracles: 1}); b.Stats != want {
		t.Errorf("stats = %+v, want %+v", b.Stats, want)
	}
	if len(b.Unquoted) != 11 || b.Count(finding.CrossSurface) != 0 {
		t.Errorf("without quotes, unquoted = %v", b.Unquoted)
	}
	if len(b.ChainNotes) != 2 || b.ChainNotes[1].Severity != finding.High {
		t.Errorf("chain notes = %+v", b.ChainNotes)
	}
}

func recordedQuotes(_ context.Context, symbol string) (*finding.Quote, error) {
	for _, r := range recorded.Readings() {
		if r.Symbol == symbol {
			mid, err := amount.Parse(r.ShareMidUSD, 8)
			return &finding.Quote{MidUSD8: amount.JSON(mid)}, err
		}
	}
	return nil, errors.New("not recorded")
}

func TestRecordedResultsAreReproduced(t *testing.T) {
	w := demo(t)
	b := testkit.Must(w.service().Sweep(t.Context(), recordedQuotes))(t)
	found := byID(b.Findings)
	number := func(s string) float64 { return testkit.Must(strconv.ParseFloat(s, 64))(t) }

	explained := 0
	for _, r := range recorded.Readings() {
		f := found[r.Symbol+"-share-count"]
		if f == nil || number(f.Impact.Percent) != number(r.ShareCountPercent) || f.Severity.String() != r.ShareCountSeverity {
			t.Errorf("%s: %+v, want %s%% and %s", r.Symbol, f, r.ShareCountPercent, r.ShareCountSeverity)
		}
		f = found[r.Symbol+"-cross-surface"]
		if (f == nil) != (r.CrossSurfaceSeverity == "") {
			t.Fatalf("%s: cross-surface finding %+v, want severity %q", r.Symbol, f, r.CrossSurfaceSeverity)
		}
		if f == nil {
			continue
		}
		// The recorded residual has three places and ours four.
		if math.Abs(number(f.Impact.ResidualPercent)-number(r.ResidualPercent)) > 0.00051 || f.Severity.String() != r.CrossSurfaceSeverity {
			t.Errorf("%s: %+v and %s, want %s%% and %s", r.Symbol, f.Impact, f.Severity, r.ResidualPercent, r.CrossSurfaceSeverity)
		}
		if strings.Contains(f.Statement, "spread and timing") {
			explained++
		}
	}
	if len(recorded.Readings()) != 34 || b.Count(finding.CrossSurface) != 11 || explained != 2 {
		t.Errorf("%d cross-surface findings, %d put down to spread; want 11 and 2", b.Count(finding.CrossSurface), explained)
	}
}

func TestAFailedQuoteIsReported(t *testing.T) {
	w := demo(t)
	b := testkit.Must(w.service().CheckSymbol(t.Context(), "nvda", func(context.Context, string) (*finding.Quote, error) {
		return nil, errors.New("the API answered 503")
	}))(t)
	if want := []sweep.Omission{{Symbol: "NVDA", Error: "the API answered 503"}}; !slices.Equal(b.Unquoted, want) {
		t.Errorf("unquoted = %v", b.Unquoted)
	}
	if b.AssetsScanned != 1 || len(b.Findings) != 1 || b.Cohort.Size != 38 {
		t.Errorf("one symbol gave %d assets, %d findings and a cohort of %d", b.AssetsScanned, len(b.Findings), b.Cohort.Size)
	}
}

func TestStaleFeedsByCalendarAndCohort(t *testing.T) {
	w := issue(t, priced("EDGE", day+600), priced("LATE", day+601), priced("TWICE", 2*day), priced("DEAD", 2*day+1), priced("A", 0), priced("B", 0))
	b := w.sweep()
	wantFinding(t, b.Findings, "LATE-stale-feed", finding.StaleUnexpected, finding.High)
	wantFinding(t, b.Findings, "TWICE-stale-feed", finding.StaleUnexpected, finding.High)
	wantFinding(t, b.Findings, "DEAD-stale-feed", finding.StaleUnexpected, finding.Critical)
	if len(b.Findings) != 3 || b.MarketClosed || len(b.ChainNotes) != 1 {
		t.Errorf("%d findings, closed %v, notes %v", len(b.Findings), b.MarketClosed, b.ChainNotes)
	}

	testkit.Check(w.T, w.SkipTo(t.Context(), christmasDay))
	b = w.sweep()
	if f := wantFinding(t, b.Findings, "DEAD-stale-feed", finding.StaleMarketClosed, finding.Medium); !strings.Contains(f.Statement, "Christmas Day") {
		t.Errorf("on a holiday: %s", f.Statement)
	}

	w.erase(w.Deployment.Assay.Tokens[4].Feed)
	w.erase(w.Deployment.Assay.Tokens[5].Feed)
	testkit.Check(w.T, w.SkipTo(t.Context(), wednesday+21*day))
	b = w.sweep()
	wantFinding(t, b.Findings, "DEAD-stale-feed", finding.StaleIndeterminate, finding.Medium)
	if want := []string{"A, B (feed has no code)"}; !slices.Equal(sweep.ByReason(b.Errors), want) || len(b.Degraded(nil)) != 2 {
		t.Errorf("errors %v, degraded %v", b.Errors, b.Degraded(nil))
	}

	testkit.Check(w.T, w.SkipTo(t.Context(), saturday+21*day))
	wantFinding(t, w.sweep().Findings, "DEAD-stale-feed", finding.StaleMarketClosed, finding.Medium)
}

func TestFeedsStaleTogetherMeanAClosedMarket(t *testing.T) {
	b := issue(t, priced("A", 2*day), priced("B", 2*day), priced("C", 3*day)).sweep()
	wantFinding(t, b.Findings, "C-stale-feed", finding.StaleMarketClosed, finding.Medium)
	if !b.MarketClosed || b.Cohort.Calendar != "" {
		t.Errorf("cohort = %+v", b.Cohort)
	}
}

func TestShareCountThresholds(t *testing.T) {
	cases := []struct {
		multiplier string
		want       finding.Severity
	}{
		{"1", finding.Info}, {"1.000001", finding.Info}, {"0.999999", finding.Info}, {"1.000001000000000001", finding.Low},
		{"1.001001001001001001", finding.Low}, {"1.001001001001001002", finding.Medium},
		{"1.010101010101010101", finding.Medium}, {"1.010101010101010102", finding.High},
		{"1.111111111111111111", finding.High}, {"1.111111111111111112", finding.Critical},
	}
	var stocks []devchain.Stock
	for i, c := range cases {
		stocks = append(stocks, devchain.Stock{Symbol: strconv.Itoa(i), Multiplier: ether(c.multiplier)})
	}
	found := byID(issue(t, stocks...).sweep().Findings)
	for i, c := range cases {
		if f := found[strconv.Itoa(i)+"-share-count"]; (f == nil) != (c.want == finding.Info) || f != nil && f.Severity != c.want {
			t.Errorf("a multiplier of %s gives %+v, want %s", c.multiplier, f, c.want)
		}
	}
}

func TestAChangeTakesEffectWithoutATransaction(t *testing.T) {
	w := issue(t, priced("NVDA", hour))
	w.send("NVDA", "updateMultiplier", ether("1.000775159164630595"), big.NewInt(wednesday+588))
	if f := wantFinding(t, w.sweep().Findings, "NVDA-pending-ca", finding.PendingAction, finding.Medium); f.Impact.Percent != "0.0775" {
		t.Errorf("impact = %+v", f.Impact)
	}
	if p := w.position("NVDA", devchain.Operator); p.Pending.SecondsUntilEffective != 588 || len(p.Warnings) != 1 || p.Confidence != "high" {
		t.Errorf("before the change: %+v", p)
	}

	testkit.Check(w.T, w.Skip(t.Context(), 588))
	if b := w.sweep(); len(b.Findings) != 1 || b.Findings[0].Class != finding.ShareCount {
		t.Errorf("effectiveAt is still set, and the findings are %v", byID(b.Findings))
	}
}

func TestWhatCannotBeAssessedIsAnErrorAndNoFinding(t *testing.T) {
	w := issue(t, devchain.Stock{Symbol: "ZERO", Multiplier: new(big.Int)}, priced("GONE", hour), priced("MIXED", hour), priced("OTHER", 2*day))
	tokens := w.Deployment.Assay.Tokens
	w.erase(tokens[1].Token)
	tokens[2].Feed, tokens[3].Feed = tokens[3].Feed, common.Address{}
	b := w.sweep()
	want := []string{"ZERO (uiMultiplier() is zero)", "GONE (token has no code)", "MIXED (feed describes another asset)"}
	if !slices.Equal(sweep.ByReason(b.Errors), want) || len(b.Findings) != 0 {
		t.Errorf("errors %v and findings %v", b.Errors, byID(b.Findings))
	}
}
