// Package signer signs transactions with an encrypted keystore or an external signer. Nothing else in the CLI sees a key.
package signer

import (
	"context"
	"errors"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/chain"
)

// A Signer signs for one account.
type Signer struct {
	Address common.Address
	sign    func(context.Context, *types.Transaction) (*types.Transaction, error)
}

// Request is a transaction to sign. The message's From is ignored.
type Request struct {
	chain.Message
	ChainID, Nonce, Gas uint64
	FeeCap, Tip         uint256.Int // in wei for each unit of gas
}

// Signed is a transaction that anyone could now send.
type Signed struct {
	Hash   common.Hash   `json:"hash"`
	Nonce  uint64        `json:"nonce"`
	FeeCap amount.JSON   `json:"feeCap"`
	Tip    amount.JSON   `json:"tip"`
	Raw    hexutil.Bytes `json:"raw"`
}

// Sign returns exactly what was requested, signed by the signer's account, or an error.
func (s *Signer) Sign(ctx context.Context, r Request) (Signed, error) {
	chainID := new(big.Int).SetUint64(r.ChainID)
	wanted := types.NewTx(&types.DynamicFeeTx{
		ChainID: chainID, Nonce: r.Nonce, Gas: r.Gas, GasFeeCap: r.FeeCap.ToBig(), GasTipCap: r.Tip.ToBig(),
		To: &r.To, Value: r.Value.ToBig(), Data: r.Data,
	})
	signed, err := s.sign(ctx, wanted)
	if err != nil {
		return Signed{}, err
	}
	rules := types.LatestSignerForChainID(chainID)
	if from, err := types.Sender(rules, signed); err != nil || from != s.Address || rules.Hash(signed) != rules.Hash(wanted) {
		return Signed{}, errors.New("the signer returned another transaction than it was asked for, so it was not sent: check its account and chain, and edit nothing in it")
	}
	raw, err := signed.MarshalBinary()
	return Signed{signed.Hash(), r.Nonce, amount.JSON(r.FeeCap), amount.JSON(r.Tip), raw}, err
}
