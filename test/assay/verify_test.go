package assay_test

import (
	"bytes"
	"context"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"throne/cmd/dev/devchain"
	"throne/cmd/throne/httprpc"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
	"throne/wasm/assay/finding"
	"throne/wasm/assay/sweep"
	"throne/wasm/assay/verify"
	"throne/wasm/chain"
)

const secondURL = "http://second.invalid"

// twoNodes sends both endpoints to the local chain, the second through a function that may spoil its replies.
type twoNodes struct {
	second string
	edit   func(reply []byte) []byte
}

func (n twoNodes) Post(ctx context.Context, url string, body []byte) (int, []byte, error) {
	if url != secondURL {
		return httprpc.Transport{}.Post(ctx, url, body)
	}
	status, reply, err := httprpc.Transport{}.Post(ctx, n.second, body)
	if n.edit != nil {
		reply = n.edit(reply)
	}
	return status, reply, err
}

func (w *world) sweepWith(nodes twoNodes) *sweep.Board {
	_, now, err := w.Head(w.Context())
	testkit.Check(w.T, err)
	timer := &testkit.Timer{Start: time.Unix(int64(now), 0)} // a block that looks old would be checked on the second node
	client := chain.NewClient(chain.Config{
		ChainID: w.Deployment.ChainID, URLs: []string{w.rpc.URL, secondURL}, Multicall: w.Deployment.Multicall3, Transport: nodes, Timer: timer,
	})
	return testkit.Must(sweep.Run(w.Context(), client, w.service().Catalog(), sweep.Options{}))(w.T)
}

func splitStocks(t *testing.T) *world {
	return issue(t, priced("AAPL", 30*hour),
		devchain.Stock{Symbol: "CRWD", Multiplier: ether("4"), Supply: ether("19.50675")}, devchain.Stock{Symbol: "CCL", Multiplier: ether("1.02")})
}

func replacing(old, new string) func([]byte) []byte {
	return func(reply []byte) []byte { return bytes.ReplaceAll(reply, []byte(old), []byte(new)) }
}

func TestOneChangedByteDropsAFinding(t *testing.T) {
	w := splitStocks(t)
	// CRWD's supply: its other citations still reproduce.
	b := w.sweepWith(twoNodes{w.rpc.URL, replacing("010eb5e5c61859e000", "010eb5e5c61859e001")})
	if len(b.Findings) != 2 || len(b.Withheld) != 1 {
		t.Fatalf("published %v, withheld %v", byID(b.Findings), byID(b.Withheld))
	}
	f := b.Withheld[0]
	if v := f.Verification; f.Symbol != "CRWD" || v.Outcome != verify.Mismatch || v.Reproduced != v.Citations-1 || !v.Independent || !strings.Contains(v.Detail, "totalSupply") {
		t.Errorf("withheld %s with %+v", f.ID, v)
	}
}

func TestAnotherBlockOnTheSecondEndpointWithholdsEverything(t *testing.T) {
	w := splitStocks(t)
	hash := w.sweep().BlockHash.Hex()
	b := w.sweepWith(twoNodes{w.rpc.URL, replacing(hash, "0x"+strings.Repeat("1", 64))})
	if len(b.Findings) != 0 || len(b.Withheld) != 3 || b.Withheld[0].Verification.Outcome != verify.Mismatch {
		t.Errorf("published %v, withheld %v", byID(b.Findings), byID(b.Withheld))
	}
}

func TestAnUnreachableSecondEndpointFallsBackAndSaysSo(t *testing.T) {
	w := splitStocks(t)
	second := rpcdouble.Start(t, w.URL)
	second.Fail(rpcdouble.Drop)
	b := w.sweepWith(twoNodes{second: second.URL})
	v := wantFinding(t, b.Findings, "CRWD-share-count", finding.ShareCount, finding.Critical).Verification
	if v.Independent || !strings.Contains(v.Where(), "first endpoint only, because the RPC at second.invalid cannot be reached") {
		t.Errorf("verified %s", v.Where())
	}
	if requests := len(w.rpc.Requests()) + len(second.Requests()); requests > 10 {
		t.Errorf("with its retries the sweep took %d requests", requests)
	}
}

