package main

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common/hexutil"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
)

// childVariable makes this test program the CLI itself, so that there is a process to kill.
const childVariable = "THRONE_TEST_AS_CLI"

func TestMain(m *testing.M) {
	if os.Getenv(childVariable) != "" {
		main()
	}
	m.Run()
}

// runAndKill starts a keeper, and sends it SIGKILL at a random point: at one of its requests, or at its first
// transaction, before or after the node has had it, at once or a moment later. It reports whether the keeper ended first.
func (k *keeperRig) runAndKill(g *gate, random *rand.Rand) (ended bool) {
	child := exec.CommandContext(k.Context(), testkit.Must(os.Executable())(k), k.args(k.line)...)
	var output strings.Builder
	child.Env, child.Stdout, child.Stderr = append(os.Environ(), childVariable+"=1"), &output, &output

	request, atSend, afterNode := random.Int64N(20), random.IntN(2) == 0, random.IntN(2) == 0
	delay := time.Duration(random.IntN(2)) * time.Duration(random.Int64N(int64(5*time.Millisecond)))
	var requests atomic.Int64
	kill := func() { _ = child.Process.Kill() } // it may have ended
	g.set(func() {
		g.around = func(sends bool, forward func()) {
			switch due := requests.Add(1)-1 == request || atSend && sends; {
			case !due:
				forward()
			case !afterNode:
				kill()
			case delay == 0:
				forward()
				kill()
			default:
				forward()
				time.AfterFunc(delay, kill)
			}
		}
		testkit.Check(k, child.Start()) // no request is served until there is a process
	})
	err := child.Wait()
	if k.log = output.String(); err != nil && child.ProcessState.Exited() {
		k.Fatalf("the keeper failed: %v\n%s", err, k.log)
	}
	return err == nil
}

func TestKeeperSendsNothingTwiceHoweverItIsKilled(t *testing.T) {
	s := demoSession(t)
	s.nearClose("CROWN")
	for seed := range uint64(3) {
		undo := s.mark()
		killUntilDone(s, rand.New(rand.NewPCG(19, seed)))
		undo()
	}
}

func killUntilDone(s *session, random *rand.Rand) {
	t, g, k := s.T, s.gate(), s.keeper(devchain.Dave, "--defend CROWN=1")
	nonce, kills := k.nonce(k.wallet), 0
	for ; !k.runAndKill(g, random); kills++ {
		if kills == 200 {
			t.Fatalf("it makes no progress\n%s", k.log)
		}
	}

	// A defence, two challenges to finalize, and claims of stakes, of fees in two currencies and from a coalition.
	const jobs = 7
	calls := map[string]bool{}
	for _, tx := range g.decoded(t) {
		var receipt struct{ Status hexutil.Uint64 }
		testkit.Check(t, s.node.RPC(t.Context(), &receipt, "eth_getTransactionReceipt", tx.Hash()))
		call := tx.To().Hex() + hexutil.Encode(tx.Data())
		if calls[call] || receipt.Status != 1 {
			t.Errorf("%s repeats a call, or did not go through", tx.Hash())
		}
		calls[call] = true
	}
	if mined := k.nonce(k.wallet) - nonce; len(calls) != jobs || mined != jobs || kills < jobs {
		t.Errorf("after %d kills, %d calls were sent and %d mined, for %d jobs", kills, len(calls), mined, jobs)
	}
	k.hasStaked("CROWN", "0.06")
	t.Logf("it was killed %d times", kills)
}
