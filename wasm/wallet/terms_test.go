//go:build !js

package wallet_test

import (
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/holiman/uint256"

	"throne/wasm/chain"
	"throne/wasm/wallet"
)

func TestValuesAndNotWordsDecideWhetherTheTermsChanged(t *testing.T) {
	r := newRig(t)
	agreed := func() wallet.Terms {
		return wallet.Terms{"to": bob, "ids": []uint64{1}, "least": wallet.AtLeast{5}, "most": wallet.AtMost{5}}
	}
	for name, c := range map[string]struct {
		edit  func(*wallet.Plan)
		again bool
	}{
		"other words":    {func(p *wallet.Plan) { p.Title, p.Lines[0], p.Warnings[0] = "Envelopper", wallet.Line{}, "Attention." }, false},
		"better limits":  {func(p *wallet.Plan) { p.Terms["least"], p.Terms["most"] = wallet.AtLeast{6}, wallet.AtMost{4} }, false},
		"a lower floor":  {func(p *wallet.Plan) { p.Agree("least", wallet.AtLeast{4}) }, true},
		"a higher cap":   {func(p *wallet.Plan) { p.Agree("most", wallet.AtMost{6}) }, true},
		"another payee":  {func(p *wallet.Plan) { p.Agree("to", alice) }, true},
		"a longer list":  {func(p *wallet.Plan) { p.Agree("ids", []uint64{1, 2}) }, true},
		"a further term": {func(p *wallet.Plan) { p.Agree("fee", 1) }, true},
		"a term gone":    {func(p *wallet.Plan) { delete(p.Terms, "to") }, true},
		"a new warning":  {func(p *wallet.Plan) { p.Warnings = append(p.Warnings, "Late.") }, true},
	} {
		var changed atomic.Bool
		r.Start(r.deposit(1, func(p *wallet.Plan) {
			p.Terms, p.Lines, p.Warnings = agreed(), []wallet.Line{{Label: "You receive", Value: "about 5"}}, []string{"Careful."}
			if changed.Load() {
				c.edit(p)
			}
		}))
		first := r.await(wallet.Reviewing).Review
		changed.Store(true)
		r.Confirm(first)
		eventually(t, name, func() bool { stage := r.State().Stage; return stage == wallet.Reviewing || stage == wallet.Done })
		if notice := r.State().Notice; strings.Contains(notice, "terms changed") != c.again {
			t.Errorf("%s: notice %q", name, notice)
		}
		r.Close()
	}
}

func TestATermThatWorsensWhileTheWalletIsOpenIsPointedOut(t *testing.T) {
	r := newRig(t)
	r.provider.reject(send, `{"code":4001}`)
	r.run(r.deposit(1, func(p *wallet.Plan) {
		p.Agree("least", wallet.AtLeast{uint64(5 - len(r.provider.requests(send)))})
	}))
	if notice := r.await(wallet.Reviewing).Notice; !strings.Contains(notice, "You declined") || !strings.Contains(notice, "terms changed") {
		t.Errorf("notice %q", notice)
	}
}

func TestATermThatWorsensBeforeARetryIsPointedOut(t *testing.T) {
	r := newRig(t)
	r.provider.reject(send, wrapped("Device is locked"))
	r.run(r.deposit(1, func(p *wallet.Plan) {
		p.Agree("least", wallet.AtLeast{uint64(5 - len(r.provider.requests(send)))})
	}))
	r.await(wallet.Failed)
	r.Retry()
	if notice := r.await(wallet.Reviewing).Notice; !strings.Contains(notice, "terms changed") {
		t.Errorf("notice %q", notice)
	}
	r.Close()
	r.Start(r.deposit(1, func(p *wallet.Plan) { p.Agree("least", wallet.AtLeast{1}) }))
	if notice := r.await(wallet.Reviewing).Notice; notice != "" {
		t.Errorf("a new action is held to the last one's terms: %q", notice)
	}
}

func TestARepeatIsKnownByItsCallWhateverItsTitleAndBounds(t *testing.T) {
	r := newRig(t)
	// WETH ignores the two arguments.
	order := func(title string, size, deadline uint64) wallet.Intent {
		return r.deposit(1, func(p *wallet.Plan) {
			p.Title, p.Bounds = title, []uint256.Int{{deadline}}
			p.Data = slices.Concat(p.Data, wallet.NumberTopic(size).Bytes(), wallet.NumberTopic(deadline).Bytes())
		})
	}
	r.strand(order("Sell about 1", 1, 1000))
	r.reload()
	for i, c := range []struct {
		intent  wallet.Intent
		repeats bool
	}{
		{order("Swap 1", 1, 2000), true},
		{order("Sell about 1", 2, 1000), false},
		{r.deposit(1, func(p *wallet.Plan) { p.Title = "Sell about 1" }), false},
	} {
		r.Start(c.intent)
		if got := r.await(wallet.Reviewing).Review.Duplicate; got != c.repeats {
			t.Errorf("case %d is a repeat: %t", i, got)
		}
		r.Close()
	}
}

func TestAPlanWordsItsOwnOutcome(t *testing.T) {
	r := newRig(t)
	worded := r.deposit(7, func(p *wallet.Plan) {
		p.Undone = "nothing was wrapped"
		p.Report = func(proof *chain.Log) string { return "Wrapped " + strconv.Itoa(int(proof.Data[31])) }
	})
	r.run(worded)
	if report := r.await(wallet.Done).Transaction.Report; report != "Wrapped 7" {
		t.Errorf("report %q", report)
	}
	r.provider.reply(send, r.mine(bob, r.node.WETH, 5, nil))
	r.run(worded)
	wantError(t, r.await(wallet.Failed).Err, "nothing was wrapped")
}
