// Package previewio reads and reports a stake preview in the same way for the CLI and the MCP server.
package previewio

import (
	"errors"
	"fmt"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/throne/settle"
)

// Input is a flag or an argument, under the name that errors call it by.
type Input struct {
	Name, Text string
	Given      bool
}

// Request is a settle.Scenario as it was typed, with amounts in ETH.
type Request struct {
	Challenger, Reigning       Input
	Side, Stake                Input
	OwnChallenger, OwnReigning Input
}

// Preview settles the request, or reports every input that cannot be read.
func (r Request) Preview() (*settle.Preview, error) {
	if r.Side.Given != r.Stake.Given || !r.Side.Given && (r.OwnChallenger.Given || r.OwnReigning.Given) {
		return nil, fmt.Errorf("a stake needs both %s and %s", r.Side.Name, r.Stake.Name)
	}
	var problems []error
	scenario := settle.Scenario{
		Totals: settle.Stakes{Challenger: wei(r.Challenger, &problems), Reigning: wei(r.Reigning, &problems)},
		Own:    settle.Stakes{Challenger: wei(r.OwnChallenger, &problems), Reigning: wei(r.OwnReigning, &problems)},
		Stake:  wei(r.Stake, &problems),
		Side:   parse(r.Side, settle.ParseSide, &problems),
	}
	if len(problems) > 0 {
		return nil, errors.Join(problems...)
	}
	return scenario.Preview()
}

func wei(in Input, problems *[]error) uint256.Int { return parse(in, amount.ParseETH, problems) }

func parse[T any](in Input, parser func(string) (T, error), problems *[]error) (value T) {
	if !in.Given {
		return value
	}
	value, err := parser(in.Text)
	if err != nil {
		*problems = append(*problems, fmt.Errorf("%s: %w", in.Name, err))
	}
	return value
}
