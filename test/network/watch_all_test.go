package network

import (
	"math/big"
	"strings"
	"testing"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
)

// expectOfAll polls every ticker, and compares the events, each written as SYMBOL:kind.
func (r *watchRig) expectOfAll(want string) {
	r.Helper()
	if got := r.pollAll(); got != want {
		r.Fatalf("got %q, want %q", got, want)
	}
}

func (r *watchRig) pollAll() string {
	r.Helper()
	before := len(r.events)
	testkit.Check(r, r.watcher.PollAll(r.ctx))
	var events []string
	for _, e := range r.events[before:] {
		events = append(events, e.Symbol+":"+e.Kind)
	}
	return strings.Join(events, " ")
}

func (r *watchRig) challenge(symbol string) *big.Int {
	return testkit.Must(r.contracts.Challenge(r.ctx, devchain.Newcomer, symbol, devchain.Newcomer))(r)
}

func TestWatcherOfAllFollowsNewTickersAndMissesNothing(t *testing.T) {
	r := newWatchRig(t)
	first := r.pollAll()
	for _, want := range []string{"CROWN:opened", "OTTER:opened", "MOON:finalizable", "HIVE:opened"} {
		if !strings.Contains(first, want) || strings.Contains(first, "finalized") {
			t.Fatalf("the first poll must give the live challenges alone, with %s: %s", want, first)
		}
	}
	r.proxy.Reset()
	if r.expectOfAll(""); len(r.proxy.Requests()) != 1 {
		t.Errorf("an idle poll cost %d requests", len(r.proxy.Requests()))
	}
	r.skip(96 * hour)
	r.pollAll()

	// The watcher is down for a launch, the whole of one challenge and the start of another.
	testkit.Check(t, r.contracts.Launch(r.ctx, devchain.Bob, "Newcomer", "NEW", 100))
	id := r.challenge("NEW")
	r.skip(96 * hour)
	testkit.Must(r.contracts.Registry.Send(r.ctx, devchain.Bob, "finalize", id))(t)
	r.skip(72 * hour)
	r.challenge("NEW")
	r.restart(r.proxy.URL)
	r.expectOfAll("NEW:opened NEW:closing-soon NEW:finalizable NEW:finalized NEW:opened")
	r.restart(r.proxy.URL)
	r.expectOfAll("")
}

func TestWatcherOfAllCorrectsWhatAReorgUndid(t *testing.T) {
	r := newWatchRig(t)
	r.pollAll()
	undo := r.mark()
	r.challenge("THRONE")
	r.challenge("ACORN")
	r.expectOfAll("ACORN:opened THRONE:opened")

	undo()
	r.challenge("ACORN") // with the id that THRONE's had
	r.expectOfAll("ACORN:corrected ACORN:opened THRONE:corrected")
	id := r.challenge("THRONE") // with an id that the watcher has seen before
	r.expectOfAll("THRONE:opened")

	r.skip(96 * hour)
	r.pollAll()
	undo = r.mark()
	testkit.Must(r.contracts.Registry.Send(r.ctx, devchain.Bob, "finalize", id))(t)
	r.expectOfAll("THRONE:finalized")
	undo()
	r.restart(r.proxy.URL)
	r.expectOfAll("THRONE:corrected")
}
