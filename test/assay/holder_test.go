package assay_test

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/wasm/assay/bytecode"
	"throne/wasm/assay/census"
	"throne/wasm/assay/finding"
	"throne/wasm/assay/holder"
	"throne/wasm/assay/sweep"
	"throne/wasm/assay/verify"
)

func (w *world) deploy(artifact string, args ...any) common.Address {
	return testkit.Must(w.Deploy(w.Context(), devchain.Bob, artifact, args...))(w.T).Address
}

func openZeppelin(name string) string {
	return "@openzeppelin/contracts/build/contracts/" + name + ".json"
}

// place puts code, given in hex pieces, at an address of its own.
func (w *world) place(pieces ...string) common.Address {
	code := common.FromHex(strings.ReplaceAll(strings.Join(pieces, ""), "0x", ""))
	address := common.BytesToAddress(crypto.Keccak256(code))
	testkit.Check(w.T, w.SetCode(w.Context(), address, code))
	return address
}

func (w *world) clone(target common.Address) common.Address {
	return w.place("363d3d373d3d3d363d73", target.Hex(), "5af43d82803e903d91602b57fd5bf3")
}

func TestClassifier(t *testing.T) {
	w := demo(t)
	crwd := testkit.Must(w.issuer.Token(t.Context(), "CRWD"))(t).Address
	plain, guarded := devchain.PlainVault, devchain.GuardedVault
	decimals := crypto.Keccak256([]byte("decimals()"))[:4] // OpenZeppelin's proxy insists on a first call
	proxy := func(target common.Address) common.Address {
		return w.deploy(openZeppelin("ERC1967Proxy"), target, decimals)
	}
	beaconProxy := func(target common.Address) (proxy, beacon common.Address) {
		beacon = w.deploy(openZeppelin("UpgradeableBeacon"), target, devchain.Bob)
		return w.deploy(openZeppelin("BeaconProxy"), beacon, []byte{}), beacon
	}
	behindBeacon, _ := beaconProxy(plain)
	orphan, lostBeacon := beaconProxy(guarded)
	w.erase(lostBeacon)
	safe := w.place("7fa619486e", strings.Repeat("00", 28), "5af4")
	testkit.Check(w.T, w.RPC(t.Context(), nil, "anvil_setStorageAt", safe, common.Hash{}, common.BytesToHash(w.place("636a76120214").Bytes())))
	loop := common.Address{0x10}
	testkit.Check(w.T, w.SetCode(t.Context(), loop, testkit.Must(w.Code(t.Context(), w.clone(loop)))(t)))

	cases := []struct {
		name    string
		address common.Address
		verdict holder.Verdict
		role    bytecode.Role
		proxy   string
	}{
		{"a wallet", devchain.Alice, holder.EOA, "", ""},
		{"a delegating wallet", w.place("ef0100", plain.Hex()), holder.EOA, "", "EIP-7702"},
		{"Uniswap's PoolManager", w.Deployment.PoolManager, holder.NotApplicable, bytecode.PoolManager, ""},
		{"Uniswap's router, which calls those functions but does not answer them", w.Deployment.Swap.Router, holder.NotAware, "", ""},
		{"OpenZeppelin's ERC-4626", plain, holder.NotAware, "", ""},
		{"a vault that calls the guard", guarded, holder.Aware, "", ""},
		{"a vault that calls balanceOfUI", w.deploy("StandInScaledVault", crwd), holder.Aware, "", ""},
		{"the guard", w.Deployment.Assay.Guard, holder.Aware, "", ""},
		{"a Stock Token", crwd, holder.Aware, "", "EIP-1967 beacon"},
		{"a clone factory", w.Deployment.Assay.Factory, holder.NotAware, "", ""},
		{"OpenZeppelin's UpgradeableBeacon", w.deploy(openZeppelin("UpgradeableBeacon"), plain, devchain.Bob), holder.TooSmall, "", ""},
		{"OpenZeppelin's ERC1967Proxy", proxy(guarded), holder.Aware, "", "EIP-1967"},
		{"OpenZeppelin's transparent proxy", w.deploy(openZeppelin("TransparentUpgradeableProxy"), plain, devchain.Bob, decimals), holder.NotAware, "", "EIP-1967"},
		{"OpenZeppelin's BeaconProxy", behindBeacon, holder.NotAware, "", "EIP-1967 beacon"},
		{"a proxy of a clone", proxy(w.clone(guarded)), holder.Aware, "", "EIP-1967"},
		{"a Safe's proxy", safe, holder.NotApplicable, bytecode.Custody, "Safe"},
		{"a proxy whose beacon is gone", orphan, holder.ProxyUnresolved, "", ""},
		{"a clone of nothing", w.clone(devchain.Alice), holder.ProxyUnresolved, "", "EIP-1167"},
		{"a clone of itself", loop, holder.ProxyUnresolved, "", "EIP-1167"},
		{"a proxy of an unknown kind", w.place("6007545af4"), holder.ProxyUnresolved, "", ""},
	}
	testkit.Check(w.T, w.Mine(t.Context(), 1))
	client := w.client()
	block := testkit.Must(client.Header(t.Context(), 0))(t)
	for _, c := range cases {
		got := testkit.Must(holder.Classify(t.Context(), client, block.Number, c.address))(t)
		if got.Verdict != c.verdict || got.Role != c.role || got.ProxyKind != c.proxy {
			t.Errorf("%s: %s %s through %q (%s)", c.name, got.Verdict, got.Role, got.ProxyKind, got.Interpretation)
		}
	}

	class := testkit.Must(holder.Classify(t.Context(), client, block.Number, behindBeacon))(t)
	if want := crypto.Keccak256Hash(testkit.Must(w.Code(t.Context(), plain))(t)); class.CodeHash != want || len(class.State) != 3 || len(class.Calls) != 1 {
		t.Fatalf("a beacon proxy is cited as %+v", class)
	}
	claims := []verify.Evidence{class.Evidence}
	for i := range class.State {
		edited := verify.Evidence{State: slices.Clone(class.State)}
		edited.State[i].Value[31]++
		claims = append(claims, edited)
	}
	for i, result := range (verify.Verifier{Client: client, Block: block}).Check(t.Context(), claims) {
		if want := []verify.Outcome{verify.Reproduced, verify.Mismatch}[min(i, 1)]; result.Outcome != want {
			t.Errorf("claim %d about code and storage: %+v, want %s", i, result, want)
		}
	}
}

