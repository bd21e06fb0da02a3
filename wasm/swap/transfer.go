package swap

import (
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/chain"
	"throne/wasm/chain/bind/erc20"
)

// ErrRefused is the failure of a transfer that the token itself forbids.
var ErrRefused = errors.New("refuses transfers")

// TryTransfer rehearses one transfer, whose route is in words. The error of a router or a hook does
// not say which token refused, and would show only after approvals had been paid for.
func (a Asset) TryTransfer(ctx context.Context, client *chain.Client, from, to common.Address, value uint256.Int, route string) error {
	if a.IsETH() {
		return nil
	}
	call := erc20.At(a.Address).Transfer(to, value)
	reply, err := client.Call(ctx, 0, chain.Message{From: from, To: call.To, Data: call.Data})
	if err != nil && chain.KindOf(err) != chain.Reverted {
		return err
	}
	if accepted, _ := call.Decode(reply); err != nil || len(reply) > 0 && !accepted {
		return fmt.Errorf("%s %w %s: it may be paused, or block one of the two", a.Symbol, ErrRefused, route)
	}
	return nil
}
