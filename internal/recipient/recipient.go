// Package recipient judges every address that a form or a command sends money to.
//
// A field calls [Parse] as the user types. An intent calls [Inspect], which checks again, and adds
// what it found to its plan.
package recipient

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/chain"
	"throne/wasm/chain/bind/erc20"
	"throne/wasm/deployment"
	"throne/wasm/wallet"
)

// A Role is what the address is named for.
type Role struct {
	// Label names it in a review.
	Label string
	// Claims says that it is not paid, but earns fees that it has to claim with a call of its own.
	Claims bool

	noun string // in a sentence
	term string // among a plan's terms
}

// The roles.
var (
	Payee       = Role{Label: "Paid to", noun: "recipient", term: "recipient"}
	Beneficiary = Role{Label: "Fees go to", Claims: true, noun: "first holder", term: "beneficiary"}
	Candidate   = Role{Label: "Challenger", Claims: true, noun: "challenger", term: "candidate"}
)

// Parse reads a field and checks its address. Blank gives zero, which stands for the signer.
func Parse(file *deployment.File, typed string, tokens ...common.Address) (common.Address, error) {
	if strings.TrimSpace(typed) == "" {
		return common.Address{}, nil
	}
	address, err := file.ParseAddress(typed)
	if err != nil {
		return common.Address{}, err
	}
	return address, Check(file, address, tokens...)
}

// Check refuses an address at which money is lost for certain. It reads nothing. Tokens are those
// that the action is about.
func Check(file *deployment.File, address common.Address, tokens ...common.Address) error {
	var what string
	switch {
	case address == common.Address{}:
		what = "the zero address"
	case bytes.HasPrefix(address[:], make([]byte, common.AddressLength-2)): // 0x…dEaD and the precompiles
		what = "a burn or system address"
	case slices.Contains(tokens, address):
		what = "the token's own contract"
	case isDeployed(file, address):
		what = "one of the contracts that this site uses"
	default:
		return nil
	}
	return errors.New("that is " + what + ", which could never claim or spend anything: enter a wallet's address")
}

func isDeployed(file *deployment.File, address common.Address) bool {
	contracts := []common.Address{file.Registry, file.Hook, file.Launcher, file.Lens, file.PoolManager, file.Multicall3}
	contracts = append(contracts, file.CoalitionFactory, file.Profiles, file.LaunchAndBuy)
	if swap := file.Swap; swap != nil {
		contracts = append(contracts, swap.Router, swap.Permit2, swap.Quoter)
	}
	for i := range file.Vaults {
		vault := &file.Vaults[i]
		contracts = append(contracts, vault.Hook, vault.Launcher, vault.PERK, vault.IMD)
	}
	_, listed := file.CodeHashes[address]
	return listed || slices.Contains(contracts, address)
}

// A Kind is what stands at an address.
type Kind string

// The kinds. A contract, even a token, may be a treasury that can use what it gets, so neither is refused.
const (
	Signer   Kind = "signer"
	Wallet   Kind = "wallet"
	Contract Kind = "contract"
	Token    Kind = "token"
	Unknown  Kind = "unknown"
)

// A Recipient is an address that has passed Check.
type Recipient struct {
	Role    Role
	Address common.Address
	Kind    Kind
}

// Inspect checks an address and finds its kind. The signer's own costs no request.
func Inspect(ctx context.Context, r chain.Reader, file *deployment.File, role Role, signer, address common.Address, tokens ...common.Address) (Recipient, error) {
	if err := Check(file, address, tokens...); err != nil {
		return Recipient{}, err
	}
	if address == signer {
		return Recipient{role, address, Signer}, nil
	}
	kind, err := kindAt(ctx, r, address)
	return Recipient{role, address, kind}, err
}

func kindAt(ctx context.Context, r chain.Reader, address common.Address) (Kind, error) {
	client, readsCode := r.(*chain.Client)
	if !readsCode {
		return Unknown, nil
	}
	if isContract, err := client.IsContract(ctx, address); err != nil || !isContract {
		return Wallet, err
	}
	var batch chain.Batch
	supply := chain.Add(&batch, erc20.At(address).TotalSupply())
	_, err := client.Read(ctx, &batch)
	if _, unanswered := supply.Get(); unanswered == nil {
		return Token, err
	}
	return Contract, err
}

// Risk says how money could be stranded at a contract. It is empty for a wallet.
func (r Recipient) Risk() string {
	what := "The " + r.Role.noun + " is a contract"
	switch r.Kind {
	case Signer, Wallet:
		return ""
	case Unknown:
		what = "The " + r.Role.noun + " may be a contract"
	case Token:
		what += ": a token, not a wallet"
	}
	if r.Role.Claims {
		return what + ". Unless it was built to claim fees, they can never be collected."
	}
	return what + ". Unless it can pass on what it is paid, that is lost for good."
}

// AddTo names the recipient in a plan's review and terms, and warns unless it is the signer.
func (r Recipient) AddTo(plan *wallet.Plan) {
	plan.Lines = append(plan.Lines, wallet.Line{Label: r.Role.Label, Value: r.Address.Hex()})
	plan.Agree(r.Role.term, r.Address)
	plan.Agree(r.Role.term+"Kind", r.Kind)
	if r.Kind == Signer {
		return
	}
	goes := "All of this payment goes to "
	if r.Role.Claims {
		goes = "The throne and its fees would go to "
	}
	plan.Warnings = append(plan.Warnings, "The "+r.Role.noun+" is not this wallet. "+goes+r.Address.Hex()+" alone.")
	if risk := r.Risk(); risk != "" {
		plan.Warnings = append(plan.Warnings, risk)
	}
}
