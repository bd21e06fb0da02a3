package wallet

import (
	"context"
	"slices"
	"sync"

	"throne/wasm/chain"
)

// A Stage is where an action stands.
type Stage int

// The stages, in the order of an action that goes well.
const (
	Idle      Stage = iota
	Choosing        // a wallet has to be connected
	Switching       // the wallet is asked to change its chain
	Checking        // code hashes and simulation
	Reviewing       // waits for Confirm
	Signing         // the wallet has the request
	Waiting         // sent, not yet confirmed
	Done
	Failed    // nothing was sent, or the transaction did not take effect
	Uncertain // the wallet failed in a way that may have come after sending
)

// FlowState is what a Flow shows at one moment.
type FlowState struct {
	Stage Stage
	// Step counts the transactions of this action, from 1.
	Step int
	// Review is the latest review of this step, or nil before the first.
	Review *Review
	// Notice says why the user is asked again.
	Notice string
	// Err is set in Failed and Uncertain.
	Err error
	// Permitting says that, in Signing, the wallet has the review's permit and not yet its transaction.
	Permitting bool
	// Transaction is set from Signing on, once the wallet has it.
	Transaction Transaction
}

// FlowConfig wires a Flow. Its deployment, store and timer are the session's.
type FlowConfig struct {
	Session *Session
	Chain   *chain.Client
	// OnChange runs after each change of State or Transactions. OnConfirmed runs when one of our
	// transactions is mined, once Chain refuses older blocks. Both are optional and must not block.
	OnChange    func()
	OnConfirmed func()
	// Hidden reports that nobody is looking, which pauses polling. Optional.
	Hidden func() bool
}

// A Flow takes one Intent at a time from review to confirmation, and follows what is pending.
// It never sends anything except in answer to Confirm. It is safe for concurrent use.
type Flow struct {
	config  FlowConfig
	session *Session
	chain   *chain.Client
	timer   chain.Timer
	wake    chan struct{} // tells Run that there is something new to watch

	mu      sync.Mutex
	state   FlowState
	changed chan struct{} // closed and replaced by every update
	intent  Intent
	cancel  context.CancelFunc
	journal journal
	// shown is the action's latest review, of whichever step or try.
	shown *Review
	// doneAtStart lists the transactions that had gone through when this action began.
	doneAtStart []string
	// separate says that the user wants this action's steps one by one.
	separate bool
	// unable lists, by way, the wallets that have erred on it in this visit.
	unable [permitted + 1][]string
}

// NewFlow loads the transactions of earlier visits. Run follows them.
func NewFlow(config FlowConfig) *Flow {
	shared := &config.Session.config
	f := &Flow{
		config: config, session: config.Session, timer: shared.Timer,
		chain: config.Chain,
		wake:  make(chan struct{}, 1), changed: make(chan struct{}),
		journal: newJournal(shared.Store, shared.Deployment.ChainID),
	}
	f.journal.adopt(f.timer.Now())
	return f
}

// State returns a copy of the flow's state.
func (f *Flow) State() FlowState {
	state, _ := f.watch()
	return state
}

func (f *Flow) watch() (FlowState, <-chan struct{}) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.state, f.changed
}

// update runs change under the lock, unless ctx has ended, and reports whether it did.
func (f *Flow) update(ctx context.Context, change func()) bool {
	f.mu.Lock()
	if ctx.Err() != nil {
		f.mu.Unlock()
		return false
	}
	change()
	if current := f.journal.find(f.state.Transaction.ID); current != nil {
		f.state.Transaction = *current
		// A transaction taken for replaced can still turn up. Failed would then invite a second one.
		if f.state.Stage == Failed && current.Status == Confirmed && !f.state.Review.More {
			f.state.Stage, f.state.Err = Done, nil
		}
	}
	close(f.changed)
	f.changed = make(chan struct{})
	f.mu.Unlock()
	if f.config.OnChange != nil {
		f.config.OnChange()
	}
	return true
}

// Start begins an action, first asking for a wallet if none is connected. It does nothing while
// another action is under way, so a double click starts one.
func (f *Flow) Start(intent Intent) {
	f.update(context.Background(), func() {
		if stage := f.state.Stage; stage == Idle || stage == Done || stage == Failed {
			f.separate = false
			f.begin(intent, nil)
		}
	})
}

// Connect opens the choice of wallets, with no action to follow.
func (f *Flow) Connect() { f.Start(nil) }

// Retry takes a failed or uncertain action back to a fresh review.
func (f *Flow) Retry() {
	f.update(context.Background(), func() {
		if stage := f.state.Stage; stage == Failed || stage == Uncertain {
			f.begin(f.intent, f.shown)
		}
	})
}

// begin replaces the current action. Shown is the last review of an earlier try, or nil. The caller holds f.mu.
func (f *Flow) begin(intent Intent, shown *Review) {
	f.end()
	ctx, cancel := context.WithCancel(context.Background())
	f.intent, f.cancel, f.shown = intent, cancel, shown
	f.state = FlowState{Stage: Checking, Step: 1}
	if intent == nil {
		f.state.Stage = Choosing
	}
	f.journal.adopt(f.timer.Now()) // another tab may have sent the same thing
	f.doneAtStart = nil
	for i := range f.journal.entries {
		if entry := &f.journal.entries[i]; entry.Status == Confirmed {
			f.doneAtStart = append(f.doneAtStart, entry.ID)
		}
	}
	f.nudge()
	go f.perform(ctx, intent)
}

func (f *Flow) end() {
	if f.cancel != nil {
		f.cancel()
	}
	f.state, f.intent, f.cancel, f.shown = FlowState{}, nil, nil, nil
}

// Confirm accepts the review that the user saw. Once is all that counts.
func (f *Flow) Confirm(review *Review) {
	f.update(context.Background(), func() {
		if f.state.Stage == Reviewing && f.state.Review == review {
			f.state.Stage, f.state.Notice = Checking, ""
		}
	})
}

// Close leaves the action. What the wallet already has is still followed in Transactions.
func (f *Flow) Close() { f.update(context.Background(), f.end) }

// Transactions lists what is pending and what happened lately, newest first. Unsaved says that
// storage failed, so that a reload would lose the list.
func (f *Flow) Transactions() (list []Transaction, unsaved bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	list = slices.Clone(f.journal.entries)
	slices.Reverse(list)
	return list, f.journal.unsaved
}

// Forget drops a transaction from the list. It does not cancel it.
func (f *Flow) Forget(id string) {
	f.update(context.Background(), func() { f.journal.remove(id) })
}

func (f *Flow) nudge() {
	select {
	case f.wake <- struct{}{}:
	default:
	}
}
