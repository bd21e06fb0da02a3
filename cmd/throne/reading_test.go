package main

import (
	"encoding/json"
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
)

type listed struct {
	Total   int
	Tickers []struct{ Symbol, Holder string }
}

func (s *session) listed(line string) (symbols string, total int) {
	s.Helper()
	var list listed
	s.decode(&list, "list "+line)
	for _, ticker := range list.Tickers {
		symbols += " " + ticker.Symbol
	}
	return strings.TrimSpace(symbols), list.Total
}

func TestList(t *testing.T) {
	s := demoSession(t)
	for line, want := range map[string]string{
		"":                         "ACORN HIVE TULIP MOON GUILD OTTER CROWN THRONE",
		"--skip 6 --limit 1":       "CROWN",
		"--skip 9":                 "",
		"--challenged":             "OTTER CROWN HIVE MOON",
		"$ro":                      "CROWN THRONE",
		"jewels":                   "CROWN",
		"--sort closing --limit 3": "OTTER CROWN HIVE",
		"--sort fees --skip 7":     "ACORN",
		"NOSUCH":                   "",
		testkit.Must(s.contracts.Token(t.Context(), "MOON"))(t).Hex(): "MOON",
	} {
		if got, _ := s.listed(line); got != want {
			t.Errorf("throne list %s: got %q, want %q", line, got, want)
		}
	}
	s.refuses("list --sort size", "sort by newest, ")
	s.prints("list --limit 7", "Crown Jewels", s.holder("CROWN").Hex(), "Staking closes in", "1 to 7 of 8. For more, pass --skip 7")
	s.refuses("list ?!", "is not a ticker")
}

func TestQuoteIsWhatTheTradePays(t *testing.T) {
	s := demoSession(t)
	type money struct{ Amount string }
	var quote struct {
		Pay, Receive, ThroneFee money
		MaximumPaid             string
	}
	s.decode(&quote, "quote buy $crown 0.25")
	testkit.Check(t, s.contracts.Buy(t.Context(), devchain.Newcomer, "CROWN", devchain.Ether("0.25")))
	if got := s.tokens("CROWN", devchain.Newcomer); quote.Receive.Amount != got.String() || quote.Pay.Amount != "250000000000000000" {
		t.Errorf("the trade paid %s, and the quote was %+v", got, quote)
	}

	s.decode(&quote, "quote sell CROWN 1000000")
	pool := s.node.Deployment.PoolManager
	before := s.balance(pool)
	testkit.Check(t, s.contracts.Sell(t.Context(), devchain.Newcomer, "CROWN", devchain.Ether("1000000")))
	if paid := before.Sub(before, s.balance(pool)); quote.Receive.Amount != paid.String() || quote.ThroneFee.Amount == "0" {
		t.Errorf("the trade paid %s, and the quote was %+v", paid, quote)
	}

	if s.decode(&quote, "quote buy CROWN 1000 --exact-out"); quote.Receive.Amount != devchain.Ether("1000").String() || quote.MaximumPaid == "" {
		t.Errorf("for an exact output: %+v", quote)
	}
	s.prints("quote buy ACORN 50", "You pay", "50 ETH", "Minimum received", "This trade is large for the pool")
	s.refuses("quote buy CROWN 1,234", "the amount of ETH: ")
	s.refuses("quote buy CROWN 1 --slippage 51", "at most 50%")
	s.refuses("quote sell NOSUCH 1", "no ticker NOSUCH")
}

func TestPortfolio(t *testing.T) {
	s := demoSession(t)
	var p struct {
		Thrones []struct{ Symbol string }
		Tokens  []struct{ Symbol, Amount, WorthETH string }
		Fees    []struct{ Address, Amount string }
		Stakes  []struct {
			Symbol, Payout string
			Claimable      bool
		}
	}
	s.decode(&p, "portfolio", strings.ToLower(devchain.Dave.Hex()))
	if got := fmt.Sprint(p.Thrones, p.Stakes[:2]); got != "[{OTTER}] [{OTTER 13000000000000000 false} {MOON 124000000000000000 true}]" {
		t.Errorf("got %s", got)
	}
	if len(p.Tokens) == 0 || p.Tokens[0].Amount != s.tokens(p.Tokens[0].Symbol, devchain.Dave).String() || p.Tokens[0].WorthETH == "" {
		t.Errorf("the tokens are %+v", p.Tokens)
	}
	for _, fee := range p.Fees {
		owed := testkit.Must(devchain.Read[*big.Int](t.Context(), s.contracts.Hook, "crownOwed", devchain.Dave, common.HexToAddress(fee.Address)))(t)
		if owed.String() != fee.Amount || len(p.Fees) != 2 {
			t.Errorf("the hook owes %s, and the fees are %+v", owed, p.Fees)
		}
	}
	s.prints("portfolio "+devchain.Dave.Hex(), "$OTTER", "if nobody stakes again", "$GUILD", "ETH in fees", "throne tx claim --from "+devchain.Dave.Hex())
	s.prints("portfolio --json "+devchain.Newcomer.Hex(), `"thrones": []`, `"claimableEth": "0"`)
	s.refuses("portfolio 0x12", "the wallet's address: ")
}

func TestHistory(t *testing.T) {
	s := demoSession(t)
	var h struct {
		Reigns []struct {
			Number     int
			Challenges []struct{ Result string }
		}
	}
	if s.decode(&h, "history crown"); fmt.Sprint(h.Reigns) != "[{4 [{live}]} {3 [{won}]} {2 [{won} {failed}]} {1 [{won}]}]" {
		t.Errorf("got %v", h.Reigns)
	}
	s.prints("history CROWN --limit 2", "Reign 4", "won, 1.11 ETH against 0.9 ETH", "pass --skip 2")
	s.prints("history CROWN --csv", "record,reign,challenge", "dethroned")
	s.refuses("history CROWN --csv --json", "leave out --json")
}

// The crowd is just larger than one request covers, of tickers, of reigns and of a portfolio's search.
func TestLongListsAreWholeAndShowProgress(t *testing.T) {
	t.Parallel()
	const tickers, reigns = 420, 12
	s := sessionOn(t, devchain.CrowdForTest(t, devchain.Crowd{Tickers: tickers, Reigns: reigns, Stakers: 1, Assets: 1}))
	stdout, stderr, _ := runCLI(t, s.args("list --limit 0 --json")...)
	var list listed
	testkit.Check(t, json.Unmarshal([]byte(stdout), &list))
	if len(list.Tickers) != tickers || list.Tickers[50].Symbol != "T369" || !strings.Contains(stderr, "Reading: 400 of 420 tickers") {
		t.Errorf("%d tickers, with the progress\n%s", len(list.Tickers), stderr)
	}
	if got, total := s.listed("T1 --skip 19 --limit 2"); got != "T108 T109" || total != 111 {
		t.Errorf("in a search: %q of %d", got, total)
	}

	var h struct{ Reigns []struct{ Number int } }
	if s.decode(&h, "history THRONE --skip 9"); fmt.Sprint(h.Reigns) != "[{3} {2} {1}]" {
		t.Errorf("the oldest reigns are %v", h.Reigns)
	}
	var p struct{ Warnings []string }
	if s.decode(&p, "portfolio", devchain.Trader.Hex()); !strings.Contains(fmt.Sprint(p.Warnings), "more than 100 older thrones") || !strings.Contains(fmt.Sprint(p.Warnings), "419 tokens that gave no balance") {
		t.Errorf("a wallet with more thrones than a search keeps is told %q", p.Warnings)
	}
}
