// Package witness makes a board's evidence last. It collects the state that the findings rest on, with its Merkle
// proofs, and runs their citations again on that in go-ethereum's EVM. It is too large for the browser.
//
// A replay shows what the contracts returned in the block that has the board's hash. Only a node can say that this
// block is on the chain: Audit asks one.
package witness

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"throne/wasm/abi"
	"throne/wasm/assay/bind/factory"
	"throne/wasm/assay/bind/feed"
	"throne/wasm/assay/bind/stock"
	"throne/wasm/assay/catalog"
	"throne/wasm/assay/finding"
	"throne/wasm/assay/sweep"
	"throne/wasm/assay/verify"
	"throne/wasm/text"
)

// ErrNone is the error for a board without a witness.
var ErrNone = errors.New("the board has no witness; throne assay sweep --witness stores one")

// Replay checks each finding of a board against its witness alone.
func Replay(ctx context.Context, b *sweep.Board) ([]verify.Result, error) {
	switch {
	case b.Witness == nil:
		return nil, ErrNone
	case b.Witness.Version != sweep.WitnessVersion:
		return nil, fmt.Errorf("the witness has version %d, but this release reads only version %d", b.Witness.Version, sweep.WitnessVersion)
	}
	m, err := newMachine(b)
	if err == nil {
		return m.replay(ctx, b)
	}
	results := make([]verify.Result, len(b.Findings))
	for i, f := range b.Findings {
		results[i] = rejected(f, verify.Mismatch, err.Error())
	}
	return results, nil
}

func rejected(f *finding.Finding, outcome verify.Outcome, detail string) verify.Result {
	return verify.Result{Outcome: outcome, Detail: detail, Citations: len(f.Calls) + len(f.State), Witnessed: true}
}

func (m *machine) replay(ctx context.Context, b *sweep.Board) (results []verify.Result, err error) {
	for _, f := range b.Findings {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		results = append(results, m.check(b, f))
	}
	return results, nil
}

func (m *machine) check(b *sweep.Board, f *finding.Finding) verify.Result {
	if outcome, detail := b.Dispute(&catalog.Catalog{Assets: []catalog.Asset{assetOf(b.Witness, f)}}, f); outcome != "" {
		return rejected(f, outcome, detail)
	}
	result := verify.Result{Witnessed: true}
	for _, c := range f.Calls {
		output, reverted, err := m.call(c.To, c.Data)
		result.Count(outcomeOf(err, reverted == c.Reverted && bytes.Equal(output, c.Result), text.Safe(c.Signature, 60)+" gave other bytes"))
	}
	for _, s := range f.State {
		value, err := m.read(s)
		result.Count(outcomeOf(err, value == s.Value, "the contract's code or storage gave other bytes"))
	}
	if outcome, detail := m.origin(b.Witness.Factory, f); outcome != verify.Reproduced && result.Outcome == verify.Reproduced {
		result.Outcome, result.Detail = outcome, detail
	}
	return result
}

// assetOf stands in for the deployment's entry of a finding's token.
func assetOf(w *sweep.Witness, f *finding.Finding) (asset catalog.Asset) {
	asset.Symbol, asset.Token = f.Symbol, f.Token
	for _, c := range f.Calls {
		if c.Signature == feed.At(c.To).LatestRoundData().Signature {
			asset.Feed, asset.Heartbeat = c.To, w.Heartbeats[c.To]
		}
	}
	return asset
}

// origin does a catalog's job: anyone can deploy a token that calls itself CRWD.
func (m *machine) origin(issuer common.Address, f *finding.Finding) (verify.Outcome, string) {
	token := stock.At(f.Token)
	symbol, errSymbol := get(m, token.Symbol())
	uid, err := get(m, token.Uid())
	var made common.Address
	if err == nil {
		made, err = get(m, factory.At(issuer).TokenAddress(uid))
	}
	if err != nil || made != f.Token {
		return outcomeOf(err, false, "the factory did not make its token")
	}
	symbol = text.Safe(symbol, catalog.MaxSymbol)
	return outcomeOf(errSymbol, strings.EqualFold(symbol, f.Symbol), "its token calls itself "+symbol)
}

// get returns the zero value for a call that reverts or gives no such value.
func get[T any](m *machine, call abi.Call[T]) (value T, err error) {
	output, reverted, err := m.call(call.To, call.Data)
	if err == nil && !reverted {
		value, _ = call.Decode(output)
	}
	return value, err
}

func (m *machine) read(s verify.State) (common.Hash, error) {
	if s.Slot != nil {
		return m.Storage(s.Contract, *s.Slot)
	}
	account, err := m.Account(s.Contract)
	if account == nil || common.BytesToHash(account.CodeHash) == types.EmptyCodeHash {
		return common.Hash{}, err
	}
	return common.BytesToHash(account.CodeHash), nil
}

func outcomeOf(err error, same bool, otherwise string) (verify.Outcome, string) {
	switch {
	case errors.Is(err, errNotEVM):
		return verify.Unchecked, err.Error()
	case err != nil:
		return verify.Mismatch, err.Error()
	case !same:
		return verify.Mismatch, otherwise
	}
	return verify.Reproduced, ""
}
