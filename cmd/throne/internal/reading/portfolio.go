package reading

import (
	"context"
	"fmt"
	"io"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
)

// Portfolio is a wallet's part in the Throne.
type Portfolio struct {
	At
	Wallet  string   `json:"wallet"`
	Thrones []Listed `json:"thrones"`
	// Fees are those that it can claim, from thrones past and present.
	Fees       []Money      `json:"fees"`
	Stakes     []Stake      `json:"stakes"` // unclaimed, newest first
	Coalitions []Membership `json:"coalitions"`
	Tokens     []Balance    `json:"tokens"`
	// ClaimableETH is all the ETH that it can claim now, and LockedETH what it has staked and cannot claim yet.
	ClaimableETH amount.JSON `json:"claimableEth"`
	LockedETH    amount.JSON `json:"lockedEth"`
	// Warnings say what is left out.
	Warnings []string `json:"warnings"`
}

// Stake is a wallet's part in a challenge.
type Stake struct {
	Symbol     string      `json:"symbol"`
	Challenge  *Challenge  `json:"challenge"`
	Challenger amount.JSON `json:"challenger"`
	Reigning   amount.JSON `json:"reigning"`
	// Payout is certain once staking has closed. Until then it holds if nobody stakes again.
	Payout    amount.JSON `json:"payout"`
	Claimable bool        `json:"claimable"`
}

// Portfolio reads the portfolio of the wallet whose address was typed.
func (s Source) Portfolio(ctx context.Context, typed string) (*Portfolio, error) {
	wallet, err := s.Deployment.ParseAddress(typed)
	if err != nil {
		return nil, fmt.Errorf("the wallet's address: %w", err)
	}
	held, head, overflow, err := s.Holdings(ctx, wallet)
	if err != nil {
		return nil, err
	}
	p := &Portfolio{
		At: at(head), Wallet: wallet.Hex(), Thrones: []Listed{}, Fees: []Money{}, Stakes: []Stake{}, Coalitions: []Membership{},
		Tokens: []Balance{}, Warnings: []string{},
	}
	if overflow {
		p.Warnings = append(p.Warnings, TooMany)
	}
	if !held.OwedETH.IsZero() {
		p.Fees = append(p.Fees, Money{ether, amount.JSON(held.OwedETH)})
	}
	for i := range held.Holdings {
		if err := p.addHolding(&held.Holdings[i].Holding, wallet); err != nil {
			return nil, err
		}
	}
	for i := range held.Stakes {
		if err := p.addStake(&held.Stakes[i].ChallengeRow); err != nil {
			return nil, err
		}
	}
	for i := range held.Coalitions {
		if err := p.addMembership(&held.Coalitions[i].Row); err != nil {
			return nil, err
		}
	}
	claimable, locked, err := held.Totals(p.Time)
	if err == nil {
		err = s.addTokens(ctx, p, wallet)
	}
	if err != nil {
		return nil, err
	}
	p.ClaimableETH, p.LockedETH = amount.JSON(claimable), amount.JSON(locked)
	return p, nil
}

func (p *Portfolio) addHolding(h *lens.Holding, wallet common.Address) error {
	listed, err := listedOf(&h.Row, p.Time)
	if h.Row.Info.Holder == wallet {
		p.Thrones = append(p.Thrones, listed)
	}
	if !h.OwedToken.IsZero() {
		p.Fees = append(p.Fees, Money{listed.Token, amount.JSON(h.OwedToken)})
	}
	return err
}

func (p *Portfolio) addStake(r *lens.ChallengeRow) error {
	c, err := challengeOf(&r.Info)
	if err != nil {
		return err
	}
	payout, err := throne.Payout(r)
	if err != nil {
		return err
	}
	p.Stakes = append(p.Stakes, Stake{
		Symbol: r.Info.Symbol, Challenge: c, Challenger: amount.JSON(r.Position.Challenger), Reigning: amount.JSON(r.Position.Reigning),
		Payout: amount.JSON(payout), Claimable: throne.Collectable(r, p.Time),
	})
	return nil
}

func (p *Portfolio) Write(w io.Writer) {
	row(w, "Wallet", p.Wallet)
	row(w, "ETH to claim now", ether.exact(p.ClaimableETH))
	row(w, "ETH locked in stakes", ether.exact(p.LockedETH))
	claimable := !(*uint256.Int)(&p.ClaimableETH).IsZero() || len(p.Fees) > 0
	for _, fee := range p.Fees {
		row(w, "Fees to claim", fee.String())
	}
	if len(p.Tokens) > 0 {
		row(w, "\nTOKEN", "BALANCE", "AT THE POOL'S PRICE")
	}
	for _, b := range p.Tokens {
		row(w, "$"+b.Symbol, b.String(), b.worth())
	}
	if len(p.Thrones) > 0 {
		row(w, "\nTHRONE", "NAME", "NOW")
	}
	for _, t := range p.Thrones {
		row(w, "$"+t.Symbol, safeName(t.Name), phaseInWords(t.Phase, t.PhaseEndsAt, p.Time))
	}
	if len(p.Stakes) > 0 {
		row(w, "\nSTAKE", "FOR THE CHALLENGER", "FOR THE HOLDER", "PAYS", "WHEN")
	}
	for _, s := range p.Stakes {
		row(w, fmt.Sprintf("$%s, challenge %d", s.Symbol, s.Challenge.ID), ether.exact(s.Challenger), ether.exact(s.Reigning),
			ether.exact(s.Payout), s.Challenge.paysWhen(p.Time))
	}
	if len(p.Coalitions) > 0 {
		row(w, "\nCOALITION", "FOR", "STAKED", "PAYS", "WHEN")
	}
	for _, m := range p.Coalitions {
		row(w, m.Coalition, "$"+m.Symbol, ether.exact(m.Stake), m.pays(), m.Challenge.paysWhen(p.Time))
		claimable = claimable || m.Claimable
	}
	for _, warning := range p.Warnings {
		fmt.Fprintln(w, "\n"+warning)
	}
	if claimable {
		fmt.Fprintln(w, "\nTo claim: throne tx claim --from", p.Wallet)
	}
	p.write(w)
}
