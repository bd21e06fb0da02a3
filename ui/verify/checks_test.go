//go:build !js

package verify

import (
	"maps"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/devchain"
	"throne/cmd/throne/httprpc"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
	"throne/wasm/chain"
	"throne/wasm/throne/backing"
)

func demoSubject(t *testing.T) (*subject, *devchain.Chain, *rpcdouble.Proxy) {
	t.Parallel()
	node := devchain.DemoForTest(t)
	proxy := rpcdouble.Start(t, node.URL)
	file := node.Deployment
	file.RPCURLs, file.CodeHashes = []string{proxy.URL}, maps.Clone(file.CodeHashes)
	return &subject{client: httprpc.NewClient(file), file: &file}, node, proxy
}

func expect(t *testing.T, f finding, want status, words string) {
	t.Helper()
	if all := f.summary + " " + strings.Join(f.details, " "); f.status != want || !strings.Contains(all, words) {
		t.Errorf("%s: %s\nwant %s: …%s…", f.status.label(), all, want.label(), words)
	}
}

func TestCodeCheck(t *testing.T) {
	s, node, _ := demoSubject(t)
	expect(t, s.checkCode(t.Context()), passed, "is what deployment.json lists")

	delete(s.file.CodeHashes, s.file.Lens)
	expect(t, s.checkCode(t.Context()), unchecked, "lists no hash for Lens")

	testkit.Check(t, node.SetCode(t.Context(), s.file.Hook, []byte{0}))
	testkit.Check(t, node.SetCode(t.Context(), s.file.Lens, nil))
	expect(t, s.checkCode(t.Context()), failed, "different in 2 contracts")
}

func TestBackingCheckNoticesOneMissingWei(t *testing.T) {
	s, node, proxy := demoSubject(t)
	ctx := t.Context()
	report, err := backing.Read(ctx, s.client, s.file)
	testkit.Check(t, err)
	if n := len(proxy.Requests()); n != 3 || report.ETH.Owed.IsZero() {
		t.Fatalf("%d requests found %s wei owed", n, &report.ETH.Owed)
	}
	for _, p := range append(report.Tokens, report.ETH) {
		if p.Owed != p.Held {
			t.Errorf("%s: owed %s, held %s", p.Symbol, &p.Owed, &p.Held)
		}
	}
	expect(t, s.checkBacking(ctx), passed, "holds what it owes")

	throne, err := node.Throne(ctx)
	testkit.Check(t, err)
	token, err := throne.Token(ctx, "CROWN")
	testkit.Check(t, err)
	manager, err := node.At(ctx, devchain.PoolManagerArtifact, s.file.PoolManager)
	testkit.Check(t, err)
	testkit.Check(t, node.SetBalance(ctx, s.file.Hook, devchain.Ether("1")))
	moveOne := func(from, to, currency common.Address) {
		_, err := manager.Send(ctx, from, "transfer", to, currency.Big(), big.NewInt(1))
		testkit.Check(t, err)
	}
	moveOne(s.file.Hook, devchain.Alice, common.Address{})
	expect(t, s.checkBacking(ctx), failed, "the hook owes")
	moveOne(devchain.Alice, s.file.Hook, common.Address{})
	moveOne(s.file.Hook, devchain.Alice, token)
	expect(t, s.checkBacking(ctx), failed, "too little of 1 token. CROWN: owes")
}

func TestRepeatedReadsAndUnfinishedChecks(t *testing.T) {
	s, _, proxy := demoSubject(t)
	var b chain.Batch
	b.Balance(devchain.Alice)
	b.Balance(devchain.Bob)
	_, err := s.client.Read(t.Context(), &b)
	testkit.Check(t, err)
	s.citations = b.Citations()
	expect(t, s.repeatReads(t.Context()), passed, "2 of 2 reads")

	s.citations[1].Result = slices.Concat([]byte{1}, s.citations[1].Result[1:])
	expect(t, s.repeatReads(t.Context()), failed, "getEthBalance on")

	proxy.Fail(rpcdouble.Oversize) // a fault that is not retried
	for _, f := range []finding{s.repeatReads(t.Context()), s.checkCode(t.Context()), s.checkBacking(t.Context())} {
		expect(t, f, unchecked, "too large")
	}
}
