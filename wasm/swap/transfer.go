package swap

import (
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/abi"
	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/chain/bind/erc20"
	"throne/wasm/chain/bind/multicall3"
)

// ErrRefused is the failure of a transfer that the token itself forbids.
var ErrRefused = errors.New("refuses transfers")

// TryTransfer rehearses one transfer, whose route is in words. The error of a router or a hook does
// not say which token refused, and would show only after approvals had been paid for.
func (a Asset) TryTransfer(ctx context.Context, client *chain.Client, from, to common.Address, value uint256.Int, route string) error {
	if a.IsETH() {
		return nil
	}
	ok, err := accepts(ctx, client, from, erc20.At(a.Address).Transfer(to, value))
	if err == nil && !ok {
		return fmt.Errorf("%s %w %s: it may be paused, or block one of the two", a.Symbol, ErrRefused, route)
	}
	return err
}

// accepts tries a call that a token may refuse by reverting or by returning false. Some return nothing.
func accepts(ctx context.Context, client *chain.Client, from common.Address, call abi.Call[bool]) (bool, error) {
	reply, err := client.Call(ctx, 0, chain.Message{From: from, To: call.To, Data: call.Data})
	if chain.KindOf(err) == chain.Reverted {
		return false, nil
	}
	return err == nil && meansYes(reply), err
}

func meansYes(reply []byte) bool {
	yes, _ := abi.Decode(reply, (*abi.Decoder).Bool)
	return yes || len(reply) == 0
}

// Arrivals rehearses passing an amount along a route of accounts, each sending on what it got, and
// returns what reaches each account after the first. A token that taxes transfers delivers less.
// The list ends early where the token refuses, and is empty if the node cannot rehearse.
func (a Asset) Arrivals(ctx context.Context, client *chain.Client, value uint256.Int, route ...common.Address) (arrivals []uint256.Int, err error) {
	token, hops := erc20.At(a.Address), len(route)-1
	// Each round supposes that no more is taxed, so a plain token takes one.
	for {
		var script []chain.Message
		sent := value
		for hop := range hops {
			balance := chain.Message{To: a.Address, Data: token.BalanceOf(route[hop+1]).Data}
			script = append(script, balance, chain.Message{From: route[hop], To: a.Address, Data: token.Transfer(route[hop+1], sent).Data}, balance)
			if hop < len(arrivals) {
				sent = arrivals[hop]
			}
		}
		results, err := client.Rehearse(ctx, script...)
		if errors.Is(err, chain.ErrNoRehearsal) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}

		for arrived := sent; arrived == sent; {
			var delivered bool
			if arrived, delivered = arrival(results[3*len(arrivals):]); !delivered {
				return arrivals, nil
			}
			if arrivals = append(arrivals, arrived); len(arrivals) == hops {
				return arrivals, nil
			}
		}
	}
}

// arrival reads the results of one hop: a balance, the transfer and the balance again.
func arrival(hop []multicall3.Result) (arrived uint256.Int, delivered bool) {
	before, errBefore := abi.Decode(hop[0].ReturnData, (*abi.Decoder).Uint256)
	after, errAfter := abi.Decode(hop[2].ReturnData, (*abi.Decoder).Uint256)
	measured := hop[0].Success && hop[2].Success && errBefore == nil && errAfter == nil
	return amount.SubOrZero(after, before), measured && hop[1].Success && meansYes(hop[1].ReturnData)
}
