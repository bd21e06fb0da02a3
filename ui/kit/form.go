package kit

import (
	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/wallet"
)

// Form holds what a visitor has entered or opened, for the component that embeds it beside Wired.
//
// Fields goes blank when the route changes, when the connected account leaves, and when the transaction
// of an Action that names the form is confirmed. Connecting keeps it: it was entered for the account to come.
type Form[T comparable] struct {
	Fields T

	blank T
}

// AnyForm is a component that embeds a Form.
type AnyForm interface {
	reset()
	submit() (confirmed func())
}

// Prefill sets what the form starts with and returns to, if that is not zero. Call it in Init.
func (f *Form[T]) Prefill(fields T) { f.Fields, f.blank = fields, fields }

func (f *Form[T]) reset() { f.Fields = f.blank }

func (f *Form[T]) submit() func() {
	submitted := f.Fields
	return func() {
		if f.Fields == submitted { // otherwise the visitor is already typing the next one
			f.reset()
		}
	}
}

// submissions ties transactions to the forms that they came from.
type submissions struct {
	current func()            // of the action in the dialog
	sent    map[string]func() // by transaction ID; these outlast the dialog
}

// start begins an action. form may be nil.
func (a *App) start(intent wallet.Intent, form AnyForm) {
	a.submitted.current = nil
	if form != nil {
		a.submitted.current = form.submit()
	}
	a.Flow.Start(intent)
}

// FollowWallet brings the forms and feeds in step with the account and its transactions. The shell calls it before each render.
func (a *App) FollowWallet() {
	if viewer, _ := a.Viewer(); viewer != a.viewer {
		if a.viewer != (common.Address{}) {
			a.resetForms()
		}
		a.viewer = viewer
		a.Refresh()
	}
	if a.Flow != nil {
		a.submitted.follow(a.Flow)
	}
}

func (a *App) resetForms() {
	for _, form := range a.forms {
		form.reset()
	}
	a.Inspected, a.submitted = nil, submissions{}
}

func (s *submissions) follow(flow *wallet.Flow) {
	switch state := flow.State(); {
	case state.Stage == wallet.Idle:
		s.current = nil
	case s.current != nil && state.Transaction.ID != "" && !state.Review.More:
		if s.sent == nil {
			s.sent = map[string]func(){}
		}
		s.sent[state.Transaction.ID] = s.current
	}
	if len(s.sent) == 0 {
		return
	}
	list, _ := flow.Transactions()
	for i := range list {
		if tx := &list[i]; tx.Status == wallet.Confirmed && s.sent[tx.ID] != nil {
			s.sent[tx.ID]()
			delete(s.sent, tx.ID)
		}
	}
}
