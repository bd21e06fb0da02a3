// Package unsigned is a transaction before anyone signs it: the calls, which have been simulated, and what they mean.
package unsigned

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/holiman/uint256"

	"throne/wasm/abi"
	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/wallet"
)

// Transaction is calls to send in order from one account.
type Transaction struct {
	ChainID  uint64         `json:"chainId"`
	From     common.Address `json:"from"`
	Calls    []Call         `json:"calls"`
	Terms    []Term         `json:"terms"`
	Warnings []string       `json:"warnings"`

	steps  []wallet.Plan // one for each call
	fee    uint256.Int
	checks string                                      // what they fell short of
	again  func(context.Context) (*Transaction, error) // nil if the terms cannot change
}

// Call is one message. In JSON its value is decimal wei.
type Call struct {
	To    common.Address `json:"to"`
	Value amount.JSON    `json:"value"`
	Data  hexutil.Bytes  `json:"data"`

	gasLimit uint64 // zero if a node's estimate will do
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
	name, _, _ := strings.Cut(call.Signature, "(")
	tx.add(wallet.Plan{Title: "Call " + name, Done: "It is on the chain.", To: call.To, Data: call.Data})
	return tx, result, nil
}

func (tx *Transaction) add(step wallet.Plan) {
	tx.steps, tx.Calls = append(tx.steps, step), append(tx.Calls, Call{To: step.To, Value: amount.JSON(step.Value), Data: step.Data})
}

// Steps gives each call with what proves it and explains its failure.
func (tx *Transaction) Steps() []wallet.Plan { return tx.steps }

// State adds a term.
func (tx *Transaction) State(label, text string) { tx.Terms = append(tx.Terms, Term{label, text}) }

// Warn adds a warning, unless it is there already.
func (tx *Transaction) Warn(warning string) {
	if !slices.Contains(tx.Warnings, warning) {
		tx.Warnings = append(tx.Warnings, warning)
	}
}

// Write writes the review, with a tab after each label.
func (tx *Transaction) Write(w io.Writer) {
	fmt.Fprintf(w, "From\t%s, on chain %d\n", tx.From, tx.ChainID)
	for _, term := range tx.Terms {
		fmt.Fprintf(w, "%s\t%s\n", term.Label, term.Text)
	}
	for _, warning := range tx.Warnings {
		fmt.Fprintf(w, "Warning\t%s\n", warning)
	}
}

// WriteCommands writes each call as a command of Foundry's.
func (tx *Transaction) WriteCommands(w io.Writer) {
	for _, call := range tx.Calls {
		gas := ""
		if call.gasLimit != 0 {
			gas = fmt.Sprint(" --gas-limit ", call.gasLimit)
		}
		fmt.Fprintf(w, "cast send --chain %d --from %s --value %s%s %s %s\n", tx.ChainID, tx.From, (*uint256.Int)(&call.Value).Dec(), gas, call.To, call.Data)
	}
}
