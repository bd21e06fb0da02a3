package wallet

import (
	"cmp"
	"strconv"

	"throne/ui/kit"
	"throne/wasm/wallet"
)

var stageNames = [...]string{
	wallet.Choosing: "choosing", wallet.Switching: "switching", wallet.Checking: "checking",
	wallet.Reviewing: "reviewing", wallet.Signing: "signing", wallet.Waiting: "waiting",
	wallet.Done: "done", wallet.Failed: "failed", wallet.Uncertain: "uncertain",
}

var milestones = []string{"Review", "Sign", "On chain"}

// Dialogs shows the action under way, and announces the transactions that end or falter after it was closed.
type Dialogs struct {
	kit.Wired

	flow    wallet.FlowState
	session wallet.SessionState
	unsaved bool
	// unattended holds, by ID, the open transactions that no dialog is showing.
	unattended map[string]*wallet.Transaction
	toast      *wallet.Transaction
}

// Compute runs before each render.
func (c *Dialogs) Compute() {
	if c.App.Flow == nil {
		return
	}
	c.flow, c.session = c.App.Flow.State(), c.App.Session.State()
	list, unsaved := c.App.Flow.Transactions()
	c.unsaved = unsaved
	c.announce(list)
}

// announce makes a toast of what has happened to an unattended transaction since the last render.
func (c *Dialogs) announce(list []wallet.Transaction) {
	was := c.unattended
	c.unattended = map[string]*wallet.Transaction{}
	for i := range list {
		tx, before := &list[i], was[list[i].ID]
		if tx.Open() && c.flow.Transaction.ID != tx.ID {
			c.unattended[tx.ID] = tx
		}
		if before != nil && (!tx.Open() || tx.Doubtful && !before.Doubtful) || c.toast != nil && c.toast.ID == tx.ID {
			c.toast = tx
		}
	}
}

func (c *Dialogs) title() string {
	switch {
	case c.flow.Stage == wallet.Choosing:
		return "Connect a wallet"
	case c.flow.Stage == wallet.Failed && c.flow.Transaction.ID == "":
		return kit.Pick(c.flow.Step == 1, "Nothing was sent", "Step "+strconv.Itoa(c.flow.Step)+" was not sent")
	case c.flow.Review != nil:
		return c.flow.Review.Title
	}
	return "Preparing"
}

func (c *Dialogs) milestone() int {
	switch c.flow.Stage {
	case wallet.Signing, wallet.Uncertain:
		return 1
	case wallet.Waiting:
		return 2
	case wallet.Done:
		return 3
	}
	return 0
}

// view changes with every stage and step. The element that it keys is then made anew and takes the
// focus, so that a keyboard starts at the terms, never on the button that accepts them.
func (c *Dialogs) view() string { return stageNames[c.flow.Stage] + strconv.Itoa(c.flow.Step) }

// showsTerms keeps the review up while the wallet asks, so that the two can be compared.
func (c *Dialogs) showsTerms() bool {
	return c.flow.Review != nil && c.flow.Stage > wallet.Choosing && c.flow.Stage <= wallet.Waiting
}

func (c *Dialogs) stepNote() string {
	step := "Step " + strconv.Itoa(c.flow.Step)
	r, note := c.flow.Review, ""
	switch {
	case r.More:
		return step + ". Another transaction follows, with its own review."
	case c.flow.Step > 1:
		note = step + ", the last. "
	}
	switch {
	case r.Signs() != nil:
		note += "Your wallet asks twice: for a signature, which costs nothing, and then for the transaction."
	case len(r.Before) > 0:
		note += "One confirmation covers all " + strconv.Itoa(len(r.Before)+1) + " steps. Either all happen or none does."
	}
	return note
}

func (c *Dialogs) confirmLabel() string {
	switch {
	case c.flow.Review.Duplicate:
		return "Send it a second time"
	case c.flow.Review.Owners > 0:
		return "Propose to the Safe"
	}
	return kit.Pick(c.session.Wallet.Demo, "Confirm", "Confirm in wallet")
}

// offersToken leaves out the wallets that keep no list of tokens.
func (c *Dialogs) offersToken() bool {
	return c.flow.Stage == wallet.Done && c.flow.Transaction.Bought.Symbol != "" && !c.session.Wallet.Demo && !c.session.Wallet.Safe
}

func (c *Dialogs) status() string {
	switch c.flow.Stage {
	case wallet.Switching:
		return "Approve the switch to " + c.App.Session.ChainName() + " in your wallet. If no window appears, open the wallet yourself."
	case wallet.Checking:
		return "Checking the contracts and simulating…"
	case wallet.Signing:
		request := kit.Pick(c.flow.Permitting, "Sign the permit", "Approve the transaction")
		return request + kit.Pick(c.session.Wallet.Remote, " in your wallet app, then come back here.", " in your wallet. If no window appears, open the wallet yourself.")
	case wallet.Waiting:
		return explanation(&c.flow.Transaction) + " You can close this: it stays in your activity."
	case wallet.Uncertain:
		return "It may have been sent all the same. This page keeps looking for it and will not send it again."
	case wallet.Done:
		return cmp.Or(c.flow.Transaction.Report, c.flow.Review.Done, "Done.")
	}
	return ""
}
