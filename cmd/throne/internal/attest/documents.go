// Package attest puts verdicts on ERC-8004's validation registry, and verifies those that are there. An attestation is
// a document with the request, the finding and its witness; the chain holds its hash, its tag and its score.
package attest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"throne/cmd/throne/assayio"
	"throne/wasm/assay/agent"
	"throne/wasm/assay/mandate"
	"throne/wasm/assay/sweep"
	"throne/wasm/text"
)

const (
	requestSchema  = "throne-request-1"
	responseSchema = "throne-attestation-1"
)

// The most bytes of a document.
const (
	MaxRequest  = 64 << 10
	MaxResponse = 1 << 20
)

// Request is an agent's wish to have its mandate graded against one finding.
type Request struct {
	Schema        string          `json:"schema"`
	AgentRegistry string          `json:"agentRegistry"`
	AgentID       uint64          `json:"agentId"`
	Validator     common.Address  `json:"validator"`
	FindingID     string          `json:"findingId"`
	Mandate       json.RawMessage `json:"mandate"`
	IssuedAt      string          `json:"issuedAt"`
}

// Response is an attestation.
type Response struct {
	Schema      string          `json:"schema"`
	RequestHash common.Hash     `json:"requestHash"`
	Request     []byte          `json:"request"`
	SelfIssued  bool            `json:"selfIssued"`
	Board       *sweep.Board    `json:"board"` // cut to the one finding
	Witness     *sweep.Witness  `json:"witness"`
	Verdict     mandate.Verdict `json:"verdict"`
	Tag         string          `json:"tag"`
	Score       uint8           `json:"score"`
	Limitations []string        `json:"limitations"`
	IssuedAt    string          `json:"issuedAt"`
}

func limitations(selfIssued bool) []string {
	all := []string{
		"It grades what the agent declared. Nobody has compared that with the agent's code.",
		"It is about one finding at one block, and says nothing of other findings or tokens.",
	}
	if selfIssued {
		return append(all, selfIssuedWarning)
	}
	return all
}

const selfIssuedWarning = "It is self-issued: the validator owns the agent, or may act for its owner."

// ParseRequest reads a request, whatever it asks.
func ParseRequest(document []byte) (*Request, error) {
	r := new(Request)
	return r, parse(document, requestSchema, r)
}

// ParseResponse reads an attestation without verifying it.
func ParseResponse(document []byte) (*Response, error) {
	var r struct {
		Response
		Board json.RawMessage `json:"board"`
	}
	err := parse(document, responseSchema, &r)
	if err != nil {
		return nil, err
	}
	if r.Response.Board, err = assayio.ReadBoard(bytes.NewReader(r.Board)); err != nil {
		return nil, fmt.Errorf("the attestation's board: %w", err)
	}
	if r.Witness == nil || len(r.Response.Board.Findings) != 1 {
		return nil, errors.New("the attestation needs a board with one finding, and its witness")
	}
	return &r.Response, nil
}

func parse(document []byte, schema string, into any) error {
	var named struct{ Schema string }
	if json.Unmarshal(document, &named) != nil || named.Schema != schema {
		return fmt.Errorf("the document is not a %s; its schema is %q", schema, text.Safe(named.Schema, 40))
	}
	if err := json.Unmarshal(document, into); err != nil {
		return fmt.Errorf("the document is not a whole %s: %w", schema, err)
	}
	return nil
}

// openRequest holds a request against what the chain says of it, and refuses what may not be attested.
func openRequest(document []byte, registries agent.Registries, v agent.Validation) (*Request, *mandate.Mandate, error) {
	if crypto.Keccak256Hash(document) != v.RequestHash {
		return nil, nil, errors.New("the request is not the one whose hash is on chain")
	}
	r, err := ParseRequest(document)
	switch {
	case err != nil:
		return nil, nil, err
	case !strings.EqualFold(r.AgentRegistry, registries.Name()) || r.AgentID != v.AgentID:
		return nil, nil, errors.New("the request is about another agent than the chain says")
	case r.Validator != v.Validator:
		return nil, nil, errors.New("the request names another validator than the chain says")
	case r.FindingID == "":
		return nil, nil, errors.New("the request names no finding")
	case strings.HasPrefix(r.FindingID, "integrator-"):
		return nil, nil, errors.New("a finding about a holder contract is never attested")
	}
	m, err := mandate.Parse(r.Mandate)
	if err != nil {
		return nil, nil, fmt.Errorf("the request's mandate: %w", err)
	}
	if m.Draft {
		return nil, nil, errors.New(`a draft cannot be attested; check the mandate against the product, then remove its "draft" key`)
	}
	return r, m, nil
}
