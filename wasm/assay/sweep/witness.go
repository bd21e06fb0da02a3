package sweep

import (
	"errors"
	"strconv"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"throne/wasm/assay/finding"
	"throne/wasm/text"
)

// WitnessVersion is that of a witness's format.
const WitnessVersion = 1

// Witness is the part of a block's state that a board's findings rest on. With it the CLI runs their citations again
// after every node has forgotten that state.
type Witness struct {
	Version int             `json:"version"`
	Header  hexutil.Bytes   `json:"header"` // RLP, whose hash is the board's BlockHash
	Nodes   []hexutil.Bytes `json:"nodes"`  // of the state and storage tries
	Codes   []hexutil.Bytes `json:"codes"`

	// What a replay needs of the deployment, and takes on trust: the factory, and each cited feed's heartbeat unless
	// it is the default.
	Factory    common.Address            `json:"factory"`
	Heartbeats map[common.Address]uint64 `json:"heartbeats,omitempty"`
}

// Only returns the board as if one published finding were all that it had found. It shares the witness.
func (b *Board) Only(findingID string) (*Board, error) {
	for _, f := range b.Findings {
		if f.ID == findingID {
			return &Board{
				Version: b.Version, ChainID: b.ChainID, BlockNumber: b.BlockNumber, BlockHash: b.BlockHash, BlockTime: b.BlockTime,
				ObservedAt: b.ObservedAt, MarketClosed: b.MarketClosed, Cohort: b.Cohort, Witness: b.Witness,
				Findings: []*finding.Finding{f}, Withheld: []*finding.Finding{}, Errors: []Omission{}, Unquoted: []Omission{}, ChainNotes: []Note{},
			}, nil
		}
	}
	problem := "no published finding has the id " + strconv.Quote(text.Safe(findingID, 60))
	if len(b.Findings) > 0 {
		problem += "; the first is " + text.Safe(b.Findings[0].ID, 60)
	}
	return nil, errors.New(problem)
}
