package chain

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/holiman/uint256"
)

// Message is an unsigned transaction.
type Message struct {
	From, To common.Address
	Data     []byte
	Value    uint256.Int
}

func (m Message) json() string {
	s := `{"to":` + hexData(m.To[:]) + `,"data":` + hexData(m.Data)
	if m.From != (common.Address{}) {
		s += `,"from":` + hexData(m.From[:])
	}
	if !m.Value.IsZero() {
		s += `,"value":"` + m.Value.Hex() + `"`
	}
	return s + "}"
}

// Simulation is what a message would do now.
type Simulation struct {
	Gas      uint64      // on Arbitrum chains this includes the cost of posting to Ethereum
	GasPrice uint256.Int // in wei
	Balance  uint256.Int // the sender's
	Nonce    uint64      // the number of the sender's mined transactions
}

// Simulate runs a message without sending it, in one request. The error is a *Revert if a contract refuses.
func (c *Client) Simulate(ctx context.Context, m Message) (Simulation, error) {
	var s Simulation
	run := newCall(new(hexutil.Bytes), "eth_call", m.json(), latest) // some nodes give a revert's data only here
	if err := c.ask(ctx, 0, append([]*rpcCall{run}, s.calls(m.From, m.json())...)...); err != nil {
		return Simulation{}, err
	}
	return s, nil
}

// calls fill the simulation, given the parameters of its gas estimate.
func (s *Simulation) calls(from common.Address, estimate ...string) []*rpcCall {
	return []*rpcCall{
		newCall((*hexutil.Uint64)(&s.Gas), "eth_estimateGas", estimate...),
		newCall((*hexutil.U256)(&s.GasPrice), "eth_gasPrice"),
		newCall((*hexutil.U256)(&s.Balance), "eth_getBalance", hexData(from[:]), latest),
		nonceCall(&s.Nonce, from),
	}
}

// Call runs a message at a block, or the latest for zero, and returns its output or a *Revert.
func (c *Client) Call(ctx context.Context, block uint64, m Message) ([]byte, error) {
	var output hexutil.Bytes
	if err := c.ask(ctx, block, newCall(&output, "eth_call", m.json(), blockTag(block))); err != nil {
		return nil, err
	}
	return output, nil
}

func nonceCall(into *uint64, account common.Address) *rpcCall {
	return newCall((*hexutil.Uint64)(into), "eth_getTransactionCount", hexData(account[:]), latest)
}

// Receipt is a mined transaction. Success alone does not prove that an action happened: a
// cancellation succeeds too, so look for the action's own event.
type Receipt struct {
	Hash    common.Hash
	Block   uint64
	Success bool
	Logs    []Log
}

// Progress is how far a sent transaction has come.
type Progress struct {
	Receipt *Receipt // nil until it is mined
	// Nonce counts the sender's mined transactions. It is read before the receipt, so a nonce that
	// has passed a transaction without a receipt means that another took its place.
	Nonce uint64
	// SentNonce is the transaction's own nonce, or nil if the node does not know the transaction.
	SentNonce *uint64
}

// Progress reads a transaction's state in one request. After a receipt, no read comes from an older block.
func (c *Client) Progress(ctx context.Context, hash common.Hash, sender common.Address) (Progress, error) {
	var p Progress
	var sent struct{ Nonce *hexutil.Uint64 }
	receipt := receiptJSON{want: hash}
	err := c.ask(ctx, 0,
		nonceCall(&p.Nonce, sender),
		newCall(&sent, "eth_getTransactionByHash", hexData(hash[:])).orNull(),
		newCall(&receipt, "eth_getTransactionReceipt", hexData(hash[:])).orNull(),
	)
	if err != nil {
		return Progress{}, err
	}
	if p.Receipt, p.SentNonce = receipt.parsed, (*uint64)(sent.Nonce); p.Receipt != nil {
		c.Require(p.Receipt.Block)
	}
	return p, nil
}

// receiptJSON refuses a receipt that is partial or another transaction's: a missing status is not a revert.
type receiptJSON struct {
	want   common.Hash
	parsed *Receipt
}

func (r *receiptJSON) UnmarshalJSON(data []byte) error {
	var raw struct {
		TransactionHash     common.Hash
		BlockNumber, Status *hexutil.Uint64
		Logs                []Log
	}
	if err := json.Unmarshal(data, &raw); err != nil {
		return err
	}
	if raw.TransactionHash != r.want || raw.BlockNumber == nil || raw.Status == nil || raw.Logs == nil {
		return errIncomplete
	}
	r.parsed = &Receipt{r.want, uint64(*raw.BlockNumber), *raw.Status == 1, raw.Logs}
	return nil
}

var errIncomplete = errors.New("fields are missing")
