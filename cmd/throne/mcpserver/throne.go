package mcpserver

import (
	"context"

	"throne/cmd/throne/previewio"
	"throne/wasm/throne/status"
)

const throneNotice = "Throne's contracts are unaudited. Every lead is provisional until staking closes, " +
	"the losing side forfeits 20% of its stake, and this is not investment advice."

func (s *Server) throneTools() []tool {
	return []tool{
		newTool(about{
			name:        "throne_status",
			description: "Who holds a ticker's throne, the fees it has earned, its live challenge and its reigns, at one block.",
			disclaimer:  throneNotice, perMinute: requestsPerMinute,
		}, s.status),
		newTool(about{
			name: "throne_preview",
			description: "How a challenge would settle, exact to the wei, and what a further stake would pay. Inputs are in ETH and " +
				"before the stake; results are in wei and after it. It reads no chain.",
			disclaimer: "Hypothetical. " + throneNotice, perMinute: requestsPerMinute,
		}, preview),
	}
}

type statusInput struct {
	Ticker string `json:"ticker" jsonschema:"a ticker's symbol, such as THRONE"`
}

func (s *Server) status(ctx context.Context, in statusInput) (*status.Report, error) {
	return status.Read(ctx, s.client, s.file, in.Ticker)
}

type previewInput struct {
	Challenger    string `json:"challenger" jsonschema:"ETH staked on the challenger side so far, the bond included, such as 0.03"`
	Reigning      string `json:"reigning" jsonschema:"ETH staked on the reigning side so far"`
	Side          string `json:"side,omitempty" jsonschema:"the side of a further stake: challenger or reigning"`
	Stake         string `json:"stake,omitempty" jsonschema:"ETH of that stake"`
	OwnChallenger string `json:"ownChallenger,omitempty" jsonschema:"ETH of the challenger total that is already the staker's"`
	OwnReigning   string `json:"ownReigning,omitempty" jsonschema:"ETH of the reigning total that is already the staker's"`
}

func preview(_ context.Context, in previewInput) (*previewio.Report, error) {
	request := previewio.Request{
		Challenger:    previewio.Input{Name: "challenger", Text: in.Challenger, Given: true},
		Reigning:      previewio.Input{Name: "reigning", Text: in.Reigning, Given: true},
		Side:          optional("side", in.Side),
		Stake:         optional("stake", in.Stake),
		OwnChallenger: optional("ownChallenger", in.OwnChallenger),
		OwnReigning:   optional("ownReigning", in.OwnReigning),
	}
	p, err := request.Preview()
	if err != nil {
		return nil, err
	}
	return new(previewio.OfStake(p, request.Stake.Given)), nil
}

func optional(name, typed string) previewio.Input {
	return previewio.Input{Name: name, Text: typed, Given: typed != ""}
}
