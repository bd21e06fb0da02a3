package parity

import (
	"math/big"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/cmd/dev/devchain"
	"throne/cmd/dev/toolchain"
	"throne/cmd/throne/httprpc"
	"throne/internal/testkit"
	"throne/wasm/store"
	"throne/wasm/swap"
	"throne/wasm/throne"
	"throne/wasm/throne/launch"
	"throne/wasm/wallet"
)

// cases returns a t.Run for subtests that share e's chain, each starting from its present state.
func (e *exchange) cases() func(name string, test func(*exchange)) {
	return func(name string, test func(*exchange)) {
		e.t.Run(name, func(t *testing.T) {
			var snapshot string
			testkit.Check(t, e.chain.RPC(t.Context(), &snapshot, "evm_snapshot"))
			defer func() { testkit.Check(t, e.chain.Revert(t.Context(), snapshot)) }()
			test(newExchange(t, e.chain))
		})
	}
}

func (e *exchange) actions() throne.Actions {
	return throne.Actions{Chain: e.trader.Chain, Deployment: &e.chain.Deployment}
}

// plan returns an intent's next step.
func (e *exchange) plan(from common.Address, intent wallet.Intent) *wallet.Plan {
	e.t.Helper()
	return new(testkit.Must(intent(e.t.Context(), from))(e.t))
}

// wantNoPlan checks that an intent refuses before anything is paid for.
func (e *exchange) wantNoPlan(from common.Address, intent wallet.Intent, fragment string) {
	e.t.Helper()
	_, err := intent(e.t.Context(), from)
	e.wantError(err, fragment)
}

func lineOf(plan *wallet.Plan, label string) string {
	for _, line := range plan.Lines {
		if line.Label == label {
			return line.Value
		}
	}
	return ""
}

func (e *exchange) wantLine(plan *wallet.Plan, label, start string) {
	e.t.Helper()
	if !strings.HasPrefix(lineOf(plan, label), start) {
		e.t.Errorf("%q says %+v, want %s: %s", plan.Title, plan.Lines, label, start)
	}
}

func (e *exchange) wantWarning(plan *wallet.Plan, fragment string) {
	e.t.Helper()
	if !hasWarning(plan, fragment) {
		e.t.Errorf("%q warns %q, want %q", plan.Title, plan.Warnings, fragment)
	}
}

// gain signs a plan and returns what an account then has more of a currency, gas aside.
func (e *exchange) gain(from common.Address, plan *wallet.Plan, currency, account common.Address) uint256.Int {
	e.t.Helper()
	before := e.balance(currency, account)
	gas := e.sign(from, plan).Fee()
	gained := new(big.Int).Sub(e.balance(currency, account), before)
	if currency == swap.ETH.Address && account == from {
		gained.Add(gained, gas)
	}
	return *uint256.MustFromBig(gained)
}

// A dialog is the real flow, with one of the node's accounts for a wallet.
type dialog struct {
	*wallet.Flow
	t *testing.T
}

func (e *exchange) openDialog(account string, intent wallet.Intent) dialog {
	session := wallet.NewSession(wallet.SessionConfig{Deployment: &e.chain.Deployment, Store: &store.Memory{}})
	session.OfferDemoWallets(httprpc.Transport{})
	session.Connect("demo." + account)
	d := dialog{wallet.NewFlow(wallet.FlowConfig{Session: session, Chain: e.trader.Chain}), e.t}
	e.t.Cleanup(session.Disconnect)
	e.t.Cleanup(d.Close)
	go d.Run(e.t.Context())
	d.Start(intent)
	return d
}

// settled waits until the flow needs its user again.
func (d dialog) settled() wallet.FlowState {
	d.t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		switch state := d.State(); state.Stage {
		case wallet.Reviewing, wallet.Done:
			return state
		case wallet.Failed:
			d.t.Fatal(state.Err)
		default:
		}
	}
	d.t.Fatalf("stuck at %+v", d.State())
	return wallet.FlowState{}
}

func (d dialog) confirm() wallet.FlowState {
	d.t.Helper()
	d.Confirm(d.settled().Review)
	return d.settled()
}

// The quirks of contracts/test/utils/QuirkyToken.sol.
const (
	noQuirk uint8 = iota
	paused
	pausedQuietly
	pausedApprovals
	approvesFromZeroOnly
	onlyOnePayer
	noDecimals
	bytes32Symbol
)

// quirkyToken gives the trader a million of a token. It is compiled apart from the contracts that are deployed.
func (e *exchange) quirkyToken(symbol string) devchain.Contract {
	ctx := e.t.Context()
	forge := testkit.Must(toolchain.Foundry(ctx, "forge", "build", "test/utils/QuirkyToken.sol"))(e.t)
	toolchain.UseBuildDir(forge, "quirky")
	testkit.Must(toolchain.Output(forge))(e.t)
	artifact := filepath.Join("..", "..", ".cache", "forge", "quirky", "out", "QuirkyToken.sol", "QuirkyToken.json") // from node_modules
	return testkit.Must(e.chain.Deploy(ctx, devchain.Trader, artifact, symbol, e.chain.Deployment.PoolManager, devchain.Ether("1000000")))(e.t)
}

// register gives a token its ticker, with the trader on the throne.
func (e *exchange) register(token common.Address) {
	e.sign(devchain.Trader, e.plan(devchain.Trader, launch.Register(e.trader.Chain, &e.chain.Deployment, token, common.Address{})))
}

func (e *exchange) openPool(token swap.Asset, seed, price string) wallet.Intent {
	opening, errs := (&launch.OpeningForm{Amount: seed, Price: price}).Parse(token, launch.DefaultCutBps)
	if opening == nil {
		e.t.Fatalf("%+v", errs)
	}
	return launch.OpenPool(e.trader.Chain, &e.chain.Deployment, opening)
}

// finish signs every step of an intent.
func (e *exchange) finish(from common.Address, intent wallet.Intent) {
	e.t.Helper()
	plan, _ := e.lastStep(from, intent)
	e.sign(from, &plan)
}
