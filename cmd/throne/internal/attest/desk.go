package attest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"throne/cmd/throne/internal/fetch"
	"throne/cmd/throne/internal/unsigned"
	"throne/cmd/throne/internal/witness"
	"throne/internal/bind/validation"
	"throne/wasm/amount"
	"throne/wasm/assay/agent"
	"throne/wasm/assay/catalog"
	"throne/wasm/assay/mandate"
	"throne/wasm/assay/sweep"
	"throne/wasm/chain"
	"throne/wasm/text"
)

// Desk works on one chain, which has both the registries and the Stock Tokens. It signs and sends nothing.
type Desk struct {
	Client     *chain.Client
	Registries agent.Registries
	Reader     fetch.Reader
	// Tokens returns every token of the chain.
	Tokens func(context.Context) *catalog.Catalog
}

func (d *Desk) live(ctx context.Context) *witness.Live {
	return &witness.Live{Client: d.Client, Catalog: d.Tokens(ctx)}
}

func (d *Desk) now() string { return text.Timestamp(d.Client.Clock().Now()) }

// Ask prepares an agent's request, which travels in the transaction itself. A zero from means the agent's owner.
func (d *Desk) Ask(ctx context.Context, from common.Address, v agent.Validation, findingID string, m *mandate.Mandate) (*unsigned.Transaction, error) {
	subject, err := d.Registries.Agent(ctx, d.Client, v.AgentID)
	if err != nil {
		return nil, err
	}
	if from == (common.Address{}) {
		from = subject.Owner
	}
	if v.SelfIssued, err = d.Registries.WouldBeSelfIssued(ctx, d.Client, v.AgentID, v.Validator); err != nil {
		return nil, err
	}
	declared, _ := json.Marshal(m)
	document, _ := json.Marshal(Request{requestSchema, d.Registries.Name(), v.AgentID, v.Validator, findingID, declared, d.now()})
	if len(document) > MaxRequest {
		return nil, fmt.Errorf("with this mandate the request is larger than the limit of %d KiB", MaxRequest>>10)
	}
	v.RequestHash = crypto.Keccak256Hash(document)
	if _, _, err := openRequest(document, d.Registries, v); err != nil {
		return nil, err
	}

	uri := fetch.DataURI(document)
	tx, _, err := unsigned.Prepare(ctx, d.Client, from,
		validation.At(d.Registries.Validation).ValidationRequest(v.Validator, amount.New(v.AgentID), uri, v.RequestHash))
	if err != nil {
		return nil, err
	}
	stateValidation(tx, v, findingID)
	stateURI(tx, "Document", uri)
	tx.Warn("The mandate and the answer, whatever it is, will be public for good.")
	return tx, nil
}

// Answer writes the attestation that answers a request. board gives the board to take the finding from.
func (d *Desk) Answer(ctx context.Context, v agent.Validation, board func() (*sweep.Board, error)) ([]byte, error) {
	uri, err := d.requestURI(ctx, v)
	if err != nil {
		return nil, err
	}
	document, err := d.Reader.Read(ctx, uri, MaxRequest)
	if err != nil {
		return nil, err
	}
	request, m, err := openRequest(document, d.Registries, v)
	if err != nil {
		return nil, err
	}
	b, err := board()
	if err != nil {
		return nil, err
	}
	if b, err = b.Only(request.FindingID); err != nil {
		return nil, err
	}
	live := d.live(ctx)
	ruling, _, err := adjudicate(ctx, live, b, m)
	if err != nil {
		return nil, err
	}
	w, err := witness.Collect(ctx, d.Client, live.Catalog, b)
	if err != nil {
		return nil, err
	}
	b.Witness = nil
	response, err := json.Marshal(Response{
		Schema: responseSchema, RequestHash: v.RequestHash, Request: document, SelfIssued: v.SelfIssued, Board: b, Witness: w,
		Verdict: ruling.Verdict, Tag: ruling.Tag, Score: ruling.Score, Limitations: limitations(v.SelfIssued), IssuedAt: d.now(),
	})
	if len(response) > MaxResponse {
		return nil, fmt.Errorf("the attestation is larger than the limit of %d MiB", MaxResponse>>20)
	}
	return response, err
}

// Publish prepares the validator's response, once the attestation verifies and its URI serves it.
func (d *Desk) Publish(ctx context.Context, v agent.Validation, attestation []byte, uri string) (*unsigned.Transaction, error) {
	report := &Report{Validation: v}
	if err := d.examine(ctx, report, attestation); err != nil {
		return nil, err
	}
	served, err := d.Reader.Read(ctx, uri, MaxResponse)
	if err == nil && !bytes.Equal(served, attestation) {
		err = errors.New(text.Safe(uri, 160) + " serves other bytes")
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNotServed, err)
	}
	ruling := report.Ruling
	tx, _, err := unsigned.Prepare(ctx, d.Client, v.Validator,
		validation.At(d.Registries.Validation).ValidationResponse(v.RequestHash, ruling.Score, uri, crypto.Keccak256Hash(attestation), ruling.Tag))
	if err != nil {
		return nil, err
	}
	stateValidation(tx, v, ruling.FindingID)
	tx.State("Verdict", fmt.Sprintf("%s, %d. %s", ruling.Tag, ruling.Score, ruling.Reason))
	stateURI(tx, "Document", uri)
	if v.Response != nil {
		tx.Warn("It replaces the answer " + text.Safe(v.Response.Tag, 60) + ".")
	}
	return tx, nil
}

// ErrNotServed means that an attestation has yet to be published at its URI.
var ErrNotServed = errors.New("the attestation is not served")

func stateValidation(tx *unsigned.Transaction, v agent.Validation, findingID string) {
	tx.State("Request", v.RequestHash.Hex())
	tx.State("Agent", strconv.FormatUint(v.AgentID, 10))
	tx.State("Validator", v.Validator.Hex())
	tx.State("Finding", text.Safe(findingID, 60))
	if v.SelfIssued {
		tx.Warn(selfIssuedWarning)
	}
}

func stateURI(tx *unsigned.Transaction, label, uri string) {
	if strings.HasPrefix(uri, "http:") {
		tx.Warn("Others will not read an http: URI.")
	}
	tx.State(label, DescribeURI(uri))
}

// DescribeURI writes a URI for a reader, who has no use for the body of a data: URI.
func DescribeURI(uri string) string {
	if strings.HasPrefix(uri, "data:") {
		return "on chain, " + text.Count(len(uri), "byte")
	}
	return text.Safe(uri, 200)
}