func TestANodeIsNotItsOwnSecondOpinion(t *testing.T) {
	w := splitStocks(t)
	tokens := w.service().Catalog()
	w.Deployment.RPCURLs = append(w.Deployment.RPCURLs, w.URL)
	w.rpc.Fail(rpcdouble.Drop)
	b := testkit.Must(sweep.Run(t.Context(), w.client(), tokens, sweep.Options{}))(t)
	if v := b.Findings[0].Verification; v.Independent || v.Endpoint != chain.Host(w.URL) {
		t.Errorf("read from the second endpoint, then verified %+v", v)
	}
}

func (w *world) audit(b *sweep.Board) []verify.Result {
	return testkit.Must(sweep.Audit(w.Context(), w.client(), w.service().Catalog(), b))(w.T)
}

func TestOutcomesAreKeptApart(t *testing.T) {
	w := splitStocks(t)
	b := w.sweep()
	testkit.Check(w.T, w.Mine(t.Context(), 5))
	shortMemory := rpcdouble.PublicLimits
	shortMemory.StateBlocks = 2
	second := rpcdouble.Start(t, w.URL)
	second.SetLimits(shortMemory)
	w.Deployment.RPCURLs = append(w.Deployment.RPCURLs, second.URL)

	if v := w.audit(b)[0]; v.Outcome != verify.Reproduced || v.Independent || !strings.Contains(v.Fallback, "no longer keeps that block") {
		t.Errorf("with the second endpoint pruned: %+v", v)
	}
	w.rpc.SetLimits(shortMemory)
	b.Findings[1].Calls = nil
	if results := w.audit(b); results[0].Outcome != verify.Pruned || results[1].Outcome != verify.NoEvidence {
		t.Errorf("with both pruned: %+v", results)
	}

	tokens := w.service().Catalog()
	w.rpc.Fail(rpcdouble.Throttle)
	client := chain.NewClient(chain.Config{ChainID: b.ChainID, URLs: []string{w.rpc.URL}, Transport: httprpc.Transport{}, Timer: &testkit.Timer{}})
	if v := testkit.Must(sweep.Audit(t.Context(), client, tokens, b))(t)[0]; v.Outcome != verify.Unchecked {
		t.Errorf("with no answer: %+v", v)
	}
	if v := (verify.Verifier{Client: client}).Check(t.Context(), make([]verify.Evidence, 1))[0]; v.Outcome != verify.NoEvidence {
		t.Errorf("with nothing cited: %+v", v)
	}
}

func TestAuditCatchesAnEditedFinding(t *testing.T) {
	w := splitStocks(t)
	saved := testkit.Must(json.Marshal(w.sweep()))(t)
	for name, edit := range map[string]func(f *finding.Finding){
		"nothing":          func(*finding.Finding) {},
		"the multiplier":   func(f *finding.Finding) { f.Calls[0].Result[31]++ },
		"a supply's wei":   func(f *finding.Finding) { f.Calls[1].Result[31]++ },
		"the calldata":     func(f *finding.Finding) { f.Calls[0].Data[3]++ },
		"the contract":     func(f *finding.Finding) { f.Calls[0].To[19]++ },
		"the call's label": func(f *finding.Finding) { f.Calls[0].Signature = "totalSupply()" },
		"the block":        func(f *finding.Finding) { f.Calls[0].Block-- },
		"the statement":    func(f *finding.Finding) { f.Statement = strings.Replace(f.Statement, "75", "76", 1) },
		"the severity":     func(f *finding.Finding) { f.Severity = finding.Low },
		"the symbol":       func(f *finding.Finding) { f.Symbol = "CCL" },
		"the token":        func(f *finding.Finding) { f.Token[0]++ },
	} {
		var b sweep.Board
		testkit.Check(w.T, json.Unmarshal(saved, &b))
		edit(b.Findings[0])
		want := verify.Mismatch
		if name == "nothing" {
			want = verify.Reproduced
		}
		if got := w.audit(&b); got[0].Outcome != want || got[1].Outcome != verify.Reproduced || got[2].Outcome != verify.Reproduced {
			t.Errorf("editing %s: %+v", name, got)
		}
	}
}
