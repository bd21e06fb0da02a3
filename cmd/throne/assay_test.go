package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"throne/cmd/dev/devchain"
	"throne/cmd/throne/assayio"
	"throne/internal/testkit"
	"throne/wasm/assay"
	"throne/wasm/assay/finding"
)

// assayDemo is the demo chain with a stand-in for the quote API, which knows SPY alone.
type assayDemo struct {
	*testing.T
	chain *devchain.Chain
	dir   string
}

func newAssayDemo(t *testing.T) *assayDemo {
	d := &assayDemo{T: t, chain: devchain.DemoForTest(t), dir: t.TempDir()}
	t.Setenv(assayio.CacheVariable, d.dir)
	quotes := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if path.Base(r.URL.Path) != "SPY" {
			http.NotFound(w, r)
			return
		}
		fmt.Fprint(w, `{"quotes":[{"tokenSymbol":"SPY","bid":"774.12","ask":"774.15","currency":"USD","isTradingHalt":false}]}`)
	}))
	t.Cleanup(quotes.Close)
	d.chain.Deployment.Assay.QuoteURL = quotes.URL + "/prices"
	file, err := d.chain.Deployment.Encode()
	testkit.Check(d, err)
	testkit.Check(d, os.WriteFile(filepath.Join(d.dir, "deployment.json"), file, 0o600))
	return d
}

// expect runs an assay command, and wants an exit code and each of the texts on stdout or stderr.
func (d *assayDemo) expect(wantCode int, args []string, texts ...string) (stdout string) {
	d.Helper()
	stdout, stderr, code := runCLI(d.T, append([]string{"assay", "--deployment", d.dir}, args...)...)
	if code != wantCode {
		d.Fatalf("%v: exit %d, stderr %q", args, code, stderr)
	}
	said := strings.Join(strings.Fields(stdout+stderr), " ")
	for _, want := range texts {
		if !strings.Contains(said, want) {
			d.Errorf("%v does not say %q:\n%s%s", args, want, stdout, stderr)
		}
	}
	return stdout
}

func TestAssayPosition(t *testing.T) {
	d := newAssayDemo(t)
	burn, alice := devchain.BurnAddress.Hex(), devchain.Alice.Hex()
	var got map[string]any
	testkit.Check(d, json.Unmarshal([]byte(d.expect(0, []string{"position", "crwd", burn, "--json"})), &got))
	for key, want := range map[string]any{
		"rawBalance": "10000000000000000000", "shareEquivalents": "40000000000000000000", "valueUsd8": nil,
		"confidence": "degraded", "shareConfidence": "high", "refusalReason": "no feed", "disclaimer": assay.Notice,
	} {
		if value, present := got[key]; !present || value != want {
			t.Errorf("%s = %v, want %v", key, value, want)
		}
	}
	if checks := got["checks"].(map[string]any); checks["genuine"] != true || checks["feedRead"] != false {
		t.Errorf("checks = %v", checks)
	}

	d.expect(0, []string{"position", "SPY", alice}, "Shares 12.020615894249664036", "Value $9,277.07", "not affiliated")
	d.expect(0, []string{"position", "PAUSED", alice}, "Shares refused", "Oracle is not paused failed")
	d.expect(1, []string{"position", "NVDIA", alice, "--json"}, "did you mean NVDA?")
	d.expect(1, []string{"position", "NVDA", "0x1234"}, "ADDRESS:")
	d.expect(1, []string{"position", "NVDA"}, "usage: throne assay position SYMBOL ADDRESS")
}

func TestAssayContract(t *testing.T) {
	d := newAssayDemo(t)
	d.expect(0, []string{"contract", devchain.PlainVault.Hex()}, "Verdict NOT_AWARE", "CRWD 3 tokens 12 shares no fresh price", "high integrator-")
	d.expect(0, []string{"contract", d.chain.Deployment.PoolManager.Hex(), "--json"}, `"role": "AMM_POOL_MANAGER"`, `"totalUsd8": "0"`)

	testkit.Check(d, d.chain.SetCode(t.Context(), devchain.Carol, []byte{0x5a, 0xf4}))
	testkit.Check(d, d.chain.Mine(t.Context(), 1))
	d.expect(1, []string{"contract", devchain.Carol.Hex()}, "PROXY_UNRESOLVED", "not conclusive")
}

func TestAssaySweepThenVerify(t *testing.T) {
	d := newAssayDemo(t)
	out := filepath.Join(d.dir, "boards", "board.json")
	printed := d.expect(0, []string{"sweep", "--out", out, "--holders", "--json"}, "Searching the factory's logs", "Classifying holders: 2 of 2")
	saved, err := os.ReadFile(out)
	testkit.Check(d, err)
	if printed != string(saved) || bytes.Contains(bytes.ToLower(saved), []byte("a55a90")) {
		t.Error("the file differs from what was printed, or names a holder contract")
	}
	board, err := assayio.LoadBoard(out)
	testkit.Check(d, err)
	if board.AssetsScanned != 200 || board.Count(finding.CrossSurface) != 1 || len(board.Unquoted) != 10 || board.Integrators.Findings != 2 {
		t.Errorf("%d assets, unquoted %v, holders %+v", board.AssetsScanned, board.Unquoted, board.Integrators)
	}

	testkit.Check(d, d.chain.Skip(t.Context(), devchain.Hour))
	d.expect(0, []string{"verify", out}, "reproduced 39", "first endpoint only")
	testkit.Check(d, os.WriteFile(out, bytes.Replace(saved, []byte("3782dace9d900000"), []byte("3782dace9d900001"), 1), 0o600))
	d.expect(1, []string{"verify", out, "--json"}, `"mismatch": 1`, `"verified": false`, "1 of 39 findings did not reproduce")
}

func TestAssaySweepKeepsAGoodBoard(t *testing.T) {
	d := newAssayDemo(t)
	out := filepath.Join(d.dir, "board.json")
	d.expect(0, []string{"sweep", "-o", out}, "critical CRWD-share-count 75%", "(cannot fetch the quote: the API answered 404)")
	good, err := os.ReadFile(out)
	testkit.Check(d, err)

	issuer, err := d.chain.Stocks(t.Context())
	testkit.Check(d, err)
	_, err = issuer.Beacon.Send(t.Context(), devchain.Operator, "upgradeTo", issuer.Beacon.Address)
	testkit.Check(d, err)
	d.expect(1, []string{"sweep", "-o", out}, "200 of 200 assets could not be assessed")
	if kept, _ := os.ReadFile(out); !bytes.Equal(kept, good) {
		t.Error("a degraded board replaced a good one")
	}
	d.expect(1, []string{"sweep", "-o", filepath.Join(d.dir, "deployment.json")}, "not a board", "left as it is")
	d.expect(0, []string{"sweep", "-o", out, "--force"}, "Wrote")
	d.expect(1, []string{"sweep", "-o", "-"}, "the board is degraded")
	d.expect(1, []string{"verify", out}, "nothing to verify")
}
