package vault

import (
	"errors"
	"strings"

	"throne/ui/kit"
	"throne/wasm/amount"
	"throne/wasm/vault"
	"throne/wasm/wallet"
)

const (
	guardedNote   = "You receive at least the payout that you review, or nothing is tendered. Pending fees are redeemed first when they can be."
	unguardedNote = "This vault's tender has no minimum payout and no deadline, and leaves pending fees out."
)

var (
	errNoAmount  = errors.New("enter how much PERK to tender")
	errBadAmount = errors.New("correct the amount")
)

// TenderForm previews each keystroke from the snapshot alone, and so works offline.
type TenderForm struct {
	kit.Wired
	kit.Form[tenderFields]
	Snapshot *vault.Snapshot
	// Wallet is nil without one.
	Wallet  *vault.Wallet
	Planner *vault.Planner

	tender    vault.Tender
	previewed bool
	fieldErr  error
}

type tenderFields struct{ amount string }

// Compute runs before each render.
func (c *TenderForm) Compute() {
	c.tender = vault.Tender{}
	perk, err := c.Snapshot.Market.Token.Parse(c.Fields.amount)
	if err == nil {
		c.tender, err = c.Snapshot.PreviewTender(perk)
	}
	if c.previewed = err == nil; c.previewed && c.Wallet != nil {
		err = c.Snapshot.CheckBalance(perk)
	}
	c.fieldErr = err
}

func (c *TenderForm) lines() []wallet.Line {
	t, imd := &c.tender, c.Snapshot.Market.Money
	lines := []wallet.Line{{Label: "You receive", Value: imd.Exact(t.Payout)}}
	if !t.Redeemed.IsZero() {
		lines = append(lines, wallet.Line{Label: "Fees redeemed first", Value: imd.Short(t.Redeemed)})
	}
	if t.RedeemingPaysMore() {
		lines = append(lines, wallet.Line{Label: "After a redemption", Value: imd.Exact(t.AfterRedeeming)})
	}
	if t.CollectingPaysMore() {
		lines = append(lines, wallet.Line{Label: "After collecting the pool's fees", Value: imd.Exact(t.AfterCollecting)})
	}
	return append(lines, wallet.Line{Label: "The pool would pay", Value: kit.Pick(t.Sale.Estimate, "about ", "") + imd.Short(t.Sale.Out)})
}

func (c *TenderForm) balanceHint() string {
	if c.Wallet == nil {
		return ""
	}
	return "You have " + c.Snapshot.Market.Token.Short(c.Wallet.PERK) + "."
}

func (c *TenderForm) onMax() func() {
	if c.Wallet == nil {
		return nil
	}
	all := amount.Exact(c.Wallet.PERK, vault.Decimals)
	return func() { c.Fields.amount = all }
}

func (c *TenderForm) blocked() error {
	switch {
	case strings.TrimSpace(c.Fields.amount) == "":
		return errNoAmount
	case c.fieldErr != nil:
		return errBadAmount
	}
	return nil
}

func (c *TenderForm) start() wallet.Intent { return c.Planner.Tender(c.tender.PERK) }
