package chain

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"throne/wasm/abi"
)

// Log is an event and where it was emitted. It has no time: Robinhood Chain's RPC reports zero.
type Log struct {
	abi.Log
	Block  uint64
	Index  uint64 // within the block
	TxHash common.Hash
}

// logJSON is a log as nodes send it, and as it is stored.
type logJSON struct {
	Address *common.Address `json:"address"`
	Topics  []common.Hash   `json:"topics"`
	Data    *hexutil.Bytes  `json:"data"`
	Block   *hexutil.Uint64 `json:"blockNumber"`
	Index   *hexutil.Uint64 `json:"logIndex"`
	TxHash  common.Hash     `json:"transactionHash"`
	Removed bool            `json:"removed,omitempty"`
}

// MarshalJSON writes the log as a node would.
func (l Log) MarshalJSON() ([]byte, error) {
	return json.Marshal(&logJSON{Address: &l.Address, Topics: l.Topics, Data: (*hexutil.Bytes)(&l.Data),
		Block: (*hexutil.Uint64)(&l.Block), Index: (*hexutil.Uint64)(&l.Index), TxHash: l.TxHash})
}

// UnmarshalJSON refuses a log that is partial, pending or undone by a reorg.
func (l *Log) UnmarshalJSON(data []byte) error {
	var raw logJSON
	if err := json.Unmarshal(data, &raw); err != nil {
		return err
	}
	if raw.Address == nil || raw.Data == nil || raw.Block == nil || raw.Index == nil || raw.Removed {
		return errIncomplete
	}
	*l = Log{abi.Log{Address: *raw.Address, Topics: raw.Topics, Data: *raw.Data}, uint64(*raw.Block), uint64(*raw.Index), raw.TxHash}
	return nil
}

// Filter selects the logs of one contract. With one value in each topic position, the public RPC
// serves ranges a hundred times wider than with several.
type Filter struct {
	Address common.Address
	Topics  [][]common.Hash // by position: any of these values, or anything if there are none
	From    uint64          // the first block
}

func (f Filter) json(from, to uint64) string {
	positions := make([]string, len(f.Topics))
	for i, choices := range f.Topics {
		values := make([]string, len(choices))
		for j, topic := range choices {
			values[j] = hexData(topic[:])
		}
		switch positions[i] = strings.Join(values, ","); {
		case len(values) == 0:
			positions[i] = "null"
		case len(values) > 1:
			positions[i] = "[" + positions[i] + "]"
		}
	}
	return `{"address":` + hexData(f.Address[:]) + `,"topics":[` + strings.Join(positions, ",") +
		`],"fromBlock":` + quantity(from) + `,"toBlock":` + quantity(to) + `}`
}

func (f Filter) matches(log *Log) bool {
	for i, choices := range f.Topics {
		if len(choices) > 0 && (i >= len(log.Topics) || !slices.Contains(choices, log.Topics[i])) {
			return false
		}
	}
	return log.Address == f.Address
}

func (f Filter) hasList() bool {
	return slices.ContainsFunc(f.Topics, func(choices []common.Hash) bool { return len(choices) > 1 })
}
