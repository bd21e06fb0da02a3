package main

import (
	"encoding/json"
	"errors"
	"io/fs"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/holiman/uint256"

	"throne/cmd/dev/devchain"
	"throne/cmd/throne/httprpc"
	"throne/internal/disk"
	"throne/internal/testkit"
	"throne/wasm/amount"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
)

const reigningSide, challengerSide = uint8(0), uint8(1)

// challenge is a ticker's latest, with a wallet's part in it.
func (s *session) challenge(symbol string, wallet common.Address) lens.ChallengeRow {
	return testkit.Must(throne.ReadTicker(s.Context(), httprpc.NewClient(s.node.Deployment), &s.node.Deployment, symbol, wallet))(s).Challenges[0]
}

// defence is what a wallet has on the reigning side of a ticker's latest challenge, in ETH.
func (s *session) defence(symbol string, wallet common.Address) string {
	return amount.Exact(s.challenge(symbol, wallet).Position.Reigning, amount.ETHDecimals)
}

func (s *session) stake(symbol string, side uint8, ether string) {
	id := new(big.Int).SetUint64(s.challenge(symbol, devchain.Trader).Info.ID)
	testkit.Must(s.contracts.Registry.Pay(s.Context(), devchain.Trader, devchain.Ether(ether), "stake", id, side))(s)
}

// nearClose moves to 50 minutes before staking closes.
func (s *session) nearClose(symbol string) {
	testkit.Check(s, s.node.SkipTo(s.Context(), s.challenge(symbol, devchain.Trader).Info.Deadline-50*60))
}

// mark returns a reorg back to the present block.
func (s *session) mark() (undo func()) {
	var id string
	testkit.Check(s, s.node.RPC(s.Context(), &id, "evm_snapshot"))
	return func() {
		testkit.Check(s, s.node.Revert(s.Context(), id))
		s.skip(1)
	}
}

// A keeperRig runs a new keeper for each round, so that only the state file and the chain connect them.
type keeperRig struct {
	*session
	wallet      common.Address
	state, line string
	log         string // of the last round
}

func (s *session) keeper(wallet common.Address, flags string) *keeperRig {
	state := filepath.Join(s.TempDir(), "keeper.json")
	return &keeperRig{session: s, wallet: wallet, state: state, line: "keeper --once --json --before 1h --state " + state + s.signedByNode(wallet) + " " + flags}
}

// round returns its events, each written as kind:job, without the notices.
func (k *keeperRig) round(flags ...string) (events string, code int) {
	k.Helper()
	stdout, stderr, code := runCLI(k.T, k.args(k.line, flags...)...)
	k.log = stdout + stderr
	for line := range strings.Lines(stdout) {
		var e struct{ Kind, Job string }
		if testkit.Check(k, json.Unmarshal([]byte(line), &e)); e.Kind != "notice" {
			events += " " + strings.TrimSuffix(e.Kind+":"+e.Job, ":")
		}
	}
	return strings.TrimSpace(events), code
}

func (k *keeperRig) expect(want string, flags ...string) {
	k.Helper()
	if got, code := k.round(flags...); got != want || code != 0 {
		k.Fatalf("want %q, got %q with exit %d\n%s", want, got, code, k.log)
	}
}

func (k *keeperRig) expectStuck(want string) {
	k.Helper()
	if got, _ := k.round("--interval", "1s"); got != want || !strings.Contains(k.log, "has not been mined yet") {
		k.Fatalf("want %q and a stuck transaction, got %q\n%s", want, got, k.log)
	}
}

func (k *keeperRig) said(want string) {
	k.Helper()
	if !strings.Contains(k.log, want) {
		k.Errorf("no %q in\n%s", want, k.log)
	}
}

func (k *keeperRig) hasStaked(symbol, want string) {
	k.Helper()
	if got := k.defence(symbol, k.wallet); got != want {
		k.Fatalf("it has staked %s ETH, and not %s\n%s", got, want, k.log)
	}
}

// done is the events of jobs that go through at once.
func done(jobs ...string) string {
	for i, job := range jobs {
		jobs[i] = "sent:" + job + " confirmed:" + job
	}
	return strings.Join(jobs, " ")
}

