package agent

import (
	"context"
	"errors"

	"github.com/ethereum/go-ethereum/common"

	"throne/internal/bind/identity"
	"throne/internal/bind/validation"
	"throne/wasm/amount"
	"throne/wasm/chain"
)

// Validation is a request, and the latest response to it if there is one.
type Validation struct {
	RequestHash common.Hash    `json:"requestHash"`
	AgentID     uint64         `json:"agentId"`
	Validator   common.Address `json:"validator"`
	// SelfIssued means that the validator owns the agent, or may act for its owner.
	SelfIssued bool `json:"selfIssued"`
	// LastUpdate is the time of the response, or else of the request.
	LastUpdate uint64    `json:"lastUpdate"`
	Response   *Response `json:"response"`
}

// Response is what a validator has put on chain.
type Response struct {
	Score uint8       `json:"score"`
	Tag   string      `json:"tag"`
	Hash  common.Hash `json:"responseHash"`
}

// Status reads one validation.
func (r Registries) Status(ctx context.Context, reader chain.Reader, requestHash common.Hash) (Validation, error) {
	validations, err := r.validations(ctx, reader, 0, []common.Hash{requestHash})
	if err != nil {
		return Validation{}, err
	}
	return validations[0], nil
}

func (r Registries) validations(ctx context.Context, reader chain.Reader, block uint64, hashes []common.Hash) ([]Validation, error) {
	validations := []Validation{}
	if len(hashes) == 0 {
		return validations, nil
	}
	b := chain.Batch{Block: block}
	var statuses []chain.Result[validation.GetValidationStatusResult]
	for _, hash := range hashes {
		statuses = append(statuses, chain.Add(&b, validation.At(r.Validation).GetValidationStatus(hash)))
	}
	head, err := r.read(ctx, reader, &b)
	if err != nil {
		return nil, err
	}
	for i, result := range statuses {
		status, err := result.Get()
		if err != nil {
			return nil, unknownIfReverted(err, "request "+hashes[i].Hex())
		}
		if !status.AgentID.IsUint64() {
			return nil, errors.New("the request " + hashes[i].Hex() + " is about an agent whose id is too large to read")
		}
		v := Validation{RequestHash: hashes[i], AgentID: status.AgentID.Uint64(), Validator: status.Validator, LastUpdate: status.LastUpdate.Uint64()}
		v.Response = responseOf(&status)
		validations = append(validations, v)
	}
	return validations, r.markSelfIssued(ctx, reader, head.Number, validations)
}

// responseOf is nil for a bare request, which sets lastUpdate too. A validator may leave out the hash and the tag.
func responseOf(status *validation.GetValidationStatusResult) *Response {
	if r := (Response{status.Score, status.Tag, status.ResponseHash}); r != (Response{}) {
		return &r
	}
	return nil
}

// WouldBeSelfIssued is SelfIssued for a request that has yet to be made.
func (r Registries) WouldBeSelfIssued(ctx context.Context, reader chain.Reader, id uint64, validator common.Address) (bool, error) {
	planned := []Validation{{AgentID: id, Validator: validator}}
	head, err := r.read(ctx, reader, new(chain.Batch))
	if err == nil {
		err = r.markSelfIssued(ctx, reader, head.Number, planned)
	}
	return planned[0].SelfIssued, err
}

func (r Registries) markSelfIssued(ctx context.Context, reader chain.Reader, block uint64, validations []Validation) error {
	registry := identity.At(r.Identity)
	rights := make([]struct {
		owner, approved common.Address
		operator        bool
	}, len(validations))

	holders := chain.Batch{Block: block}
	for i, v := range validations {
		chain.Into(&holders, &rights[i].owner, registry.OwnerOf(amount.New(v.AgentID)))
		chain.Into(&holders, &rights[i].approved, registry.GetApproved(amount.New(v.AgentID)))
	}
	head, err := reader.Read(ctx, &holders)
	if err != nil {
		return err
	}
	operators := chain.Batch{Block: head.Number}
	for i, v := range validations {
		chain.Into(&operators, &rights[i].operator, registry.IsApprovedForAll(rights[i].owner, v.Validator))
	}
	if _, err := reader.Read(ctx, &operators); err != nil {
		return err
	}
	for i, right := range rights {
		v := &validations[i]
		v.SelfIssued = v.Validator == right.owner || v.Validator == right.approved || right.operator
	}
	return nil
}
