package assay_test

import (
	"errors"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/holiman/uint256"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
	"throne/wasm/amount"
	"throne/wasm/assay"
	"throne/wasm/assay/catalog"
	"throne/wasm/assay/position"
	"throne/wasm/assay/rules"
)

func digits(v *amount.JSON) string {
	if v == nil {
		return "null"
	}
	return (*uint256.Int)(v).Dec()
}

func refusal(p *position.Position) rules.Fault {
	if p.RefusalReason == nil {
		return ""
	}
	return *p.RefusalReason
}

func TestSharesAndValueAreJudgedApart(t *testing.T) {
	w := demo(t)
	for _, c := range []struct {
		symbol        string
		holder        common.Address
		shares, value string
		confidence    position.Confidence
		reason        rules.Fault
		warning       string
	}{
		{"crwd", devchain.BurnAddress, "40000000000000000000", "null", position.Degraded, rules.NoFeed, ""},
		{"SPY", devchain.Alice, "12020615894249664036", "927707620080", position.High, "", ""},
		{"SPY", devchain.Newcomer, "0", "0", position.High, "", ""},
		{"LATE", devchain.Alice, "25000000000000000000", "77500000000", position.Degraded, "", "1 d 6 h old"},
		{"PAUSED", devchain.Alice, "null", "null", position.Refuse, rules.OraclePaused, ""},
		{"SPLIT", devchain.Alice, "3000000000000000000", "252000000000", position.High, "", "from 1 to 10"},
		{" $reverse ", devchain.Alice, "30000000000000000000", "null", position.Degraded, rules.NoFeed, ""},
	} {
		p := w.position(c.symbol, c.holder)
		warnings := strings.Join(p.Warnings, " ")
		if digits(p.ShareEquivalents) != c.shares || digits(p.ValueUSD8) != c.value || p.Confidence != c.confidence ||
			refusal(p) != c.reason || !strings.Contains(warnings, c.warning) || (warnings == "") != (c.warning == "") {
			t.Errorf("%s: %s shares, value %s, %s, %q, warnings %q", c.symbol, digits(p.ShareEquivalents), digits(p.ValueUSD8), p.Confidence, refusal(p), warnings)
		}
	}
	if p := w.position("NVDA", devchain.BurnAddress); digits(p.ShareEquivalents) != "497611438474538419" || p.Confidence != position.High {
		t.Errorf("the recorded position is %s shares and %s", digits(p.ShareEquivalents), p.Confidence)
	}
	if p := w.position("SPY", devchain.Alice); digits(p.SharePriceUSD8) != "77176379999" {
		t.Errorf("a share costs %s", digits(p.SharePriceUSD8))
	}
}

func TestPortfolio(t *testing.T) {
	w := demo(t)
	s := w.service()
	all := testkit.Must(s.Portfolio(t.Context(), devchain.Alice))(t)
	var symbols []string
	for _, p := range all.Positions {
		symbols = append(symbols, p.Symbol)
	}
	if !slices.Equal(symbols, []string{"SPY", "SPLIT", "LATE", "CRWD", "PAUSED", "REVERSE"}) || all.TokensChecked != 200 || len(w.rpc.Requests()) > 3 {
		t.Errorf("%v among %d tokens, in %d requests", symbols, all.TokensChecked, len(w.rpc.Requests()))
	}
	if got := rules.Dollars(all.PricedUSD8); got != "$11,797.07" || len(all.Unpriced) != 4 {
		t.Errorf("worth %s without %v; the stale price must not count", got, all.Unpriced)
	}

	w.erase(w.Deployment.Assay.Tokens[0].Token)
	all = testkit.Must(s.Portfolio(t.Context(), devchain.Newcomer))(t)
	if len(all.Positions) != 0 || len(all.Unread) != 1 || all.TokensChecked != 199 || refusal(all.Unread[0]) != rules.TokenNoCode {
		t.Errorf("an unread balance passed for zero: %+v", all)
	}
}

func TestACopyOfATokenIsRefused(t *testing.T) {
	w := issue(t, priced("NVDA", hour))
	copied := testkit.Must(w.Deploy(t.Context(), devchain.Bob, "StandInStockToken", w.issuer.Beacon.Address))(t)
	testkit.Must(copied.Send(t.Context(), devchain.Bob, "initialize", crypto.Keccak256Hash([]byte("NVDA")), "NVDA", ether("4")))(t)
	testkit.Must(copied.Send(t.Context(), devchain.Bob, "mint", devchain.Bob, ether("1")))(t)

	p := w.position(copied.Address.Hex(), devchain.Bob)
	if p.Symbol != "NVDA" || refusal(p) != rules.NotGenuine || p.Checks.Genuine || p.ShareEquivalents != nil {
		t.Errorf("by address: %+v", p)
	}
	w.Deployment.Assay.Tokens[0].Token = copied.Address
	if p, b := w.position("NVDA", devchain.Bob), w.sweep(); refusal(p) != rules.NotGenuine || p.ValueUSD8 != nil || len(b.Findings) != 0 || len(b.Errors) != 1 {
		t.Errorf("on a list: %+v, errors %v", p, b.Errors)
	}
}

