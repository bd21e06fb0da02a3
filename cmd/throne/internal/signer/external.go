package signer

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rpc"

	"throne/cmd/throne/internal/outbound"
	"throne/wasm/chain"
	"throne/wasm/text"
)

const methodNotFound = -32601

// External asks the JSON-RPC server at an http or https address to sign for an account. It makes no request yet.
func External(address string, account common.Address) (*Signer, error) {
	if outbound.Parse(address) == nil {
		return nil, errors.New("the signer must be an http:// or https:// URL")
	}
	client, err := rpc.DialHTTP(address)
	if err != nil {
		return nil, err
	}
	return &Signer{Address: account, sign: func(ctx context.Context, tx *types.Transaction) (*types.Transaction, error) {
		signed, err := askToSign(ctx, client, account, tx)
		if failure, ok := errors.AsType[*url.Error](err); ok {
			err = failure.Err // the rest of the URL may be a secret
		}
		if err != nil {
			return nil, fmt.Errorf("the signer at %s did not sign (%s): check that it runs, and has %s unlocked", chain.Host(address), text.Safe(err.Error(), 160), account)
		}
		return signed, nil
	}}, nil
}

func askToSign(ctx context.Context, client *rpc.Client, from common.Address, tx *types.Transaction) (*types.Transaction, error) {
	request := map[string]any{
		"chainId": (*hexutil.Big)(tx.ChainId()), "from": from.Hex(), "to": tx.To().Hex(), "value": (*hexutil.Big)(tx.Value()),
		"data": hexutil.Bytes(tx.Data()), "nonce": hexutil.Uint64(tx.Nonce()), "gas": hexutil.Uint64(tx.Gas()),
		"maxFeePerGas": (*hexutil.Big)(tx.GasFeeCap()), "maxPriorityFeePerGas": (*hexutil.Big)(tx.GasTipCap()),
	}
	var reply rawTransaction
	err := client.CallContext(ctx, &reply, "eth_signTransaction", request)
	if refusal, ok := errors.AsType[rpc.Error](err); ok && refusal.ErrorCode() == methodNotFound {
		err = client.CallContext(ctx, &reply, "account_signTransaction", request) // Clef's name for it
	}
	if err != nil {
		return nil, err
	}
	signed := new(types.Transaction)
	return signed, signed.UnmarshalBinary(reply.Raw)
}

// rawTransaction is the standard's bare string, or go-ethereum's object around it.
type rawTransaction struct{ Raw hexutil.Bytes }

func (r *rawTransaction) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &r.Raw)
	}
	return json.Unmarshal(data, (*struct{ Raw hexutil.Bytes })(r))
}
