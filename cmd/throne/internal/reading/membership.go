package reading

import (
	"cmp"
	"strings"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/throne/coalition"
)

// Membership is a wallet's part in a coalition.
type Membership struct {
	Coalition string      `json:"coalition"`
	Symbol    string      `json:"symbol"`
	Challenge *Challenge  `json:"challenge"`
	Reigning  bool        `json:"reigning"`
	Stake     amount.JSON `json:"stake"`
	// Payout is what the stake has yet to pay, as for a Stake, and Fees the wallet's unclaimed part of the income.
	Payout    amount.JSON `json:"payout"`
	Fees      []Money     `json:"fees"`
	Claimable bool        `json:"claimable"`
}

func (p *Portfolio) addMembership(r *coalition.Row) error {
	claim, err1 := r.Claim()
	c, err2 := challengeOf(r.Info())
	if err := cmp.Or(err1, err2); err != nil {
		return err
	}
	m := Membership{
		Coalition: r.Coalition.Hex(), Symbol: r.Challenge.Symbol, Challenge: c, Reigning: r.Reigning, Stake: amount.JSON(r.ViewerStake),
		Payout: amount.JSON(claim.Stake), Fees: []Money{}, Claimable: r.Due(p.Time) && !claim.Empty(),
	}
	if !claim.ETH.IsZero() {
		m.Fees = append(m.Fees, Money{ether, amount.JSON(claim.ETH)})
	}
	if !claim.Token.IsZero() {
		m.Fees = append(m.Fees, Money{currencyOf(r.Asset()), amount.JSON(claim.Token)})
	}
	if claim.TokenErr != nil {
		p.Warnings = append(p.Warnings, "In the coalition for $"+m.Symbol+", "+claim.TokenErr.Error()+".")
	}
	p.Coalitions = append(p.Coalitions, m)
	return nil
}

func (m *Membership) pays() string {
	var parts []string
	if !(*uint256.Int)(&m.Payout).IsZero() {
		parts = append(parts, ether.exact(m.Payout)+" for the stake")
	}
	for _, fee := range m.Fees {
		parts = append(parts, fee.short(fee.Amount)+" in fees")
	}
	return cmp.Or(strings.Join(parts, ", "), "nothing yet")
}
