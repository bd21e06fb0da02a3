package attest

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/throne/internal/unsigned"
	"throne/internal/bind/identity"
	"throne/wasm/amount"
	"throne/wasm/text"
)

// CardType marks a document as an agent's card.
const CardType = "https://eips.ethereum.org/EIPS/eip-8004#registration-v1"

// MaxCard is the most bytes of a card.
const MaxCard = 64 << 10

// Card is ERC-8004's registration file.
type Card struct {
	Type          string         `json:"type"`
	Name          string         `json:"name"`
	Description   string         `json:"description"`
	Image         string         `json:"image"`
	Services      []Service      `json:"services"`
	X402Support   bool           `json:"x402Support"`
	Active        bool           `json:"active"`
	Registrations []Registration `json:"registrations"`
}

// Service is where an agent can be reached.
type Service struct {
	Name     string `json:"name"`
	Endpoint string `json:"endpoint"`
}

// Registration points from a card back to its agent.
type Registration struct {
	AgentID       uint64 `json:"agentId"`
	AgentRegistry string `json:"agentRegistry"`
}

// Register prepares the registration of the card at a URI, as a new agent or, with an id, in place of that one's card.
func (d *Desk) Register(ctx context.Context, from common.Address, uri string, id *uint64) (*unsigned.Transaction, error) {
	document, err := d.Reader.Read(ctx, uri, MaxCard)
	if err != nil {
		return nil, err
	}
	var card struct{ Type, Name string }
	if json.Unmarshal(document, &card) != nil || card.Type != CardType {
		return nil, errors.New("the document is not an agent's card; throne assay agent card writes one")
	}
	tx, subject, err := d.registration(ctx, from, uri, id)
	if err != nil {
		return nil, err
	}
	tx.State("Agent", subject)
	tx.State("Name", text.Safe(card.Name, 80))
	tx.State("Registry", d.Registries.Name())
	stateURI(tx, "Card", uri)
	return tx, nil
}

func (d *Desk) registration(ctx context.Context, from common.Address, uri string, id *uint64) (tx *unsigned.Transaction, subject string, err error) {
	registry := identity.At(d.Registries.Identity)
	if id == nil {
		tx, next, err := unsigned.Prepare(ctx, d.Client, from, registry.Register(uri))
		return tx, "a new one: " + next.Dec() + ", unless another registers first", err
	}
	if _, err := d.Registries.Agent(ctx, d.Client, *id); err != nil {
		return nil, "", err
	}
	tx, _, err = unsigned.Prepare(ctx, d.Client, from, registry.SetAgentURI(amount.New(*id), uri))
	return tx, strconv.FormatUint(*id, 10) + ", whose card is replaced", err
}
