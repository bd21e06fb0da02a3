package vault

import (
	"errors"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/swap"
)

// A Tender is what tendering some PERK pays, beside the other ways of turning it into IMD.
type Tender struct {
	PERK, Payout uint256.Int
	// Redeemed is the pending fees that a guarded tender redeems first. Payout counts them.
	Redeemed uint256.Int
	// AfterRedeeming is the payout if the pending fees are redeemed first.
	AfterRedeeming uint256.Int
	// AfterCollecting is the payout if the pool's fees are collected first. It is zero if that cannot be done.
	AfterCollecting uint256.Int
	// Sale is what the pool pays for the same PERK, after all fees.
	Sale swap.Quote
}

// Redeemable is the pending fees that a redemption would bring in now.
func (s *Snapshot) Redeemable() uint256.Int { return amount.Min(s.Pending.Value, s.managerBalance) }

// floatAfterRedeeming serves the deferred burn halves first, as the vault does.
func (s *Snapshot) floatAfterRedeeming() uint256.Int {
	balance := plus(s.balance, amount.SubOrZero(s.Redeemable(), s.deferredBurn))
	return amount.SubOrZero(balance, s.BurnDue.Value)
}

// tenderFloat is the float that this vault's tender shares out.
func (s *Snapshot) tenderFloat() uint256.Int {
	if s.Guarded {
		return s.floatAfterRedeeming()
	}
	return s.Float.Value
}

// TenderValue is what a tender pays for one whole PERK. It is more than BookValue if the tender redeems pending fees first.
func (s *Snapshot) TenderValue() uint256.Int {
	return share(s.tenderFloat(), amount.New(1e18), s.Circulating.Value)
}

func (s *Snapshot) payout(perk uint256.Int) uint256.Int {
	return share(s.tenderFloat(), amount.Min(perk, s.Circulating.Value), s.Circulating.Value)
}

// PreviewTender works out a tender to the wei, from the snapshot alone. It does not look at the wallet.
func (s *Snapshot) PreviewTender(perk uint256.Int) (Tender, error) {
	circulating := s.Circulating.Value
	switch {
	case perk.IsZero():
		return Tender{}, errors.New("enter more than 0 PERK")
	case perk.Gt(&circulating):
		return Tender{}, errors.New("that is more than the " + s.Market.Token.Exact(circulating) + " in circulation")
	}

	t := Tender{PERK: perk, Payout: s.payout(perk)}
	if s.Guarded {
		t.Redeemed = s.Redeemable()
	}
	t.AfterRedeeming = share(s.floatAfterRedeeming(), perk, circulating)
	if s.CollectBlocker() == nil {
		t.AfterCollecting = s.afterCollecting().payout(perk)
	}
	if t.Payout.IsZero() {
		return Tender{}, s.whyNoPayout(&t)
	}

	order := swap.Order{ZeroForOne: s.Market.Token.Address == s.Market.Pool.Key.Currency0, Amount: perk}
	if sale, err := s.Market.Pool.Quote(order, s.Market.Hook); err == nil { // an error means that the pool buys none
		t.Sale = sale
	}
	return t, nil
}

func (s *Snapshot) whyNoPayout(t *Tender) error {
	switch {
	case t.RedeemingPaysMore():
		return errors.New("this would pay nothing until the pending fees are redeemed: redeem them first")
	case t.CollectingPaysMore():
		return errors.New("this would pay nothing until the pool's fees are collected: collect them first")
	}
	least, err := amount.DivUp(s.Circulating.Value, s.tenderFloat())
	if err != nil {
		return errors.New("the float is empty, so a tender would pay nothing")
	}
	return errors.New("that is too little to be paid anything: tender at least " + s.Market.Token.Exact(least))
}

// CheckBalance returns an error if the viewer holds less than that much PERK.
func (s *Snapshot) CheckBalance(perk uint256.Int) error {
	if s.Wallet != nil && perk.Gt(&s.Wallet.PERK) {
		return errors.New("that is more than the " + s.Market.Token.Exact(s.Wallet.PERK) + " in your wallet")
	}
	return nil
}

// RedeemingPaysMore reports whether the tender forgoes a share of the pending fees.
func (t *Tender) RedeemingPaysMore() bool { return t.AfterRedeeming.Gt(&t.Payout) }

// CollectingPaysMore reports whether the tender forgoes a share of the pool's fees.
func (t *Tender) CollectingPaysMore() bool { return t.AfterCollecting.Gt(&t.Payout) }

// SellingPaysMore reports whether the pool pays more than the vault.
func (t *Tender) SellingPaysMore() bool { return t.Sale.Out.Gt(&t.Payout) }

// Advice names each way of getting more for the same PERK. It has no figures, which move with every swap.
func (t *Tender) Advice() (advice []string) {
	if t.SellingPaysMore() {
		advice = append(advice, "Selling this PERK in the pool would pay more than tendering it.")
	}
	if t.RedeemingPaysMore() {
		advice = append(advice, "Redeeming the pending fees first would raise this payout. Anyone may redeem them.")
	}
	if t.CollectingPaysMore() {
		advice = append(advice, "Collecting the pool's fees first would raise this payout. Anyone may collect them.")
	}
	return advice
}

// share is whole * part / total, rounded down. part is at most total, so only a zero total fails, and has no share.
func share(whole, part, total uint256.Int) uint256.Int {
	value, _ := amount.MulDivDown(whole, part, total)
	return value
}

// plus adds token amounts, which are far too small to overflow.
func plus(a, b uint256.Int) uint256.Int { return *a.Add(&a, &b) }
