package parts

import (
	"context"
	"errors"

	"github.com/ethereum/go-ethereum/common"

	"throne/internal/recipient"
	"throne/ui/kit"
	"throne/wasm/amount"
	"throne/wasm/deployment"
	"throne/wasm/wallet"
)

const recipientField = "recipient"

var errOtherWallet = errors.New("the address to pay was entered for another wallet: close this and claim again")

// Recipient lets a claim be paid to another address. The field can be put away only by emptying it.
type Recipient struct {
	kit.Wired
	Input *RecipientInput
	// Token is the one that the page is about, if any.
	Token common.Address
}

// RecipientInput is what was typed there. Keep it in a kit.Form.
type RecipientInput struct {
	shown bool
	text  string

	file         *deployment.File
	owner, token common.Address
}

func (c *Recipient) show() {
	owner, _ := c.App.Viewer()
	*c.Input = RecipientInput{shown: true, file: &c.App.Deployment, owner: owner, token: c.Token}
	c.App.Focus(recipientField)
}

func (r *RecipientInput) read() (common.Address, error) {
	if !r.shown {
		return common.Address{}, nil
	}
	return recipient.Parse(r.file, r.text, r.token)
}

// Address is the recipient, or zero for the sender. It means nothing while Err is set.
func (r *RecipientInput) Address() common.Address {
	address, _ := r.read()
	return address
}

// Err is what is wrong with the address. A blank one is fine.
func (r *RecipientInput) Err() error {
	_, err := r.read()
	return err
}

func (r *RecipientInput) redirects() bool {
	to, err := r.read()
	return err == nil && to != common.Address{} && to != r.owner
}

// Label names a claim's button, with where the money goes if that is elsewhere.
func (r *RecipientInput) Label(claim string) string {
	if r.redirects() {
		return claim + " to " + amount.ShortAddress(r.Address())
	}
	return claim
}

// Claim directs a claim to the recipient. A review outlasts a change of account, but a redirect must not.
func (r *RecipientInput) Claim(claim func(to common.Address) wallet.Intent) wallet.Intent {
	to, owner := r.Address(), r.owner
	intent := claim(to)
	return func(ctx context.Context, from common.Address) (wallet.Plan, error) {
		if to != (common.Address{}) && from != owner {
			return wallet.Plan{}, errOtherWallet
		}
		return intent(ctx, from)
	}
}