func TestContractCheck(t *testing.T) {
	w := demo(t)
	for symbol, tokens := range map[string]string{"CCL": "1", "SPY": "1.29", "CRM": "8.7", "LATE": "900"} {
		w.send(symbol, "transfer", devchain.PlainVault, ether(tokens))
	}
	s := w.service()
	r := testkit.Must(s.CheckContract(t.Context(), devchain.PlainVault))(t)
	// SPY is just under $1,000, CRM just under a hundredth of a share of difference, and LATE is one share.
	wantFinding(t, r.Findings, "integrator-00000000-CRWD", finding.NotAware, finding.High)
	wantFinding(t, r.Findings, "integrator-00000000-CCL", finding.NotAware, finding.Medium)
	wantFinding(t, r.Findings, "integrator-00000000-NVDA", finding.NotAware, finding.Low)
	if len(r.Findings) != 3 || len(r.Holdings) != 6 || r.TotalUSD8 != nil || len(r.UnpricedSymbols) != 4 || !r.Conclusive {
		t.Errorf("%d findings, %d holdings, total %s, unpriced %v", len(r.Findings), len(r.Holdings), digits(r.TotalUSD8), r.UnpricedSymbols)
	}

	r = testkit.Must(s.CheckContract(t.Context(), devchain.GuardedVault))(t)
	if h := r.Holdings[0]; len(r.Findings) != 0 || digits(h.SharesUnaccounted) != "3000000000000000000" || h.MisreadPercent != "75" {
		t.Errorf("%d findings and the holding %+v", len(r.Findings), h)
	}
}

func TestCensusCountsAndNamesNobody(t *testing.T) {
	w := demo(t)
	count := func() *sweep.Integrators {
		tokens, client := w.service().Catalog(), w.client()
		roll := testkit.Must(census.Scan(t.Context(), client, tokens, &w.cache, nil))(t)
		return testkit.Must(roll.Count(t.Context(), client, tokens, testkit.Must(client.Header(t.Context(), 0))(t), nil))(t)
	}
	first := count()
	if want := map[string]int{"AWARE": 1, "NOT_AWARE": 1}; !maps.Equal(first.ByVerdict, want) || first.TokensScanned != 35 ||
		first.Findings != 2 || first.Unpriced != 1 || digits(&first.PricedUSD8) == "0" || first.Incomplete+first.Withheld != 0 {
		t.Errorf("totals = %+v", first)
	}
	if published := string(testkit.Must(json.Marshal(first))(t)); strings.Contains(published, "0x") {
		t.Errorf("the totals name an address: %s", published)
	}

	w.send("SPY", "transfer", w.Deployment.PoolManager, ether("100"))
	second := count()
	if second.Contracts != 3 || second.ByVerdict["NOT_APPLICABLE"] != 1 || second.PricedUSD8 != first.PricedUSD8 {
		t.Errorf("after a transfer, totals = %+v", second)
	}
	head := testkit.Must(w.client().Header(t.Context(), 0))(t).Number
	for _, request := range w.rpc.Requests() {
		for _, call := range request.Calls {
			var filter struct{ FromBlock hexutil.Uint64 }
			if call.Method == "eth_getLogs" && (json.Unmarshal(call.Params[0], &filter) != nil || uint64(filter.FromBlock) != head) {
				t.Fatalf("the second scan read old blocks again: %s", call.Params[0])
			}
		}
	}
}