func TestFrozenBalancesAreValuedWithAWarning(t *testing.T) {
	w := issue(t, priced("NVDA", hour))
	expect := func(warning string) {
		t.Helper()
		p := w.position("NVDA", devchain.Operator)
		if p.Confidence != position.High || p.Checks.Transferable || len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0], warning) {
			t.Errorf("%s, warnings %q; want %q", p.Confidence, p.Warnings, warning)
		}
	}
	testkit.Must(w.issuer.Beacon.Send(t.Context(), devchain.Operator, "setBlocked", devchain.Operator, true))(t)
	expect("blocked this address")
	w.Deployment.Assay.AccessRegistry = common.Address{}
	expect("could not be checked")
	if got := w.position("NVDA", devchain.Operator).Checklist[4]; got.State != position.NotCompleted {
		t.Errorf("without an access registry: %+v", got)
	}
	testkit.Must(w.issuer.Beacon.Send(t.Context(), devchain.Operator, "setPaused", true))(t)
	expect("paused transfers")
}

func TestAnotherAssetsFeedGivesNoValue(t *testing.T) {
	w := issue(t, priced("F", hour), priced("FF", hour))
	w.Deployment.Assay.Tokens[0].Feed = w.Deployment.Assay.Tokens[1].Feed
	if p := w.position("F", devchain.Operator); refusal(p) != rules.ForeignFeed || p.ValueUSD8 != nil || p.ShareConfidence != position.High {
		t.Errorf("%+v", p)
	}
}

func TestDiscoveryResumesFromItsCursor(t *testing.T) {
	w := issue(t, priced("NVDA", hour), devchain.Stock{Symbol: "OLD", Unlisted: true})
	narrow := rpcdouble.PublicLimits
	narrow.LogSpan = 10
	w.rpc.SetLimits(narrow)
	testkit.Check(w.T, w.Mine(t.Context(), 100))

	s := testkit.Must(assay.New(w.client(), &w.Deployment, &w.cache))(t)
	var done []uint64
	s.Progress = func(blocks, _ uint64) { done = append(done, blocks) }
	if c := s.Discover(t.Context()); len(c.Assets) != 2 || c.Gap != "" || len(done) < 3 || !slices.IsSorted(done) {
		t.Fatalf("found %+v with progress %v", c, done)
	}

	testkit.Check(w.T, w.issuer.Issue(t.Context(), devchain.Stock{Symbol: "NEW\u202e", Unlisted: true}, devchain.Stock{Symbol: "NEWER", Price8: new(big.Int), Unlisted: true}))
	w.rpc.Reset()
	s = testkit.Must(assay.New(w.client(), &w.Deployment, &w.cache))(t)
	if _, err := s.Find(t.Context(), "old"); err != nil || len(w.rpc.Requests()) != 0 {
		t.Errorf("a cached token took %d requests: %v", len(w.rpc.Requests()), err)
	}
	if _, err := s.Find(t.Context(), "newer"); err != nil || len(w.rpc.Requests()) != 2 {
		t.Errorf("a new token took %d requests: %v", len(w.rpc.Requests()), err)
	}
	if got := s.Catalog().Assets[2].Symbol; got != "NEW\ufffd" {
		t.Errorf("a symbol from the chain is shown as %q", got)
	}
	_, err := s.Position(t.Context(), "NVDIA", devchain.Alice)
	if unknown, ok := errors.AsType[*catalog.UnknownError](err); !ok || unknown.DidYouMean != "NVDA" {
		t.Errorf("an unknown ticker gave %v", err)
	}
}

func TestDiscoveryOutlivesAWronglyEmptyReply(t *testing.T) {
	w := issue(t, priced("NVDA", hour), devchain.Stock{Symbol: "NEW", Unlisted: true})
	w.rpc.FailNext(rpcdouble.None, rpcdouble.EmptyLogs) // the head, then the logs
	s := testkit.Must(assay.New(w.client(), &w.Deployment, &w.cache))(t)
	if c := s.Discover(t.Context()); len(c.Assets) != 2 || c.Gap != "" {
		t.Errorf("found %+v", c)
	}
}

func TestAFailedSearchIsAGap(t *testing.T) {
	w := issue(t, priced("NVDA", hour), devchain.Stock{Symbol: "NEW", Unlisted: true})
	w.rpc.Fail(rpcdouble.LogTimeout)
	s := testkit.Must(assay.New(w.client(), &w.Deployment, &w.cache))(t)
	if _, err := s.Find(t.Context(), "NEW"); err == nil || !strings.Contains(err.Error(), "the search for newer tokens stopped") {
		t.Errorf("Find = %v", err)
	}
	if b := testkit.Must(s.Sweep(t.Context(), nil))(t); b.AssetsScanned != 1 || !strings.Contains(b.CatalogGap, "stopped") {
		t.Errorf("%d assets, gap %q", b.AssetsScanned, b.CatalogGap)
	}
}
