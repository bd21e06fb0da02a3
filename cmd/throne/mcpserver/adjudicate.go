package mcpserver

import (
	"context"

	"throne/cmd/throne/internal/witness"
	"throne/wasm/assay/mandate"
	"throne/wasm/assay/verify"
)

type adjudicateInput struct {
	Finding string          `json:"finding" jsonschema:"a finding's id, such as CRWD-share-count"`
	Mandate mandateArgument `json:"mandate" jsonschema:"version is 1. An output's kind is shares, value, tokenPrice, sharePrice or premium. Its formula has numbers, + - * /, brackets and the inputs balance (18 decimals), multiplier (18), feed (8, the price of a token) and quote (dollars a share), and gives the figure times 10^decimals. maxPriceAge is in seconds"`
}

// mandateArgument has a mandate's schema, and its parser's errors.
type mandateArgument struct{ mandate.Mandate }

func (a *mandateArgument) UnmarshalJSON(data []byte) error {
	m, err := mandate.Parse(data)
	if err == nil {
		a.Mandate = *m
	}
	return err
}

type adjudicateAnswer struct {
	*mandate.Ruling
	BlockNumber uint64        `json:"blockNumber,string"`
	Evidence    verify.Result `json:"evidence"`
}

func (s *Server) adjudicate(ctx context.Context, in adjudicateInput) (*adjudicateAnswer, error) {
	board, err := s.boards.recent(ctx)
	if board == nil {
		return nil, err
	}
	if board, err = board.Only(in.Finding); err != nil {
		return nil, err
	}
	c, err := witness.Try(ctx, &witness.Live{Client: s.client, Catalog: s.assay.Catalog()}, board)
	if err != nil {
		return nil, err
	}
	return &adjudicateAnswer{mandate.Adjudicate(&in.Mandate.Mandate, c), board.BlockNumber, c.Check}, nil
}
