package chain

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
)

// checked sends calls behind two that prove the endpoint's chain and return its latest block. They
// share a request, so a load balancer hands them to one node.
func (c *Client) checked(ctx context.Context, e *endpoint, calls ...*rpcCall) (head uint64, err error) {
	var id, number hexutil.Uint64
	checks := []*rpcCall{newCall(&id, "eth_chainId"), newCall(&number, "eth_blockNumber")}
	if err := cmp.Or(c.exchange(ctx, e, append(checks, calls...)), firstError(checks)); err != nil {
		return 0, err
	}
	return uint64(number), c.checkChain(uint64(id))
}

// maxChecked is how many calls fit in a request beside the checks.
const maxChecked = MaxCalls - 2

// ask sends calls about a block until all succeed, on this chain and from a node that is not behind.
func (c *Client) ask(ctx context.Context, block uint64, calls ...*rpcCall) error {
	return c.retry(ctx, func(e *endpoint) error {
		required := c.floor.current()
		head, err := c.checked(ctx, e, calls...)
		switch {
		case err != nil:
			return err
		case head < block:
			return behind(head, block)
		case block == 0:
			err = c.floor.admit(mark{number: head}, required)
		}
		return cmp.Or(err, firstError(calls))
	})
}

func (c *Client) askMany(ctx context.Context, block uint64, calls []*rpcCall) error {
	for group := range slices.Chunk(calls, maxChecked) {
		if err := c.ask(ctx, block, group...); err != nil {
			return err
		}
	}
	return nil
}

func blockTag(block uint64) string {
	if block == 0 {
		return latest
	}
	return quantity(block)
}

// Header identifies a block.
type Header struct {
	Number uint64
	Hash   common.Hash
	Time   uint64
}

type headerJSON struct {
	Number    hexutil.Uint64
	Hash      common.Hash
	Timestamp hexutil.Uint64
}

func headerCall(into *headerJSON, tag string) *rpcCall {
	return newCall(into, "eth_getBlockByNumber", tag, "false")
}

// Header returns a block's header. Here and below, block zero means the latest.
func (c *Client) Header(ctx context.Context, block uint64) (Header, error) {
	var h headerJSON
	if err := c.ask(ctx, block, headerCall(&h, blockTag(block))); err != nil {
		return Header{}, err
	}
	return h.of(block)
}

// Headers returns the headers of several blocks, none of them zero, six to a request.
func (c *Client) Headers(ctx context.Context, blocks ...uint64) ([]Header, error) {
	if len(blocks) == 0 {
		return nil, nil
	}
	replies, calls := make([]headerJSON, len(blocks)), make([]*rpcCall, len(blocks))
	for i, block := range blocks {
		calls[i] = headerCall(&replies[i], quantity(block))
	}
	err := c.askMany(ctx, slices.Max(blocks), calls)
	headers := make([]Header, len(blocks))
	for i := 0; i < len(blocks) && err == nil; i++ {
		headers[i], err = replies[i].of(blocks[i])
	}
	return headers, err
}

func (h *headerJSON) of(block uint64) (Header, error) {
	if h.Hash == (common.Hash{}) || block != 0 && uint64(h.Number) != block {
		return Header{}, errors.New("the RPC answered with another block than " + strconv.FormatUint(block, 10))
	}
	return Header{uint64(h.Number), h.Hash, uint64(h.Timestamp)}, nil
}

// Code returns the code of each account, six to a request.
func (c *Client) Code(ctx context.Context, block uint64, accounts ...common.Address) ([][]byte, error) {
	code := make([][]byte, len(accounts))
	calls := make([]*rpcCall, len(accounts))
	for i, account := range accounts {
		calls[i] = newCall((*hexutil.Bytes)(&code[i]), "eth_getCode", hexData(account[:]), blockTag(block))
	}
	if err := c.askMany(ctx, block, calls); err != nil {
		return nil, err
	}
	return code, nil
}

// Storage returns slots of one account, six to a request.
func (c *Client) Storage(ctx context.Context, block uint64, account common.Address, slots ...common.Hash) ([]common.Hash, error) {
	values := make([]common.Hash, len(slots))
	calls := make([]*rpcCall, len(slots))
	for i, slot := range slots {
		calls[i] = newCall(&values[i], "eth_getStorageAt", hexData(account[:]), hexData(slot[:]), blockTag(block))
	}
	if err := c.askMany(ctx, block, calls); err != nil {
		return nil, err
	}
	return values, nil
}