func TestKeeperFinalizesAndClaims(t *testing.T) {
	k := demoSession(t).keeper(devchain.Dave, "")
	nonce := k.nonce(k.wallet)
	k.expect("planned:finalize planned:claim-stakes planned:claim-fees planned:claim-fees planned:claim-stakes", "--dry-run")
	if _, err := os.Stat(k.state); !errors.Is(err, fs.ErrNotExist) || k.nonce(k.wallet) != nonce {
		t.Fatalf("a dry run sent or wrote something: %v", err)
	}
	k.expect(done("finalize", "claim-stakes", "claim-fees", "claim-fees", "claim-stakes"))
	k.prints("portfolio --json "+k.wallet.Hex(), `"claimableEth": "0"`, `"symbol": "MOON"`)

	testkit.Check(t, k.contracts.Buy(t.Context(), devchain.Trader, "OTTER", devchain.Ether("1")))
	k.expect("")
	k.skip(devchain.Day)
	k.expect(done("claim-fees"))
	k.skip(devchain.Day)
	k.expect(done("claim-stakes"), "MOON") // OTTER is not named, but the claim of a stake finalizes it
}

func TestKeeperStakesTheLeastThatHoldsWithinItsBudget(t *testing.T) {
	k := demoSession(t).keeper(devchain.Newcomer, "CROWN --defend crown=0.1 --defend OTTER=1")
	k.nearClose("OTTER")
	k.expect("") // OTTER's challenger leads below the quorum, and CROWN's has a day to go
	k.said("below the quorum")
	k.said("0.06 ETH will be staked on")
	k.stake("OTTER", challengerSide, "0.01")
	k.expect("planned:stake", "--dry-run")
	k.expect(done("stake"))
	k.hasStaked("OTTER", "0.03")

	k.nearClose("CROWN")
	k.expect(done("stake", "finalize", "claim-stakes"))
	k.hasStaked("CROWN", "0.06")
	k.expect("")
	k.stake("CROWN", challengerSide, "0.03")
	k.expect(done("stake"))
	k.stake("CROWN", challengerSide, "0.010000000000000001")
	k.expect("warning")
	k.said("the budget has 0.01 ETH left")
	k.expect("warning", "--state", filepath.Join(t.TempDir(), "lost.json"))
	k.hasStaked("CROWN", "0.09")

	k.stake("CROWN", reigningSide, "0.02")
	k.skip(devchain.Day + devchain.Hour)
	k.expect(done("finalize", "claim-stakes"))
	if k.holder("CROWN") != devchain.Carol || k.holder("OTTER") != devchain.Dave {
		t.Fatal("a throne was lost")
	}

	// What came back does not refill the budget, and a throne that is lost is not defended for its new holder.
	k.skip(3 * devchain.Day)
	testkit.Must(k.contracts.Challenge(t.Context(), devchain.Bob, "CROWN", devchain.Bob))(t)
	k.stake("CROWN", challengerSide, "0.04")
	k.nearClose("CROWN")
	k.expect("warning")
	k.said("the budget has 0.01 ETH left")
	k.skip(devchain.Day + devchain.Hour)
	k.expect("sent:finalize confirmed:finalize warning")
	k.said("the throne has passed to " + devchain.Bob.Hex())
}

func TestKeeperAfterAReorg(t *testing.T) {
	s := demoSession(t)
	g, k := s.gate(), s.keeper(devchain.Newcomer, "CROWN --defend CROWN=0.09")
	k.nearClose("CROWN")
	undo := k.mark()
	k.expect(done("stake"))
	k.stake("CROWN", challengerSide, "0.03")
	k.expect(done("stake"))

	undo()
	k.stake("CROWN", challengerSide, "0.03")
	undo = k.mark()
	k.expect("undone:stake undone:stake " + done("stake", "stake"))
	if k.hasStaked("CROWN", "0.09"); len(g.transactions()) != 2 {
		t.Errorf("it must send the same two transactions again, and has signed %d", len(g.transactions()))
	}

	undo()
	k.stake("CROWN", reigningSide, "0.09") // on this chain another has defended
	k.expect("undone:stake undone:stake " + done("cancel", "cancel"))
	k.hasStaked("CROWN", "0")
}

