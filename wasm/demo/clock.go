// Package demo controls the local demo chain, through methods that only anvil has.
package demo

import (
	"bytes"
	"context"
	"errors"
	"strconv"

	"throne/wasm/chain"
)

// Clock is the time of the anvil node at URL.
type Clock struct {
	Transport chain.Transport
	URL       string
}

// Skip moves time on and mines a block there.
func (c Clock) Skip(ctx context.Context, seconds uint64) error {
	if err := c.call(ctx, "evm_increaseTime", strconv.FormatUint(seconds, 10)); err != nil {
		return err
	}
	return c.call(ctx, "evm_mine", "")
}

func (c Clock) call(ctx context.Context, method, params string) error {
	_, reply, err := c.Transport.Post(ctx, c.URL, []byte(`{"jsonrpc":"2.0","id":1,"method":"`+method+`","params":[`+params+`]}`))
	if err != nil || !bytes.Contains(reply, []byte(`"result"`)) {
		return errors.New("the demo node did not skip time: check that the demo is still running")
	}
	return nil
}
