package wallet

import (
	"context"
	"errors"
	"time"

	"github.com/ethereum/go-ethereum/common"
)

// reviewLife is how long a reviewed call may wait before a newer one, with a later deadline or
// another limit, has to be reviewed in its place.
const reviewLife = 2 * time.Minute

// askAgain sends the user back to the review, saying why.
type askAgain string

func (a askAgain) Error() string { return string(a) }

const (
	againTerms    askAgain = "The terms changed while you were reading. Nothing was sent: please check them again."
	againRevised  askAgain = "The terms changed since your last review. This step has not been sent: please check them again."
	againExpired  askAgain = "That review had gone out of date. Nothing was sent: these are the current terms."
	againFee      askAgain = "The network fee has more than doubled. Nothing was sent: please check it again."
	againAccount  askAgain = "Your wallet changed account. Nothing was sent: these are the terms for the new one."
	againPending  askAgain = "The same transaction has just been requested elsewhere. Nothing was sent from here."
	againDeclined askAgain = "You declined in your wallet, so nothing was sent."
	againNoBatch  askAgain = "Your wallet could not take the steps together, so nothing was sent. They can go one at a time."
	againNoPermit askAgain = "Your wallet gave no signature that works, so nothing was sent. A transaction can take its place."
	againSeparate askAgain = ""
)

// noticeFor adds to the reason for a review, if any, that a term is worse than in the one shown before.
func noticeFor(next, shown *Review, reason askAgain) askAgain {
	switch {
	case shown == nil || shown.From != next.From || reason == againTerms || !shown.Terms.brokenBy(next.Terms):
		return reason
	case reason == againDeclined:
		return againDeclined + " " + againRevised
	}
	return againRevised
}

// perform is the life of one action. Everything it shows goes through f.update(ctx, …), so it falls
// silent as soon as the user closes it.
func (f *Flow) perform(ctx context.Context, intent Intent) {
	if intent == nil {
		if _, err := f.account(ctx); err == nil {
			f.update(ctx, f.end)
		}
		return
	}
	notice := askAgain("")
	for step := 1; ctx.Err() == nil; {
		review, err := f.step(ctx, intent, notice)
		notice = ""
		switch {
		case errors.As(err, &notice):
		case err != nil:
			f.update(ctx, func() { f.state.Stage, f.state.Err = Failed, err })
			return
		case review.More:
			step++
			f.update(ctx, func() { f.state = FlowState{Stage: Checking, Step: step} })
		default:
			f.update(ctx, func() { f.state.Stage, f.state.Err = Done, nil })
			return
		}
	}
}

// step takes one transaction from its review to its outcome.
func (f *Flow) step(ctx context.Context, intent Intent, notice askAgain) (*Review, error) {
	from, err := f.account(ctx)
	if err != nil {
		return nil, err
	}
	w, err := f.readyWallet(ctx, from)
	if err != nil {
		return nil, err
	}
	plan, err := intent(ctx, from)
	if err != nil {
		return nil, err
	}
	review, err := f.review(ctx, w, from, &plan)
	if err != nil {
		return nil, err
	}
	if err := f.awaitConsent(ctx, review, notice); err != nil {
		return nil, err
	}
	if review.way != stepwise && !f.offers(w, review.way) {
		return nil, againSeparate
	}
	if review, err = f.recheck(ctx, intent, review); err != nil {
		return nil, err
	}
	if w, err = f.readyWallet(ctx, from); err != nil {
		return nil, err
	}
	if review.way == permitted {
		if review, err = f.sign(ctx, intent, w, review); err != nil {
			return nil, err
		}
		if w, err = f.readyWallet(ctx, from); err != nil {
			return nil, err
		}
	}
	return review, f.send(ctx, w, review)
}

// account waits for a connected account, showing the choice of wallets meanwhile.
func (f *Flow) account(ctx context.Context) (common.Address, error) {
	for asked := false; ctx.Err() == nil; asked = true {
		session, changed := f.session.watch()
		if session.Connected {
			return session.Account, nil
		}
		if !asked {
			f.update(ctx, func() { f.state.Stage = Choosing })
			f.session.lookForWallets()
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
	return common.Address{}, ctx.Err()
}

// readyWallet returns the wallet once it has confirmed our chain and the account. Both are asked
// for, since wallets change either without an event.
func (f *Flow) readyWallet(ctx context.Context, from common.Address) (Wallet, error) {
	f.update(ctx, func() { f.state.Stage = Checking })
	link, w, err := f.session.linked()
	if err != nil {
		return w, againAccount
	}
	// A wallet that has lost its node may not know its chain either; a switch can mend that.
	id, err := f.session.readChain(link, w)
	if errors.Is(err, errSilent) {
		return w, err
	}
	if id != f.chain.ChainID() {
		if !f.update(ctx, func() { f.state.Stage = Switching }) {
			return w, ctx.Err()
		}
		if err := f.session.ensureChain(ctx, link, w); err != nil {
			return w, err
		}
		f.update(ctx, func() { f.state.Stage = Checking })
	}
	f.session.readAccounts(link, w)
	if account, _ := f.session.Account(); account != from || link.Err() != nil {
		return w, againAccount
	}
	return w, nil
}

// awaitConsent shows the review until the user confirms it or its account is no longer theirs.
func (f *Flow) awaitConsent(ctx context.Context, review *Review, notice askAgain) error {
	f.update(ctx, func() {
		f.state = FlowState{Stage: Reviewing, Step: f.state.Step, Review: review, Notice: string(noticeFor(review, f.shown, notice))}
		f.shown = review
	})
	for ctx.Err() == nil {
		session, sessionChanged := f.session.watch()
		state, changed := f.watch()
		if session.Account != review.From {
			return againAccount
		}
		if state.Stage != Reviewing {
			break
		}
		select {
		case <-changed:
		case <-sessionChanged:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// recheck asks the intent again and simulates the reviewed call once more. It returns that same
// call with fresh estimates, or why the user has to look again.
func (f *Flow) recheck(ctx context.Context, intent Intent, seen *Review) (*Review, error) {
	plan, err := intent(ctx, seen.From)
	if err != nil {
		return nil, err
	}
	sameTerms, superseded := seen.compare(draft(seen.From, &plan, seen.way))
	switch {
	case !sameTerms:
		return nil, againTerms
	case superseded && f.timer.Now().Sub(seen.made) > reviewLife:
		return nil, againExpired
	}
	review, err := f.prepare(ctx, seen)
	switch {
	case superseded && isRevert(err), seen.way != stepwise && barsShortcut(err):
		return nil, againTerms
	case err != nil:
		return nil, err
	case review.Duplicate && !seen.Duplicate:
		return nil, againPending
	case review.feeDoubledSince(seen):
		return nil, againFee
	}
	return review, nil
}