func TestKeeperReplacesAStuckStake(t *testing.T) {
	s := demoSession(t)
	g, k := s.gate(), s.keeper(devchain.Newcomer, "CROWN --defend CROWN=0.1")
	k.nearClose("CROWN")
	undo := k.mark()
	g.hold(true)
	k.expectStuck("sent:stake")
	k.stake("CROWN", challengerSide, "0.03")
	k.expectStuck("sent:stake") // 0.09 in the place of 0.06, and not beside it
	k.stake("CROWN", challengerSide, "0.02")
	g.hold(false)
	k.expect("warning " + done("cancel") + " warning")
	k.said("the budget has 0.01 ETH left") // a reorg could still undo the cancellation
	for _, raw := range g.transactions()[:2] {
		if s.node.RPC(t.Context(), nil, "eth_sendRawTransaction", raw) == nil {
			t.Errorf("%s can still be mined", hashOf(raw))
		}
	}

	// In a real pool of transactions, one is stuck when the base fee passes its offer.
	undo()
	k = s.keeper(devchain.Newcomer, "CROWN --defend CROWN=0.06")
	testkit.Check(t, s.node.RPC(t.Context(), nil, "evm_setAutomine", false))
	k.expectStuck("sent:stake")
	testkit.Check(t, s.node.RPC(t.Context(), nil, "anvil_setNextBlockBaseFeePerGas", hexutil.Uint64(7e9)))
	testkit.Check(t, s.node.Mine(t.Context(), 1))
	k.hasStaked("CROWN", "0")
	k.round("--max-gas-price", "5")
	k.said("gas costs more than the limit of 5 gwei")
	k.expectStuck("sent:stake")
	testkit.Check(t, s.node.Mine(t.Context(), 1))
	k.expect("confirmed:stake")
	k.hasStaked("CROWN", "0.06")
}

// The chain may undo anything, and mine whatever was ever signed, in any order and at any time.
func TestKeeperNeverExceedsItsBudget(t *testing.T) {
	s := demoSession(t)
	g, k := s.gate(), s.keeper(devchain.Newcomer, "CROWN --defend CROWN=0.09")
	budget, random := uint256.MustFromBig(devchain.Ether("0.09")), rand.New(rand.NewPCG(19, 5))
	k.nearClose("CROWN")
	mineAll := func() {
		for _, raw := range g.transactions() {
			if random.IntN(4) > 0 {
				_ = s.node.RPC(t.Context(), nil, "eth_sendRawTransaction", raw) // most have lost their nonce
			}
		}
		k.skip(1)
	}
	exhausted := false
	for fork := range 4 {
		undo := k.mark()
		for range fork + 2 {
			k.stake("CROWN", uint8(min(random.IntN(8), 1)), []string{"0.005", "0.01", "0.015"}[random.IntN(3)])
			if random.IntN(2) == 0 {
				mineAll()
			}
			g.hold(fork > 0 && random.IntN(4) == 0)
			k.round("--interval", "1s")
			exhausted = exhausted || strings.Contains(k.log, "Raise the budget")
			if staked := k.challenge("CROWN", k.wallet).Position.Reigning; staked.Gt(budget) {
				t.Fatalf("it has staked %s\n%s", amount.ExactETH(staked), k.log)
			}
		}
		testkit.Check(t, s.node.RPC(t.Context(), nil, "anvil_dropAllTransactions"))
		undo()
	}

	most, worst := map[uint64]*big.Int{}, new(big.Int)
	for _, tx := range g.decoded(t) {
		if most[tx.Nonce()] == nil || most[tx.Nonce()].Cmp(tx.Value()) < 0 {
			most[tx.Nonce()] = tx.Value()
		}
	}
	for _, wei := range most {
		worst.Add(worst, wei)
	}
	if worst.Cmp(budget.ToBig()) > 0 || len(most) < 2 || len(g.transactions()) <= len(most) || !exhausted {
		t.Errorf("its %d transactions, with %d nonces, could stake %s wei; the budget ran out: %t", len(g.transactions()), len(most), worst, exhausted)
	}
}

func TestKeeperRefusesBadInput(t *testing.T) {
	k := demoSession(t).keeper(devchain.Newcomer, "")
	const notes = `{"version": 7}`
	foreign := k.save("notes.json", []byte(notes))
	for flags, want := range map[string]string{
		"--defend CROWN":                    "such as GOLD=0.5",
		"--defend CROWN=1 --defend crown=2": "two budgets",
		"--defend CROWN=-1":                 "the budget of CROWN: ",
		"--defend NOSUCH=1":                 "NOSUCH: no such ticker",
		"NOSUCH":                            "NOSUCH: no such ticker",
		"--before 10s":                      "at least twice",
		"--max-gas-price 0":                 "--max-gas-price: ",
		"--state " + foreign:                "not a keeper's state of version 1",
		from(devchain.Bob):                  "another chain, registry or wallet",
	} {
		if strings.Contains(flags, "--from") {
			k.round("TULIP") // so that the state exists
		}
		k.refuses(k.line+" "+flags, want)
	}
	k.refuses("keeper --once"+from(k.wallet), "a --dry-run needs only --from")
	defer testkit.Must(disk.Lock(k.state + ".lock"))(t)()
	k.refuses(k.line, "another keeper is running")
	if kept, _ := os.ReadFile(foreign); string(kept) != notes || k.nonce(k.wallet) != 0 {
		t.Errorf("it sent something, or replaced a file that is not its own by %q", kept)
	}
}
