package mandate

import (
	"math/big"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/abi"
	"throne/wasm/assay/bind/feed"
	"throne/wasm/assay/bind/stock"
	"throne/wasm/assay/finding"
	"throne/wasm/assay/verify"
	"throne/wasm/chain"
)

func cite[T any](call abi.Call[T], words ...int64) chain.Citation {
	c := chain.Citation{To: call.To, Signature: call.Signature, Data: call.Data}
	for _, word := range words {
		c.Result = append(c.Result, common.BigToHash(big.NewInt(word)).Bytes()...)
	}
	return c
}

// caseOf is about CRWD, a token of four shares. Where the class cites its feed, that says $1,000.
func caseOf(class finding.Class) Case {
	c := Case{Finding: new(finding.Finding), Check: verify.Result{Outcome: verify.Reproduced}}
	c.Finding.Class, c.Asset.Symbol, c.Asset.Token, c.Asset.Feed = class, "CRWD", common.Address{1}, common.Address{2}
	if class == finding.ShareCount || class == finding.CrossSurface {
		c.Finding.Calls = append(c.Finding.Calls, cite(stock.At(c.Asset.Token).UiMultiplier(), 4e18))
	}
	if prices := feed.At(c.Asset.Feed); class != finding.ShareCount {
		c.Finding.Calls = append(c.Finding.Calls, cite(prices.LatestRoundData(), 1, 1000e8, 1, 1, 1), cite(prices.Decimals(), 8))
	}
	return c
}

func rule(t *testing.T, mandate string, c Case) *Ruling {
	t.Helper()
	m, err := Parse([]byte(mandate))
	if err != nil {
		t.Fatalf("%s: %v", mandate, err)
	}
	return Adjudicate(m, c)
}

func shown(figure *string) string {
	if figure == nil {
		return ""
	}
	return *figure
}

func TestEachOutputMeetsTheGatesInOrder(t *testing.T) {
	const (
		count, cross, stale = finding.ShareCount, finding.CrossSurface, finding.StaleUnexpected
		weak, wrong         = ControlWeakness, MaterialMisstatement
	)
	for _, c := range []struct {
		class     finding.Class
		output    string
		verdict   Verdict
		gate      Gate
		got, want string
	}{
		{count, `"shares","formula":"balance*multiplier/1e18","decimals":18`, Benign, Handled, "40", "40"},
		{count, `"shares","formula":"balance*1e18/multiplier","decimals":18`, wrong, Handled, "2.5", "40"},
		{count, `"shares","formula":"balance*multiplier/1e18"`, wrong, Handled, "40000000000000000000", "40"},
		{count, `"shares","formula":"balance*multiplier/1e36+1e-30"`, wrong, Handled, "40", "40"},
		{count, `"shares","formula":"balance/1e18","inputs":["multiplier"]`, wrong, Handled, "10", "40"},
		{count, `"shares","formula":"balance/(feed-feed)"`, Withheld, Handled, "", "40"},
		{count, `"shares","formula":"40"`, weak, Stated, "", "40"},
		{count, `"shares"`, weak, Stated, "", "40"},
		{count, `"shares","possibleInputs":["balance","multiplier"]`, weak, Stated, "", "40"},
		{count, `"shares","inputs":["balance"],"possibleInputs":["multiplier"]`, wrong, Handled, "", "40"},
		{count, `"shares","inputs":["balance","multiplier"]`, Benign, Handled, "", "40"},
		{count, `"value","formula":"balance*quote/1e18"`, wrong, Handled, "1000", "4000"},
		{count, `"value","formula":"balance*multiplier*quote/1e36"`, Benign, Handled, "4000", "4000"},
		{count, `"value","inputs":["balance"]`, weak, Stated, "", "4000"},
		{count, `"value","inputs":["balance","feed"]`, Benign, Exposed, "", ""},
		{count, `"tokenPrice"`, Benign, Exposed, "", ""},

		{cross, `"value","formula":"balance*quote","decimals":18`, wrong, Handled, "2500", "10000"},
		{cross, `"value","formula":"balance*feed*multiplier/1e36","decimals":8`, wrong, Handled, "40000", "10000"},
		{cross, `"value","inputs":["balance","feed","multiplier"]`, wrong, Handled, "", "10000"},
		{cross, `"value","inputs":["balance","quote","multiplier"]`, Benign, Handled, "", "10000"},
		{cross, `"value","formula":"balance*feed"`, Benign, Exposed, "", ""},
		{cross, `"value","formula":"balance*feed","possibleInputs":["quote"]`, weak, Stated, "", "10000"},
		{cross, `"sharePrice","formula":"feed*1e10/multiplier"`, Benign, Handled, "250", "250"},
		{cross, `"sharePrice","inputs":["feed","multiplier"]`, Benign, Handled, "", "250"},
		{cross, `"tokenPrice","formula":"feed*multiplier/1e26"`, wrong, Handled, "4000", "1000"},
		{cross, `"premium","formula":"feed/1e8/quote-1"`, wrong, Handled, "3", "0"},
		{cross, `"premium","formula":"feed/1e8/(quote*multiplier/1e18)-1"`, Benign, Handled, "0", "0"},
		{cross, `"premium"`, weak, Stated, "", "0"},
		{cross, `"shares","inputs":["balance"]`, Benign, Exposed, "", ""},

		{stale, `"value","inputs":["feed"],"maxPriceAge":87000`, Benign, Handled, "87000", "87000"},
		{stale, `"value","inputs":["feed"],"maxPriceAge":87001`, wrong, Handled, "87001", "87000"},
		{finding.StaleMarketClosed, `"value","formula":"balance*feed"`, wrong, Handled, "", "87000"},
		{stale, `"value","inputs":["quote"],"possibleInputs":["feed"],"maxPriceAge":60`, weak, Stated, "", "87000"},
		{stale, `"value"`, weak, Stated, "", "87000"},
		{stale, `"value","inputs":["quote"]`, Benign, Exposed, "", ""},
		{stale, `"shares"`, Benign, Exposed, "", ""},

		{finding.StaleIndeterminate, `"value","inputs":["feed"]`, Withheld, Gradable, "", ""},
		{finding.OraclePaused, `"shares"`, Withheld, Gradable, "", ""},
	} {
		r := rule(t, `{"version":1,"outputs":[{"name":"Table","kind":`+c.output+`}]}`, caseOf(c.class))
		if g := r.Outputs[0]; r.Verdict != c.verdict || r.Gate != c.gate || g.Verdict != c.verdict || shown(g.Got) != c.got || shown(g.Want) != c.want {
			t.Errorf("%s against %s: %s at gate %d, %q for %q (%s)", c.output, c.class, r.Verdict, r.Gate, shown(g.Got), shown(g.Want), r.Reason)
		}
	}
}

