package wallet

import (
	"context"
	"encoding/json"

	"github.com/ethereum/go-ethereum/common/hexutil"
)

// SignatureLength is that of an ordinary account's signature.
const SignatureLength = 65

// A Permit is an approval given as a signature, which the next step's call carries.
type Permit struct {
	// TypedData is the EIP-712 message, as JSON.
	TypedData string
	// Carry returns the next step's Data with the signature in it.
	Carry func(signature []byte) []byte
}

// Signs returns the permit that the wallet is asked for before the transaction, or nil.
func (r *Review) Signs() *Permit {
	if r.way != permitted {
		return nil
	}
	return r.Before[0].Permit
}

// sign gets the review's permit signed, and returns the transaction that carries it, simulated as it will be sent.
func (f *Flow) sign(ctx context.Context, intent Intent, w Wallet, review *Review) (*Review, error) {
	if !f.update(ctx, func() { f.state.Stage, f.state.Permitting = Signing, true }) {
		return nil, ctx.Err()
	}
	result, err := ask(ctx, w, "eth_signTypedData_v4", review.From, review.Signs().TypedData)
	f.update(ctx, func() { f.state.Stage, f.state.Permitting = Checking, false })
	var signature hexutil.Bytes
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case isRefusal(err):
		return nil, againDeclined
	case isRequestOpen(err) || remedyFor(err) != nil:
		return nil, advise(err)
	case err != nil || json.Unmarshal(result, &signature) != nil:
		f.giveUp(w, permitted)
		return nil, againNoPermit
	}
	if v := SignatureLength - 1; len(signature) == SignatureLength && signature[v] < 27 {
		signature[v] += 27 // some hardware wallets count from 0
	}

	// The wallet may have been open for long. This also leaves only the signature to blame for a revert.
	if review, err = f.recheck(ctx, intent, review); err != nil {
		return nil, err
	}
	signed := &Review{Plan: review.Plan, From: review.From, unsigned: review.Data}
	signed.Data = review.Signs().Carry(signature)
	if signed, err = f.prepare(ctx, signed); isRevert(err) {
		f.giveUp(w, permitted)
		return nil, againNoPermit
	}
	return signed, err
}
