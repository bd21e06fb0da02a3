package devchain

import (
	"context"
	"encoding/base64"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/crypto"

	"throne/wasm/text"
)

// The demo's ERC-8004 agents.
const (
	AssessorAgent  = 0 // Operator's
	PortfolioAgent = 1 // Alice's, which has asked Operator for an attestation
)

// seedAgents adds stand-in registries to what seedAssay has deployed.
func seedAgents(ctx context.Context, c *Chain, history *timeline) error {
	identity, err := c.Deploy(ctx, Operator, "StandInIdentityRegistry")
	if err != nil {
		return err
	}
	validation, err := c.Deploy(ctx, Operator, "StandInValidationRegistry", identity.Address)
	if err != nil {
		return err
	}
	c.Deployment.Assay.IdentityRegistry, c.Deployment.Assay.ValidationRegistry = identity.Address, validation.Address

	const card = `{"type":"https://eips.ethereum.org/EIPS/eip-8004#registration-v1","name":%q,"active":true}`
	if _, err := identity.Send(ctx, Operator, "register", dataURI(fmt.Appendf(nil, card, "Demo assessor"))); err != nil {
		return err
	}
	if _, err := identity.Send(ctx, Alice, "register", dataURI(fmt.Appendf(nil, card, "Demo portfolio"))); err != nil {
		return err
	}

	request := fmt.Appendf(nil, `{"schema":"throne-request-1","agentRegistry":"eip155:%d:%s","agentId":%d,"validator":%q,`+
		`"findingId":"CRWD-share-count","mandate":{"version":1,"outputs":[{"name":"Shares held","kind":"shares",`+
		`"formula":"balance*multiplier/1e18","decimals":18}]},"issuedAt":%q}`,
		c.Deployment.ChainID, identity.Address, PortfolioAgent, Operator.Hex(), text.Timestamp(history.present-historyLength))
	_, err = validation.Send(ctx, Alice, "validationRequest", Operator, big.NewInt(PortfolioAgent), dataURI(request), crypto.Keccak256Hash(request))
	return err
}

func dataURI(document []byte) string {
	return "data:application/json;base64," + base64.StdEncoding.EncodeToString(document)
}
