package parity

import (
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/deploy"
	"throne/cmd/dev/devchain"
	"throne/cmd/throne/httprpc"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/store"
	"throne/wasm/vault"
)

// watch sends the rig's reads through a proxy that counts them and keeps the public RPC's limits.
func (r *vaultRig) watch() *rpcdouble.Proxy {
	proxy, file := rpcdouble.Start(r.t, r.chain.URL), r.chain.Deployment
	file.RPCURLs = []string{proxy.URL}
	r.planner.Chain = httprpc.NewClient(file)
	return proxy
}

// The production file on a chain 4663 where only Uniswap, Multicall3 and a vault without the guarded tender stand.
func TestVaultIsReadInOneRequestWithNothingOfOurs(t *testing.T) {
	ctx := t.Context()
	data, err := os.ReadFile("../../public/deployment.json")
	if err != nil {
		t.Fatal(err)
	}
	production, err := deployment.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	c, err := devchain.StartAs(ctx, production)
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	e, live := newExchange(t, c), production.Vaults[0]
	_, err = c.Install(ctx, live.IMD, "IMDStandIn", devchain.Operator)
	testkit.Check(e.t, err)
	c.Deployment.Vaults = production.Vaults
	_, err = c.RunScript(ctx, devchain.Operator, deploy.Vault(live.IMD, devchain.Heir))
	testkit.Check(e.t, err)

	r := openVault(t, c)
	if !r.snapshot(devchain.Heir).Guarded {
		t.Error("our hook has the guarded tender")
	}
	testkit.Check(r.t, r.DropGuardedTender(ctx))
	proxy := r.watch()
	s := r.snapshot(devchain.Heir)
	if s.Guarded || len(proxy.Requests()) != 1 || s.Head.ChainID != 4663 {
		t.Errorf("guarded %v on chain %d, in %d requests", s.Guarded, s.Head.ChainID, len(proxy.Requests()))
	}
	r.wantAmount("the distributor's PERK", s.Wallet.PERK, devchain.Ether("100000000"))
	r.wantError(s.AskBlockers(s.Head.Time)[1], "the Intake's price is unknown")

	// A second run finds everything in place, and recovers what an interrupted one had not written down.
	recorded := slices.Clone(c.Deployment.Vaults)
	c.Deployment.Vaults = production.Vaults
	_, err = c.RunScript(ctx, devchain.Operator, deploy.Vault(live.IMD, devchain.Heir))
	testkit.Check(e.t, err)
	ours := recorded[0]
	if head := r.snapshot(devchain.Heir).Head.Number; head != s.Head.Number || ours.DeployBlock != head ||
		!slices.Equal(c.Deployment.Vaults, []deployment.Vault{ours, live}) || ours.OracleAPI != live.OracleAPI {
		t.Errorf("at block %d, after %d, the file lists %+v", head, s.Head.Number, c.Deployment.Vaults)
	}
}

func TestVaultAsksAboutItsOwnBurns(t *testing.T) {
	r := demoVault(t)
	body, err := devchain.Read[string](t.Context(), r.Hook, "BODY")
	testkit.Check(r.t, err)
	launcher, err := devchain.Read[common.Address](t.Context(), r.Hook, "factory")
	testkit.Check(r.t, err)
	question := r.snapshot(common.Address{}).Question
	want := `{"v":1,"question":"` + question + `","chainId":31337,"window":{"hours":168},"answerType":"uint256",` +
		`"evidence":"chain","panelSize":5,"quorum":4,"validForSeconds":86400}`
	if body != want || !json.Valid([]byte(body)) || !strings.Contains(question, launcher.Hex()) || !strings.Contains(question, "Burned(uint256)") {
		t.Errorf("the body is %s", body)
	}
}

func TestVaultIsCheckedAgainstTheDeployment(t *testing.T) {
	r := demoVault(t)
	ctx, want := t.Context(), r.snapshot(devchain.Alice)
	read := func(reader chain.Reader, edit func(*deployment.Vault)) (vault.Snapshot, error) {
		v := r.planner.Vault
		edit(&v.Vault)
		return v.Read(ctx, reader, devchain.Alice)
	}

	hookAlone := func(v *deployment.Vault) { *v = deployment.Vault{Hook: v.Hook} }
	recorder := chain.Recorder{Source: r.planner.Chain}
	for _, reader := range []chain.Reader{&recorder, &recorder.Recording} {
		if got, err := read(reader, hookAlone); err != nil || got.Float.Value != want.Float.Value || !got.Guarded {
			t.Errorf("%T, from the hook alone: float %s, %v", reader, got.Float.Value.Dec(), err)
		}
	}

	for reason, edit := range map[string]func(*deployment.Vault){
		"tokens are not the ones": func(v *deployment.Vault) { v.IMD = r.chain.WETH },
		"another tick spacing":    func(v *deployment.Vault) { v.TickSpacing = 200 },
		"no contract answers":     func(v *deployment.Vault) { v.Hook = devchain.Bob },
	} {
		_, err := read(r.planner.Chain, edit)
		r.wantError(err, reason)
	}
}

