// Package agent reads ERC-8004's registries: who owns an agent, and what validators have said of it. What a validator
// says is its own word until the CLI has verified the document behind it.
package agent

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/internal/bind/identity"
	"throne/internal/bind/validation"
	"throne/wasm/abi"
	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/text"
)

// Registries are a chain's two registries. Validation is zero where there is only the first.
type Registries struct {
	ChainID              uint64
	Identity, Validation common.Address
}

// Of returns the registries that a deployment names.
func Of(file *deployment.File) (Registries, error) {
	if file.Assay == nil || file.Assay.IdentityRegistry == (common.Address{}) {
		return Registries{}, errors.New("deployment.json has no assay.identityRegistry, so no agents are known on this chain")
	}
	return Registries{file.ChainID, file.Assay.IdentityRegistry, file.Assay.ValidationRegistry}, nil
}

// Name is how documents refer to the identity registry.
func (r Registries) Name() string {
	return "eip155:" + strconv.FormatUint(r.ChainID, 10) + ":" + r.Identity.Hex()
}

// ParseID reads an agent's id, with or without "#". JSON carries it as a number, which holds 53 bits.
func ParseID(typed string) (uint64, error) {
	id, err := strconv.ParseUint(strings.TrimPrefix(text.Fold(typed), "#"), 10, 53)
	if err != nil {
		return 0, errors.New("an agent's id is a whole number, such as 1")
	}
	return id, nil
}

// Agent is an entry of the identity registry.
type Agent struct {
	ID    uint64         `json:"agentId"`
	Owner common.Address `json:"owner"`
	Card  string         `json:"agentURI"`
}

// UnknownError is the answer for an agent or a request that its registry does not have.
type UnknownError struct{ What string }

func (e *UnknownError) Error() string { return "the registry has no " + e.What }

func unknownIfReverted(err error, what string) error {
	if _, reverted := errors.AsType[*chain.Revert](err); reverted {
		return &UnknownError{what}
	}
	return err
}

// Agent reads one agent.
func (r Registries) Agent(ctx context.Context, reader chain.Reader, id uint64) (Agent, error) {
	var b chain.Batch
	registry := identity.At(r.Identity)
	owner, card := chain.Add(&b, registry.OwnerOf(amount.New(id))), chain.Add(&b, registry.TokenURI(amount.New(id)))
	a := Agent{ID: id}
	_, err := reader.Read(ctx, &b)
	if err == nil {
		a.Owner, err = owner.Get()
	}
	if err == nil {
		a.Card, err = card.Get()
	}
	if errors.Is(err, chain.ErrNoAnswer) {
		err = errors.New("no identity registry answers at " + r.Identity.Hex())
	}
	return a, unknownIfReverted(err, "agent "+strconv.FormatUint(id, 10))
}

// maxListed is the most validations that one read returns.
const maxListed = 100

// List is the newest validations of an agent or a validator, newest first, out of Total.
type List struct {
	Validations []Validation `json:"validations"`
	Total       int          `json:"total"`
}

// OfAgent lists the validations that an agent has asked for.
func (r Registries) OfAgent(ctx context.Context, reader chain.Reader, id uint64) (List, error) {
	return r.list(ctx, reader, validation.At(r.Validation).GetAgentValidations(amount.New(id)))
}

// OfValidator lists the validations that have been asked of a validator.
func (r Registries) OfValidator(ctx context.Context, reader chain.Reader, validator common.Address) (List, error) {
	return r.list(ctx, reader, validation.At(r.Validation).GetValidatorRequests(validator))
}

func (r Registries) list(ctx context.Context, reader chain.Reader, call abi.Call[[]common.Hash]) (List, error) {
	var b chain.Batch
	listed := chain.Add(&b, call)
	head, err := r.read(ctx, reader, &b)
	if err != nil {
		return List{}, err
	}
	hashes, err := listed.Get()
	if err != nil {
		return List{}, err
	}
	slices.Reverse(hashes)
	validations, err := r.validations(ctx, reader, head.Number, hashes[:min(len(hashes), maxListed)])
	return List{validations, len(hashes)}, err
}

// read answers a batch, provided that the validation registry is there and belongs to the identity registry.
func (r Registries) read(ctx context.Context, reader chain.Reader, b *chain.Batch) (chain.Head, error) {
	if r.Validation == (common.Address{}) {
		return chain.Head{}, errors.New("deployment.json has no assay.validationRegistry, so no attestations are known on this chain")
	}
	paired := chain.Add(b, validation.At(r.Validation).GetIdentityRegistry())
	head, err := reader.Read(ctx, b)
	if err != nil {
		return head, err
	}
	if address, err := paired.Get(); err != nil || address != r.Identity {
		return head, errors.New("no validation registry for these agents answers at " + r.Validation.Hex())
	}
	return head, nil
}
