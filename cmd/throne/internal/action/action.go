// Package action names each thing that the site can send, and turns typed arguments into the site's own intents.
// `throne tx` and the MCP tools that prepare calls are both made from its list.
package action

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/cmd/throne/internal/reading"
	"throne/cmd/throne/internal/unsigned"
	"throne/internal/recipient"
	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/throne"
	"throne/wasm/throne/profile"
	"throne/wasm/vault"
	"throne/wasm/wallet"
)

// An Action is a command of `throne tx`.
type Action struct {
	// Name is one word, or a group's and its own.
	Name, Summary string
	// Examples are what follows the name on a command line.
	Examples []string
	Params   []Param

	plan func(context.Context, *Request) ([]wallet.Intent, error)
}

// A Param is one of an action's arguments.
type Param struct {
	// Name is in lower case, with dashes.
	Name string
	// Shown is what stands for the value in a usage line, such as AMOUNT.
	Shown, Usage string
	Kind         Kind
}

// A Kind is how a Param is given.
type Kind int

// The kinds. Only the first two must be given.
const (
	Positional Kind = iota
	Required
	Optional
	Switch
	List
	Picture // its value is the file's bytes
)

// All lists the actions, in the order of the docs.
func All() []Action {
	return slices.Concat(contestActions, claimActions, tradeActions, launchActions, coalitionActions, profileActions, vaultActions)
}

// Groups describes each first word that several actions share.
var Groups = map[string]string{
	"coalition": "Start, join and claim from coalitions",
	"profile":   "Write a ticker's profile, or a statement on its challenge",
	"vault":     "Tender, trade and tend a PERK vault",
}

// A Request is an action's arguments, as they were typed, for a sender on a chain.
type Request struct {
	reading.Source
	From common.Address
	// Values is by name. What was not given is absent, and so is a switch that is off.
	Values map[string][]string
	// Label names an argument as its user knows it.
	Label func(Param) string

	warnings []string
	// advice adds, by an intent's index, to the error of one that a contract refuses.
	advice map[int]string
}

// Available is why a deployment lacks the contracts for the action, or nil.
func (a *Action) Available(file *deployment.File) (err error) {
	switch group, _, _ := strings.Cut(a.Name, " "); {
	case group == "vault":
		_, err = vault.Find(file, "")
	case !file.HasThrone():
		err = throne.ErrNotDeployed
	case group == "coalition" && !file.HasCoalitions():
		err = errors.New("this deployment has no coalitions: deployment.json names no coalitionFactory")
	case group == "profile" && !file.HasProfiles():
		err = profile.ErrNotDeployed
	}
	return err
}

// ParseSender reads the address that an action is to be sent from.
func ParseSender(file *deployment.File, typed string) (common.Address, error) {
	from, err := file.ParseAddress(typed)
	if err == nil && from == (common.Address{}) {
		err = errors.New("the zero address cannot send anything: name a wallet")
	}
	return from, err
}

// Prepare returns the action's calls, simulated from the sender. It sends nothing.
func (a *Action) Prepare(ctx context.Context, r *Request) (*unsigned.Transaction, error) {
	if err := a.Available(r.Deployment); err != nil {
		return nil, err
	}
	intents, err := a.plan(ctx, r)
	if err != nil {
		return nil, err
	}
	tx, err := unsigned.FromIntents(ctx, r.Chain, r.Deployment, r.From, intents...)
	if failed, ok := errors.AsType[*unsigned.IntentError](err); ok && r.advice[failed.Index] != "" && !chain.KindOf(err).Transient() {
		return nil, fmt.Errorf("%w; %s", err, r.advice[failed.Index])
	} else if err != nil {
		return nil, err
	}
	for _, warning := range r.warnings {
		tx.Warn(warning)
	}
	return tx, nil
}

func (r *Request) given(p Param) bool  { return r.Values[p.Name] != nil }
func (r *Request) text(p Param) string { return strings.Join(r.Values[p.Name], "") }

// blame names the argument that an error, if any, is about.
func (r *Request) blame(p Param, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", r.Label(p), err)
}

func (r *Request) eth(p Param) (uint256.Int, error) {
	wei, err := amount.ParseETH(r.text(p))
	return wei, r.blame(p, err)
}

func (r *Request) address(p Param) (common.Address, error) {
	address, err := r.Deployment.ParseAddress(r.text(p))
	return address, r.blame(p, err)
}

// recipient is zero, which stands for the sender, if it was not given. One that is blank is a mistake, as when a
// script's variable is not set.
func (r *Request) recipient(p Param) (common.Address, error) {
	if !r.given(p) {
		return common.Address{}, nil
	}
	address, err := r.address(p)
	if err != nil {
		return address, err
	}
	return address, r.blame(p, recipient.Check(r.Deployment, address))
}

func (r *Request) ticker(ctx context.Context) (*throne.Ticker, error) {
	return reading.Ticker(ctx, r.Chain, r.Deployment, r.text(tickerParam), r.From)
}

func (r *Request) throne() throne.Actions {
	return throne.Actions{Chain: r.Chain, Deployment: r.Deployment}
}

func one(intent wallet.Intent) ([]wallet.Intent, error) { return []wallet.Intent{intent}, nil }

var (
	tickerParam = Param{"ticker", "TICKER", "a ticker's symbol, such as THRONE", Positional}
	stakeParam  = Param{"amount", "AMOUNT", "the ETH to stake, such as 0.1", Positional}
	payeeParam  = Param{"to", "ADDRESS", "the wallet to pay, if not the sender", Optional}
)