func TestVaultHistoryEqualsPastState(t *testing.T) {
	r := freshVault(t, common.Address{17: 1})
	ctx := t.Context()
	truth := map[uint64]vault.Point{}
	for _, step := range []func() error{
		func() error { return r.Mint(ctx, devchain.Heir, plenty) },
		func() error { return r.Buy(ctx, devchain.Heir, devchain.Ether("300")) },
		func() error { return r.Mint(ctx, r.Hook.Address, devchain.Ether("7")) },
		func() error { return r.Tender(ctx, devchain.Heir, devchain.Ether("9000000")) },
		func() error { return r.SetBlocked(ctx, deadAddress, true) },
		func() error { return r.Sell(ctx, devchain.Heir, devchain.Ether("20000000")) },
		func() error {
			r.invoke(r.PERK, devchain.Heir, "transfer", deadAddress, devchain.Ether("5000000"))
			return nil
		},
		func() error { r.invoke(r.Hook, devchain.Bob, "ask"); return nil },
		func() error { return r.SetBlocked(ctx, deadAddress, false) },
		func() error { return r.BuyDeferring(ctx, devchain.Heir, devchain.Ether("50")) },
		func() error { return r.Sell(ctx, devchain.Heir, devchain.Ether("170000000")) }, // drives the price off the scale
	} {
		testkit.Check(r.t, step())
		s := r.snapshot(common.Address{})
		truth[s.Head.Number] = s.Point()
	}

	s := r.snapshot(common.Address{})
	h, err := r.planner.Vault.Extend(ctx, r.planner.Chain, s, vault.History{}, 5)
	testkit.Check(r.t, err)
	for _, point := range h.Points(s) {
		want, known := truth[point.Block]
		if want.Pending.IsZero() && want.Float.IsZero() {
			want.Price.Clear() // no swap yet
		}
		if known && point != want {
			t.Errorf("the logs give\n%+v, the state was\n%+v", point, want)
		}
		delete(truth, point.Block)
	}
	if len(truth) > 0 || h.Ask.Number != 1 {
		t.Errorf("%d blocks have no point; the latest ask is %+v", len(truth), h.Ask)
	}
}

func TestVaultHistoryKeepsToItsBudgetAndResumes(t *testing.T) {
	const budget = 9
	r := demoVault(t)
	ctx, v, s := t.Context(), &r.planner.Vault, r.snapshot(common.Address{})
	whole, err := v.Extend(ctx, r.planner.Chain, s, vault.History{}, budget)
	testkit.Check(r.t, err)

	proxy, storage := r.watch(), &store.Memory{}
	limits := rpcdouble.PublicLimits
	limits.LogSpan = 40
	proxy.SetLimits(limits)
	var h vault.History
	rounds := 0
	for ; h.Next() <= s.Head.Number && rounds < 50; rounds++ {
		proxy.Reset()
		h, err = v.Extend(ctx, r.planner.Chain, s, v.LoadHistory(storage), budget)
		testkit.Check(r.t, err)
		testkit.Check(r.t, v.SaveHistory(storage, &h))
		if used := len(proxy.Requests()); used > budget {
			t.Fatalf("a round took %d requests", used)
		}
	}
	points := h.Points(s)
	if rounds < 2 || len(points) < 32 || len(points) > 64 || !reflect.DeepEqual(points, whole.Points(s)) || h.Ask != whole.Ask || h.Ask.Number != 3 {
		t.Errorf("%d rounds gave %d points and the ask %+v, unlike one round", rounds, len(points), h.Ask)
	}
}

func TestVaultHistoryHealsOrSaysThatLogsAreMissing(t *testing.T) {
	r := demoVault(t)
	ctx, v, s := t.Context(), &r.planner.Vault, r.snapshot(common.Address{})
	whole := testkit.Must(v.Extend(ctx, r.planner.Chain, s, vault.History{}, 5))(t)

	proxy := r.watch()
	for stream := range 4 {
		proxy.FailNext(append(make([]rpcdouble.Fault, 1+stream), rpcdouble.EmptyLogs)...)
		h, err := v.Extend(ctx, r.planner.Chain, s, vault.History{}, 20)
		if err != nil || !reflect.DeepEqual(h.Points(s), whole.Points(s)) || h.Ask != whole.Ask {
			t.Errorf("after an empty reply for stream %d, the history is another (%v)", stream, err)
		}
	}

	proxy.Fail(rpcdouble.EmptyLogs)
	_, err := v.Extend(ctx, r.planner.Chain, s, vault.History{}, 20)
	r.wantError(err, "some are missing")
}
