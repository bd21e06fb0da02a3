// Package unsigned is what the CLI prints in place of sending a transaction: the calls, for a wallet to sign, and what
// they mean.
package unsigned

import (
	"context"
	"fmt"
	"io"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/holiman/uint256"

	"throne/wasm/abi"
	"throne/wasm/amount"
	"throne/wasm/chain"
)

// Transaction is calls to send in order from one account.
type Transaction struct {
	ChainID  uint64         `json:"chainId"`
	From     common.Address `json:"from"`
	Calls    []Call         `json:"calls"`
	Terms    []Term         `json:"terms"`
	Warnings []string       `json:"warnings"`
}

// Call is one message. In JSON its value is decimal wei.
type Call struct {
	To    common.Address `json:"to"`
	Value amount.JSON    `json:"value"`
	Data  hexutil.Bytes  `json:"data"`
}

// Term is a line of the review.
type Term struct {
	Label string `json:"label"`
	Text  string `json:"text"`
}

// New returns a transaction without calls.
func New(chainID uint64, from common.Address) *Transaction {
	return &Transaction{ChainID: chainID, From: from, Calls: []Call{}, Terms: []Term{}, Warnings: []string{}}
}

// Prepare simulates a call that sends no ETH, and returns it with what it would return.
func Prepare[T any](ctx context.Context, client *chain.Client, from common.Address, call abi.Call[T]) (tx *Transaction, result T, err error) {
	output, err := client.Call(ctx, 0, chain.Message{From: from, To: call.To, Data: call.Data})
	if err == nil {
		result, err = call.Decode(output)
	}
	if err != nil {
		return nil, result, fmt.Errorf("%s on %s would fail from %s: %w", call.Signature, call.To, from, err)
	}
	tx = New(client.ChainID(), from)
	tx.Calls = append(tx.Calls, Call{To: call.To, Data: call.Data})
	return tx, result, nil
}

// State adds a term.
func (tx *Transaction) State(label, text string) { tx.Terms = append(tx.Terms, Term{label, text}) }

// Warn adds a warning.
func (tx *Transaction) Warn(warning string) { tx.Warnings = append(tx.Warnings, warning) }

// Write writes the review, with a tab after each label, and each call as a command of Foundry's.
func (tx *Transaction) Write(w io.Writer) {
	for _, term := range tx.Terms {
		fmt.Fprintf(w, "%s\t%s\n", term.Label, term.Text)
	}
	for _, warning := range tx.Warnings {
		fmt.Fprintf(w, "Warning\t%s\n", warning)
	}
	fmt.Fprintf(w, "\nNothing was sent. To send it, add your RPC and your signer to:\n\n")
	for _, call := range tx.Calls {
		fmt.Fprintf(w, "cast send --chain %d --from %s --value %s %s %s\n", tx.ChainID, tx.From, (*uint256.Int)(&call.Value).Dec(), call.To, call.Data)
	}
}
