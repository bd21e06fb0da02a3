package coalition

import (
	"cmp"
	"errors"

	"github.com/ethereum/go-ethereum/common"

	"throne/ui/kit"
	"throne/ui/throne/parts"
	"throne/wasm/chain"
	"throne/wasm/throne"
	"throne/wasm/throne/coalition"
	"throne/wasm/wallet"
)

// Membership shows a wallet's part in a coalition, and claims all that is due in one transaction.
type Membership struct {
	kit.Wired
	Row       *coalition.Row
	Evidence  *chain.Citation // of the row
	Now       uint64
	CanClaim  bool
	Recipient *parts.RecipientInput

	claim coalition.Claim
	err   error
}

// Compute runs before each render.
func (c *Membership) Compute() { c.claim, c.err = c.Row.Claim() }

func (c *Membership) staking() bool { return c.Now < c.Row.State.Deadline }

func (c *Membership) unfinalized() bool { return c.Row.Challenge.Status == throne.StatusLive }

// earns reports whether the coalition has, had or may yet get a throne, or has other income.
func (c *Membership) earns() bool {
	return c.staking() || c.claim.Won || !c.claim.ETH.IsZero() || !c.claim.Token.IsZero()
}

func (c *Membership) claimable() bool { return c.CanClaim && c.Row.Claimable(c.Now) }

func (c *Membership) label() string {
	what := "claim coalition fees"
	if c.claim.HasStake {
		what = kit.Pick(c.claim.ETH.IsZero() && c.claim.Token.IsZero(), "claim coalition stake", "claim stake and fees")
	}
	return c.Recipient.Label(kit.Pick(c.unfinalized(), "Finalize and "+what, "C"+what[1:]))
}

func (c *Membership) blocked(scope coalition.Scope) error {
	claim, err := c.Row.ClaimOf(scope)
	if err == nil && claim.Empty() {
		err = errors.New("there is none")
	}
	return cmp.Or(c.Recipient.Err(), err)
}

func (c *Membership) intent(scope coalition.Scope) func() wallet.Intent {
	return func() wallet.Intent {
		return c.Recipient.Claim(func(to common.Address) wallet.Intent {
			return actions(c.App).Claim(c.Row.Coalition, c.Row.Token.Symbol, scope, to)
		})
	}
}
