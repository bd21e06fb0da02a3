package mcpserver

import (
	"context"
	"encoding/json"
	"errors"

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
	Challenger    literal `json:"challenger" jsonschema:"ETH staked on the challenger side so far, the bond included, such as 0.03"`
	Reigning      literal `json:"reigning" jsonschema:"ETH staked on the reigning side so far"`
	Side          literal `json:"side,omitempty" jsonschema:"the side of a further stake: challenger or reigning"`
	Stake         literal `json:"stake,omitempty" jsonschema:"ETH of that stake"`
	OwnChallenger literal `json:"ownChallenger,omitempty" jsonschema:"ETH of the challenger total that is already the staker's"`
	OwnReigning   literal `json:"ownReigning,omitempty" jsonschema:"ETH of the reigning total that is already the staker's"`
}

func preview(_ context.Context, in previewInput) (*previewio.Report, error) {
	request := previewio.Request{
		Challenger:    previewio.Input{Name: "challenger", Text: string(in.Challenger), Given: true},
		Reigning:      previewio.Input{Name: "reigning", Text: string(in.Reigning), Given: true},
		Side:          in.Side.optional("side"),
		Stake:         in.Stake.optional("stake"),
		OwnChallenger: in.OwnChallenger.optional("ownChallenger"),
		OwnReigning:   in.OwnReigning.optional("ownReigning"),
	}
	p, err := request.Preview()
	if err != nil {
		return nil, err
	}
	return new(previewio.OfStake(p, request.Stake.Given)), nil
}

// A literal is a string, or the digits of a JSON number, which thus never pass through a float.
type literal string

func (l *literal) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*string)(l)) == nil {
		return nil
	}
	if json.Unmarshal(data, (*json.Number)(l)) != nil {
		return errors.New(`give each amount as a string of ETH, such as "0.03"`)
	}
	return nil
}

func (l literal) optional(name string) previewio.Input {
	return previewio.Input{Name: name, Text: string(l), Given: l != ""}
}