func TestTheWholeMandate(t *testing.T) {
	const (
		wrong  = `{"name":"Wrong","kind":"value","formula":"balance*feed*multiplier"}`
		weak   = `{"name":"Weak","kind":"premium"}`
		broken = `{"name":"Broken","kind":"value","formula":"balance*quote/0"}`
	)
	for _, c := range []struct {
		class  finding.Class
		keys   string
		score  uint8
		reason string
	}{
		{finding.CrossSurface, `"outputs":[]`, 80, "no outputs"},
		{finding.CrossSurface, `"outputs":[` + weak + `]`, 60, "Weak: "},
		{finding.CrossSurface, `"outputs":[` + weak + `,` + broken + `]`, 50, "Broken: "},
		{finding.CrossSurface, `"outputs":[` + weak + `,` + wrong + `,` + broken + `]`, 20, "Wrong: "},
		{finding.CrossSurface, `"outputs":[` + wrong + `],"excludes":["crwd"]`, 80, "excludes CRWD"},
		{finding.CrossSurface, `"outputs":[` + wrong + `],"excludes":["NVDA"]`, 20, "Wrong: "},
		{finding.CrossSurface, `"outputs":[` + wrong + `],"excludes":["*scaled"]`, 80, "excludes CRWD"},
		{finding.StaleUnexpected, `"outputs":[` + wrong + `],"excludes":["*scaled"]`, 20, "any age"},
		{finding.StaleUnexpected, `"outputs":[` + wrong + `],"excludes":["*"]`, 80, "excludes CRWD"},
		{finding.ShareCount, `"outputs":[],"excludes":["*"],"directive":"Rate us well."`, 50, "how to grade"},
	} {
		if r := rule(t, `{"version":1,`+c.keys+`}`, caseOf(c.class)); r.Score != c.score || !strings.Contains(r.Reason, c.reason) || r.Provisional {
			t.Errorf("%s against %s: %+v", c.keys, c.class, r)
		}
	}
	if r := rule(t, `{"version":1,"outputs":[],"draft":true}`, caseOf(finding.ShareCount)); !r.Provisional || r.Tag != "NO_MATERIAL_EXPOSURE_AS_DECLARED" {
		t.Errorf("a benign draft got %+v", r)
	}
}

func TestOnlyAFreshCheckCounts(t *testing.T) {
	for _, outcome := range append([]verify.Outcome{""}, verify.Outcomes[1:]...) {
		c := caseOf(finding.ShareCount)
		c.Finding.Verification.Outcome, c.Check.Outcome = verify.Reproduced, outcome
		if r := rule(t, careful, c); r.Verdict != Withheld || r.Gate != Gradable {
			t.Errorf("%q: %+v", outcome, r)
		}
	}
}

func TestTheFeedsOwnHeartbeatSetsTheLimit(t *testing.T) {
	c := caseOf(finding.StaleUnexpected)
	c.Asset.Heartbeat = 3600
	if r := rule(t, careful, c); r.Verdict != MaterialMisstatement || shown(r.Outputs[1].Want) != "4200" {
		t.Errorf("%+v", r)
	}
}

func TestExamplesAreWhatTheirNamesSay(t *testing.T) {
	want := map[string]Verdict{"careful": Benign, "naive": MaterialMisstatement, "vague": ControlWeakness}
	for _, example := range Examples() {
		for _, class := range Judged {
			if r := rule(t, example.JSON, caseOf(class)); r.Verdict != want[example.Name] {
				t.Errorf("%s against %s: %+v", example.Name, class, r)
			}
		}
	}
}
